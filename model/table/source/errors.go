package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"scorelens/model/message"
	"scorelens/model/table/source/spool"
)

// Explain reports a parser's error as damage to the file, unless the error
// came from reading the input or is already fit to show.
func (in *Input) Explain(format string, err error) error {
	if explained := explainKnown(in.Name, err); explained != nil {
		return explained
	}
	return message.FileDamaged(in.Name, format, err)
}

// explainReadError reports a failure to get a file's bytes.
func explainReadError(file string, err error) error {
	if explained := explainKnown(file, err); explained != nil {
		return explained
	}
	return message.FileUnreadable(file, err)
}

// explainKnown handles the errors that mean the same wherever they arise. It returns nil for others.
func explainKnown(file string, err error) error {
	if explained, isExplained := errors.AsType[*message.Error](err); isExplained {
		return explained.At(cmp.Or(explained.File, file), explained.Line)
	}
	if failure, isScratch := errors.AsType[spool.ScratchError](err); isScratch {
		return message.ScratchFileFailed(file, failure)
	}
	if errors.Is(err, errRewritten) {
		return message.FileChanged(file)
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// RecoverLibraryPanic must be deferred. It stores in err a panic that a third-party
// library raised, as parsers do on damaged files. A panic that this program's
// own code raised is a bug, and continues, even if a library had called that code.
func RecoverLibraryPanic(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	if !isLibraryPanicking() {
		panic(cause)
	}
	var isError bool
	*err, isError = cause.(error)
	if !isError {
		*err = fmt.Errorf("%v", cause)
	}
}

// isLibraryPanicking reports whether the innermost function of the panicking
// stack, apart from the standard library's, belongs to a third party.
func isLibraryPanicking() bool {
	const ownFrames = 3 // runtime.Callers, this function and RecoverLibraryPanic
	var stack [64]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(ownFrames, stack[:])])
	for {
		frame, hasMore := frames.Next()
		root, _, hasPath := strings.Cut(frame.Function, "/")
		if hasPath && strings.Contains(root, ".") { // a host name
			return true
		}
		if root == "scorelens" || !hasMore {
			return false
		}
	}
}
