package load

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scorelens/model/format"
	"scorelens/model/message"
)

// companionFile matches the files that accompany data: documents, code,
// pictures, settings, and the manifests and lock files of the programs that write it.
var companionFile = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying|notice|changelog|requirements)(\.txt)?$|` +
	`\.(md|rst|pdf|html?|py|ipynb|r|rmd|sh|sql|png|jpe?g|gif|svg|ya?ml|toml|ini|cfg|crc|md5|sha256|metadata)$|` +
	`manifest$|-manifest\.csv$|^(makefile|thumbs\.db)$|^~\$|\$folder\$$`)

// folderListing is the entries of a folder that may hold data, as paths in natural order.
type folderListing struct {
	files, folders []string
	leftOut        []string // files that may hold data, though their names say that they are to be ignored
}

// listFolder follows symbolic links, and ignores whatever is neither a regular file nor a folder.
func listFolder(folder string) (listing folderListing, err error) {
	entries, err := os.ReadDir(folder)
	if cause, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		return listing, message.UnreadableFolder(folder, cause.Err)
	}
	if err := checkChecksumFiles(folder, entries); err != nil {
		return listing, err
	}
	format.SortNaturally(entries, fs.DirEntry.Name)
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(folder, name)
		info, err := os.Stat(path)
		isFolder := err == nil && info.IsDir()
		switch {
		case name[0] == '.':
		case isFolder && (name[0] != '_' || isKeyFolder(path)):
			listing.folders = append(listing.folders, path)
		case err == nil && !info.Mode().IsRegular(), companionFile.MatchString(name):
		case name[0] == '_' && extensions.MatchString(name), filepath.Ext(name) == ".log":
			listing.leftOut = append(listing.leftOut, path)
		case name[0] != '_': // a broken link too, which package table reports
			listing.files = append(listing.files, path)
		}
	}
	return listing, nil
}

// folderWalk finds the data files below a folder.
type folderWalk struct {
	history *History // its outputs are passed over
	folders []string // those that have been listed
	files   []string
	leftOut []string
	above   []fs.FileInfo // the folders that are being walked, to which a link may lead back
}

// add adds a folder's files and those of its subfolders. Beside files, though, a
// subfolder may be anything, so it is then opened only if it is plainly a table.
func (w *folderWalk) add(folder string, isInPartition bool) error {
	info, err := os.Stat(folder)
	if err != nil {
		return message.FileUnreadable(folder, err)
	}
	if slices.ContainsFunc(w.above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return nil
	}
	w.folders = append(w.folders, folder)
	w.above = append(w.above, info)
	defer func() { w.above = w.above[:len(w.above)-1] }()
	if err := refuseTableWithLog(folder); err != nil {
		return err
	}
	listing, err := listFolder(folder)
	if err != nil {
		return err
	}
	listing.files = slices.DeleteFunc(listing.files, w.history.IsOutput)
	w.files = append(w.files, listing.files...)
	w.leftOut = append(w.leftOut, listing.leftOut...)
	isInPartition = isInPartition || isKeyFolder(folder)
	for _, inner := range listing.folders {
		if isInPartition || len(listing.files) == 0 || isKeyFolder(inner) {
			err = w.add(inner, isInPartition)
		} else {
			err = w.addIfTable(inner)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addIfTable adds a folder of parts or partitions. It records any other as left out, if it may hold data.
func (w *folderWalk) addIfTable(folder string) error {
	if err := refuseTableWithLog(folder); err != nil {
		return err
	}
	listing, err := listFolder(folder)
	switch {
	case slices.ContainsFunc(listing.files, isPart), slices.ContainsFunc(listing.folders, isKeyFolder):
		return w.add(folder, false)
	case err != nil, len(listing.files)+len(listing.folders)+len(listing.leftOut) > 0:
		w.leftOut = append(w.leftOut, folder)
	}
	w.folders = append(w.folders, folder)
	return nil
}

// refuseTableWithLog returns an error for the folder of a table whose log says which of its files are current.
func refuseTableWithLog(folder string) error {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	switch {
	case has("_delta_log"):
		return message.DeltaTableUnsupported(folder)
	case has(".hoodie"):
		return message.HudiTableUnsupported(folder)
	}
	if snapshots, _ := fs.Glob(os.DirFS(folder), "metadata/*.metadata.json*"); snapshots != nil && has("data") {
		return message.IcebergTableUnsupported(folder)
	}
	return nil
}

// refuseInsideTableWithLog is [refuseTableWithLog] for every folder above a path.
func refuseInsideTableWithLog(path string) error {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	path, err := filepath.Abs(path)
	for err == nil && path != filepath.Dir(path) {
		path = filepath.Dir(path)
		err = refuseTableWithLog(path)
	}
	return err
}

// mayBeInTableWithLog reports whether a file is of the format that such tables keep their rows in.
func mayBeInTableWithLog(path string) bool { return strings.HasSuffix(path, ".parquet") }
