package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"scorelens/metrics"
	"scorelens/model/format"
	"scorelens/model/load"
)

var awkwardTexts = []string{
	"a|b", `a\|b`, "`code`", "``", "[link](page)", "![image](x.png)", "<b>bold</b>", "</svg><script>x</script>",
	"@someone", "@org/team", "#123", "GH-7", "https://example.com", "www.example.com", "me@example.com",
	"$x^2$", ":smile:", "two\nlines", "*a* _b_ ~~c~~ __d__ snake_case a__b", "&amp;", "# title", "- item", "1. item",
	"---", "> quote", `" onload="x`, "it's", `\`, "$(true)", "tab\there\x1b[0m", "é_a_é",
}

func parseHTML(t *testing.T, text string) *html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func textsOf(root *html.Node, tag string) []string {
	var texts []string
	for element := range root.Descendants() {
		if element.Type != html.ElementNode || element.Data != tag {
			continue
		}
		var text strings.Builder
		for node := range element.Descendants() {
			if node.Type == html.TextNode {
				text.WriteString(node.Data)
			}
		}
		texts = append(texts, text.String())
	}
	return texts
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	texts := slices.Clone(awkwardTexts)
	pieces := strings.Split("\\ ` * _ [ ] ( ) < > | ~ & # @ $ : - + . 1 a é www. :// !", " ")
	pieces = append(pieces, " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var text strings.Builder
		for range 1 + random.IntN(7) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, text.String())
	}
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM),
		goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	for _, text := range texts {
		want := strings.TrimSpace(format.Clean(text))
		if want == "" {
			continue
		}
		d := &Document{Title: "title"}
		d.add(text, Paragraph(text), Table{Columns: []Column{{Title: "name"}}, Rows: [][]string{{text}}}, Code(text))
		var rendered bytes.Buffer
		if err := renderer.Convert([]byte(Markdown(d)), &rendered); err != nil {
			t.Fatal(err)
		}
		root := parseHTML(t, rendered.String())
		for _, tag := range []string{"h4", "p", "td", "pre"} {
			if got := textsOf(root, tag); len(got) != 1 || strings.TrimSpace(got[0]) != want {
				t.Errorf("%q in %s is shown as %q", text, tag, got)
			}
		}
		for node := range root.Descendants() {
			isActive := node.Type == html.TextNode && node.Parent.Data != "code" &&
				(strings.ContainsAny(node.Data, "@$") || strings.Contains(node.Data, "#1"))
			if isActive || node.Type == html.ElementNode && node.Data == "a" {
				t.Errorf("%q would link or mention: %s", text, &rendered)
			}
		}
	}
}

func TestMarkdownFitsInAComment(t *testing.T) {
	d := &Document{Title: "many"}
	d.add("", Findings{{Bad, "Failed", "the gate"}})
	rows := slices.Repeat([][]string{{strings.Repeat("name ", 20)}}, 50)
	for i := range 80 {
		d.within(Metrics, "", func() { d.add(fmt.Sprint("table ", i), Table{Columns: make([]Column, 1), Rows: rows}) })
	}
	d.within(Reproduce, "", func() { d.add("", Code("scorelens report many.csv")) })
	text := Markdown(d)
	for _, want := range []string{"the gate", "table 0", "40 more rows", "scorelens report many.csv", "left out"} {
		if !strings.Contains(text, want) || len(text) > 65_536 {
			t.Errorf("%d bytes, which must have %q", len(text), want)
		}
	}
}

func TestPageHasNothingActiveAndNoRows(t *testing.T) {
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	const model = "</text><script>x</script>"
	_ = w.Write([]string{"site", "label", model, "other", "id"})
	for i := range 20 * len(awkwardTexts) {
		score := fmt.Sprint(float64(i%7+i%2*3) / 10)
		_ = w.Write([]string{awkwardTexts[i/20], fmt.Sprint(i % 2), score, score, fmt.Sprint("private", i)})
	}
	w.Flush()
	e := evaluate(t, file.String(), load.Options{Groups: []string{"site"}, Scores: []string{model, "other"}})
	var page strings.Builder
	if err := (Report{Evaluation: e}).Write(t.Context(), &page, HTMLFormat); err != nil {
		t.Fatal(err)
	}
	root := parseHTML(t, page.String())
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && slices.Contains([]string{"script", "link", "img", "iframe", "b"}, node.Data) {
			t.Errorf("the page has a %s element", node.Data)
		}
		for _, attribute := range node.Attr {
			isLink := attribute.Key == "href" && !strings.HasPrefix(attribute.Val, "#")
			if isLink || attribute.Key == "src" || strings.HasPrefix(attribute.Key, "on") {
				t.Errorf("%s has %s=%q", node.Data, attribute.Key, attribute.Val)
			}
		}
	}
	names := textsOf(root, "th")
	for _, text := range awkwardTexts {
		if !slices.Contains(names, format.Clean(text)) {
			t.Errorf("no group is shown as %q", text)
		}
	}
	if !slices.ContainsFunc(textsOf(root, "text"), func(text string) bool { return strings.Contains(text, model) }) {
		t.Error("no legend names the model")
	}
	if text := page.String(); strings.Contains(text, "private1") || strings.Contains(text, "ZgotmplZ") {
		t.Error("the page has a row's id, or a value that the template refused")
	}
	if headings := textsOf(root, "h2"); headings[0] != "Decision" || headings[len(headings)-1] != "Reproduce" {
		t.Errorf("the parts are %q", headings)
	}
}

func TestAShellReadsTheCommandAsItsArguments(t *testing.T) {
	command := Command{Inputs: []load.Input{{Name: "-odd name.csv"}}, Options: load.Options{Where: awkwardTexts}}
	out, err := exec.Command("bash", "-c", `printf '%s\0' `+format.Clean(command.String())).Output()
	got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
	if err != nil || !slices.Equal(got, command.Args()) || got[2] != "./-odd name.csv" {
		t.Errorf("the shell read %q (%v)", got, err)
	}
}

func TestOnlyAnIntervalThatHoldsZeroTouchesTheZeroLine(t *testing.T) {
	estimates := []Estimate{
		{0.5, metrics.Interval{Low: 0.001, High: 1}},
		{-0.5, metrics.Interval{Low: -1, High: 0.001}},
	}
	table := Table{Columns: []Column{{Estimates: estimates}}, Rows: make([][]string, 2)}
	want := []string{"        |---o--- ", " ----o--+-       "}
	if got := table.textCells(0, true); !slices.Equal(got, want) {
		t.Errorf("drawn as %q", got)
	}
}
