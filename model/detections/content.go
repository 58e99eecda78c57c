package detections

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"

	"scorelens/model/table/formats/json"
	"scorelens/model/table/records"
	"scorelens/model/table/source"
)

// Content is what an input seems to hold.
type Content uint8

// The contents.
const (
	Other       Content = iota // such as a table, or something that cannot be read
	Detected                   // boxes with scores
	Annotations                // boxes without, or a COCO file whose boxes lie beyond its top
)

const topBytes = 64 << 10

// ContentOf looks at the top of a file, or at a few files of a folder. An empty list of results is
// Other, so [Read] is for any two inputs of which one is not; it then tells their roles for certain.
func ContentOf(ctx context.Context, from *source.Source, options Options) Content {
	if isFolder(from) {
		return contentOfFolder(ctx, from.Paths[0], options)
	}
	// Most tables are ruled out by their first bytes, without waiting for more of a pipe.
	const firstBytes = 64
	var top records.Block
	options.History = nil
	if from.PartCount() == 0 || loadText(ctx, from, 0, firstBytes, options, &top) != nil {
		return Other
	}
	if c := json.NewWalker(&top).Peek(); c != '[' && c != '{' || loadText(ctx, from, 0, topBytes, options, &top) != nil {
		return Other
	}
	w := json.NewWalker(&top)
	if w.Peek() == '[' {
		return firstItemKeys(w).content()
	}
	return contentOfObject(w, top.Size == topBytes)
}

// keySet is the keys of a JSON object.
type keySet map[string]bool

func (k keySet) content() Content {
	switch {
	case !k["image_id"] || !k["category_id"] || !k["bbox"] && !k["segmentation"] && !k["keypoints"]:
		return Other
	case k["score"]:
		return Detected
	}
	return Annotations
}

// firstItemKeys goes through an array, as far as there is text.
func firstItemKeys(w *json.Walker) (keys keySet) {
	for range w.Items() {
		if keys != nil {
			continue
		}
		keys = keySet{}
		for key := range w.Members() {
			keys[string(key)] = true
		}
	}
	return keys
}

// contentOfObject takes the first line of JSON Lines, or the object that holds COCO's lists.
func contentOfObject(w *json.Walker, isTextCut bool) Content {
	keys := keySet{}
	hasCOCOList := false
	for key := range w.Members() {
		keys[string(key)] = true
		switch string(key) {
		case "annotations":
			return firstItemKeys(w).content()
		case "images":
			image := firstItemKeys(w)
			hasCOCOList = image["id"] && (image["file_name"] || image["width"]) && !image["score"] && !image["label"]
		case "categories":
			category := firstItemKeys(w)
			hasCOCOList = hasCOCOList || w.Err() != nil && category["id"] && category["name"]
		}
	}
	if hasCOCOList && isTextCut && w.Err() != nil {
		return Annotations
	}
	return keys.content()
}

// contentOfFolder goes by the first few text files that are not empty.
func contentOfFolder(ctx context.Context, folder string, options Options) Content {
	const filesRead = 3
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has no boxes
	options.History = nil
	var top records.Block
	var contents []Content
	for _, e := range entries {
		if !isYOLOFile(e) || loadPath(ctx, filepath.Join(folder, e.Name()), topBytes, options, &top) != nil {
			continue
		}
		if first, _, _ := bytes.Cut(bytes.TrimSpace(top.Data[:top.Size]), []byte("\n")); len(first) > 0 {
			contents = append(contents, contentOfLine(first))
		}
		if len(contents) == filesRead {
			break
		}
	}
	if i := slices.IndexFunc(contents, func(c Content) bool { return c != Other }); i >= 0 {
		return contents[i]
	}
	return Other
}

func contentOfLine(text []byte) Content {
	switch lines, err := parseYOLOLines("", text); {
	case err != nil || len(lines) == 0 || lines[0].length() < labelValues:
		return Other
	case lines[0].length() == detectionValues:
		return Detected
	}
	return Annotations
}
