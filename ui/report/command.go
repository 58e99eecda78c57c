package report

import (
	"fmt"
	"slices"
	"strings"

	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/message"
	"scorelens/model/table/source"
	"scorelens/samples"
)

// Command is what it takes to make a report again.
type Command struct {
	Inputs  []load.Input
	Options load.Options // as a load has settled them, so that nothing is left to detection
	Flags   []string     // the other arguments, unquoted
}

// Args gives the arguments, unquoted. An input that was a stream is standard input.
func (c Command) Args() []string {
	args := []string{"scorelens", "report"}
	for _, input := range c.Inputs {
		switch {
		case isSample(input):
			args = append(args, "--sample", input.Name)
		case input.IsRanking():
			args = append(args, message.Argument(message.FlagRanking), input.Marks)
		case input.Stream != nil:
			args = append(args, "-")
		case strings.HasPrefix(input.Name, "-"):
			args = append(args, "./"+input.Name)
		default:
			args = append(args, input.Name)
		}
	}
	options := c.Options
	if options.Regroup != nil {
		options.Groups = options.Regroup
	}
	return slices.Concat(args, options.Args(), c.Flags)
}

// String is one line that can be pasted into a shell.
func (c Command) String() string {
	args := c.Args()
	for i, arg := range args {
		args[i] = quoteVisibly(arg)
	}
	return strings.Join(args, " ")
}

// quoteVisibly quotes an argument. One with characters that a page cannot
// show is written as $'...', with those bytes in octal.
func quoteVisibly(arg string) string {
	if format.Clean(arg) == arg {
		return format.ShellQuote(arg)
	}
	text := []byte("$'")
	for _, b := range []byte(arg) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' || b == '!' {
			text = fmt.Appendf(text, `\%03o`, b)
		} else {
			text = append(text, b)
		}
	}
	return string(text) + "'"
}

func isSample(input load.Input) bool {
	_, isFound := samples.Find(input.Name)
	return isFound && input.Stream != nil
}

// readsStream reports whether some of the data cannot be read again by its name.
func (c Command) readsStream() bool {
	isPipe := func(path string) bool { return path == "-" || source.IsPipe(path) }
	pickOn := slices.Index(c.Flags, message.Argument(message.FlagPickOn))
	return isPipe(c.Options.Truth) || pickOn >= 0 && isPipe(c.Flags[pickOn+1]) ||
		slices.ContainsFunc(c.Inputs, func(input load.Input) bool {
			return input.Stream != nil && !isSample(input) || input.IsPath() && isPipe(input.Name)
		})
}

func (d *Document) addCommand(c Command, as Format) {
	remark := message.CommandReproduces(as == HTMLFormat)
	if c.readsStream() {
		remark = message.CommandNeedsItsPipe
	}
	d.add("", Code(c.String()), Paragraph(remark))
}
