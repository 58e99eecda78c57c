package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"scorelens/model/format"
	"scorelens/ui/output"
	"scorelens/ui/report"
	"scorelens/ui/worksheet"
)

func (c *call) worksheetCommand() *cobra.Command {
	var seed string
	command := &cobra.Command{
		Use:   "worksheet",
		Short: "Write exercises for paper, and their answer key",
		Long: "Write exercises for paper, and their answer key with the working.\n\n" +
			"Both are printed as Markdown. With -o, the key goes to a second file beside\n" +
			"the sheet: sheet-key.html for sheet.html.",
		Example: "  scorelens worksheet --seed 7\n  scorelens worksheet -o sheet.html",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			err := refuseFlags(command, "to a worksheet, which is black on white and always UTF-8", "theme", "ascii")
			if err != nil {
				return err
			}
			number, err := exerciseSeed(seed)
			if err != nil {
				return err
			}
			sheet, key := worksheet.Sheet{Seed: number}, worksheet.Sheet{Seed: number, IsKey: true}
			if c.output != "" && c.output != "-" {
				return c.saveWorksheet(sheet, key)
			}
			err = sheet.WriteMarkdown(c.Out)
			fmt.Fprintln(c.Out)
			return cmp.Or(err, key.WriteMarkdown(c.Out))
		},
	}
	addExerciseSeedFlag(command, &seed)
	command.Flags().StringVarP(&c.output, "output", "o", "",
		"write the sheet to `PATH`, .html or .md, and the key beside it")
	return command
}

// saveWorksheet writes neither file unless both paths will do.
func (c *call) saveWorksheet(sheet, key worksheet.Sheet) error {
	var write func(worksheet.Sheet, io.Writer) error
	switch as, _ := report.FormatOf(c.output); as {
	case report.MarkdownFormat:
		write = worksheet.Sheet.WriteMarkdown
	case report.HTMLFormat:
		write = worksheet.Sheet.WriteHTML
	default:
		return usageError{fmt.Errorf("-o %s: end the name in .html or .md", c.output)}
	}
	extension := filepath.Ext(c.output)
	keyPath := strings.TrimSuffix(c.output, extension) + "-key" + extension
	for _, path := range []string{c.output, keyPath} {
		_, err := output.CheckDestination(path, nil)
		if err != nil {
			return err
		}
	}
	err := output.Save(c.output, nil, func(w io.Writer) error { return write(sheet, w) })
	if err != nil {
		return err
	}
	err = output.Save(keyPath, nil, func(w io.Writer) error { return write(key, w) })
	if err != nil {
		return err
	}
	fmt.Fprintf(c.Err, "Wrote %s and its key, %s, with seed %d.\n",
		format.Clean(c.output), format.Clean(keyPath), sheet.Seed)
	return nil
}
