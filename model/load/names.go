package load

import (
	"path/filepath"
	"regexp"
	"strings"
)

const (
	formatExtension      = `\.(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx|np[yz])`
	compressionExtension = `\.(gz|zstd?|bz2)`
)

var extensions = regexp.MustCompile(`(?i)(` + formatExtension + `|` + compressionExtension + `)+$`)

// nameModels names each source for its file, with as much of the path as
// is needed to distinguish them.
func nameModels(sources []*source) {
	commonFolder := filepath.Dir(sources[0].location)
	for _, s := range sources {
		for !isInside(s.location, commonFolder) && commonFolder != filepath.Dir(commonFolder) {
			commonFolder = filepath.Dir(commonFolder)
		}
	}
	for _, shorten := range []func(string) string{
		func(path string) string { return extensions.ReplaceAllString(filepath.Base(path), "") },
		filepath.Base,
		func(path string) string { return filepath.Base(filepath.Dir(path)) },
		func(path string) string {
			return strings.TrimPrefix(filepath.Clean(path), commonFolder+string(filepath.Separator))
		},
	} {
		isTaken := map[string]bool{}
		for _, s := range sources {
			s.model = shorten(s.location)
			isTaken[s.model] = true
		}
		if len(isTaken) == len(sources) && !isTaken["."] {
			return
		}
	}
}

func isInside(path, folder string) bool {
	return strings.HasPrefix(filepath.Clean(path), folder+string(filepath.Separator))
}
