package source

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/transform"
)

// brokenReader has a bug of our own, which shows inside the standard library.
type brokenReader struct{}

func (brokenReader) Read([]byte) (int, error) { return int(binary.LittleEndian.Uint16(nil)), nil }

var panics = map[string]struct {
	produce func() error
	isOurs  bool
}{
	"in a library": {func() error {
		_, _, err := transform.String(nil, "text")
		return err
	}, false},
	"in our code": {func() error {
		_, err := brokenReader{}.Read(nil)
		return err
	}, true},
	"in our code, called by a library": {func() error {
		_, err := io.ReadAll(transform.NewReader(brokenReader{}, transform.Nop))
		return err
	}, true},
}

// outcome describes how a function ends.
func outcome(run func() error) (description string) {
	defer func() {
		if cause := recover(); cause != nil {
			description = fmt.Sprint("panic: ", cause)
		}
	}()
	return fmt.Sprint("error: ", run())
}

func TestOnlyLibraryPanicsBecomeErrors(t *testing.T) {
	for name, test := range panics {
		direct := outcome(func() (err error) {
			defer RecoverLibraryPanic(&err)
			return test.produce()
		})
		inBackground := outcome(func() error {
			in := &Input{Name: "input"}
			defer in.Close()
			in.Replace("test", func(context.Context, *Input, io.Writer) error { return test.produce() })
			_, err := in.Size(t.Context())
			return err
		})
		wantDirect := "error: runtime error"
		wantInBackground := "error: input: the test data is cut off or damaged"
		if test.isOurs {
			wantDirect = "panic: runtime error: index out of range"
			wantInBackground = wantDirect
		}
		if !strings.HasPrefix(direct, wantDirect) || !strings.HasPrefix(inBackground, wantInBackground) {
			t.Errorf("a panic %s gave %q, and in the background %q", name, direct, inBackground)
		}
	}
}
