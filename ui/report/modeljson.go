package report

import (
	"bytes"
	"context"

	"scorelens/model/eval"
)

// ModelJSON is a model's entry in the JSON report. It is cut short if the context is cancelled.
func ModelJSON(ctx context.Context, result *eval.Result, withGroups bool) []byte {
	var text bytes.Buffer
	w := &jsonWriter{out: &text}
	w.open("", '{')
	writeResult(w, result)
	if withGroups {
		writeGroups(ctx, w, result)
	}
	_ = w.finish() // a buffer takes everything
	return text.Bytes()
}
