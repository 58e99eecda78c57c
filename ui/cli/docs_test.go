//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func readDocs(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

// docsFiles makes the files that the docs' commands name.
const docsFiles = `
scorelens samples fraud > preds.csv
scorelens samples two-models | cut -d, -f1,3,4 > old.csv
scorelens samples two-models | cut -d, -f1,3,5 > new.csv
mkdir runs; cp old.csv new.csv runs
cut -d, -f1,3 new.csv > submission.csv
cut -d, -f1,2 new.csv > solution.csv
printf 'score,label,n\n0.9,1,40\n0.9,0,5\n0.2,0,900\n' > counts.csv
`

func TestCommandsInTheDocsRun(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(?:sh|console)\n(.*?)```")
	for path, text := range readDocs(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			script := docsFiles
			for _, block := range blocks.FindAllStringSubmatch(text, -1) {
				for line := range strings.Lines(block[1]) {
					line = strings.TrimPrefix(line, "$ ")
					if program, _, _ := strings.Cut(line, " "); slices.Contains([]string{"scorelens", "head", "sed"}, program) {
						script += line
					}
				}
			}
			command := exec.Command("sh", "-exc", script)
			command.Dir = t.TempDir()
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, output[max(len(output)-600, 0):])
			}
		})
	}
}

func TestDocsNameEveryFlagAndLinkToRealPages(t *testing.T) {
	var all string
	for path, text := range readDocs(t) {
		all += text
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s links to %s", path, link[1])
			}
		}
	}
	root := (&call{}).commands()
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(all, "--"+flag.Name) {
				t.Errorf("no page names --%s", flag.Name)
			}
		})
	}
}
