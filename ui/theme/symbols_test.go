package theme

import (
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/muesli/termenv"
)

// Drawing glyphs are left out, since [Theme.Glyph] replaces every one.
func TestEverySymbolInTheProductsTextHasAnASCIIForm(t *testing.T) {
	isLeft := func(r rune) bool { return r > unicode.MaxASCII && (r < '─' || r > '◿') && (r < '⠀' || r > '⣿') }
	ascii := New(termenv.Ascii, true)
	var paths []string
	for _, pattern := range []string{"../*.go", "../*/*.go", "../../model/message/*.go", "../../model/eval/*.go"} {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	if len(paths) == 0 {
		t.Fatal("no source files were found")
	}
	for _, path := range paths {
		// Markdown is always UTF-8, and two files list glyphs.
		exempt := []string{"markdown.go", "ascii.go", "tabbar.go"}
		if strings.HasSuffix(path, "_test.go") || slices.Contains(exempt, filepath.Base(path)) {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if kind == token.STRING && strings.ContainsFunc(ascii.Printable(text), isLeft) {
				t.Errorf("%s: %s is not ASCII under --ascii", path, text)
			}
		}
	}
}
