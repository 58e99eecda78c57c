package worksheet

import (
	"html"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"
)

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text strings.Builder
	err := write(&text)
	if err != nil {
		t.Fatal(err)
	}
	return html.UnescapeString(text.String())
}

// Teachers keep seeds, so a change to this golden changes sheets that have been handed out.
func TestASeedAlwaysGivesTheSameSheet(t *testing.T) {
	golden.RequireEqual(t, written(t, Sheet{Seed: 3}.WriteMarkdown)+written(t, Sheet{Seed: 3, IsKey: true}.WriteMarkdown))
}

func TestTheSheetHasTheQuestionsAndOnlyTheKeyHasTheAnswers(t *testing.T) {
	for seed := range uint32(10) {
		for _, write := range []func(Sheet, io.Writer) error{Sheet.WriteMarkdown, Sheet.WriteHTML} {
			sheet := written(t, func(w io.Writer) error { return write(Sheet{Seed: seed}, w) })
			key := written(t, func(w io.Writer) error { return write(Sheet{Seed: seed, IsKey: true}, w) })
			for _, it := range (Sheet{Seed: seed}).items() {
				for _, q := range it.Questions {
					if !strings.Contains(sheet, q.Prompt) || strings.Contains(sheet, q.Working) || !strings.Contains(key, q.Working) {
						t.Errorf("seed %d: %q is misplaced", seed, q.Working)
					}
				}
			}
			for _, answer := range []string{"<rect", "outcome", "| precision", `class="precision"`} {
				if strings.Contains(sheet, answer) {
					t.Errorf("seed %d: the sheet has %q", seed, answer)
				}
			}
		}
	}
}

func TestThePagesLoadNothing(t *testing.T) {
	for _, sheet := range []Sheet{{}, {IsKey: true}} {
		page := written(t, sheet.WriteHTML)
		for _, load := range []string{"<script", "<link", "src=", "href=", "url(", "@import"} {
			if strings.Contains(page, load) {
				t.Errorf("the page has %q", load)
			}
		}
	}
}

func TestTheKeysStripsCoverTheAP(t *testing.T) {
	key := Sheet{Seed: 5, IsKey: true}
	for _, it := range key.items() {
		for i, ranking := range it.Rankings {
			area := 0.0
			for _, strip := range key.gridOf(it, i).Strips {
				width, _ := strconv.ParseFloat(strip.Width, 64)
				height, _ := strconv.ParseFloat(strip.Height, 64)
				area += width / 100 * height / 100
			}
			if math.Abs(area-ranking.AveragePrecision()) > 0.001 {
				t.Errorf("%s: the strips cover %v, and AP is %v", it.Heading, area, ranking.AveragePrecision())
			}
		}
	}
}
