package tabs

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/load"
	"scorelens/model/modeltest"
	"scorelens/model/session"
	"scorelens/samples"
	"scorelens/ui/canvas"
	"scorelens/ui/dialog"
	"scorelens/ui/jobs"
	"scorelens/ui/keys"
	"scorelens/ui/theme"
)

// The size of a tab on an 80x24 terminal, and on a large one.
const smallWidth, smallHeight, largeWidth, largeHeight = 80, 19, 140, 40

// testHost applies every change at once, and runs jobs only when asked.
type testHost struct {
	t       *testing.T
	session *session.Session
	jobs    *jobs.Runner
	canvas  *canvas.Canvas
	tabs    []Tab
}

func newTestHost(t *testing.T, study *model.Study) *testHost {
	evaluation, err := eval.Evaluate(t.Context(), study, eval.OperatingPoint{}, true)
	if err != nil {
		t.Fatal(err)
	}
	h := &testHost{
		t: t, session: session.New(evaluation), jobs: jobs.NewRunner(t.Context()),
		canvas: canvas.New(theme.New(termenv.ANSI, false)),
	}
	h.tabs = For(h.session, h)
	return h
}

func (h *testHost) ShowPair(Pair) {}

func (h *testHost) Jobs() *jobs.Runner                     { return h.jobs }
func (*testHost) ShowTab(string)                           {}
func (*testHost) Ask(_, _, _ string, _ func(string) error) {}
func (*testHost) ShowPage(string, []dialog.Entry)          {}
func (*testHost) Visibility(*eval.Metric) Visibility       { return Shown }
func (*testHost) CanReload() bool                          { return false }
func (*testHost) Reload(func(*load.Options), func(error))  {}
func (h *testHost) Dialogs() dialog.Opener                 { return h }
func (*testHost) Theme() *theme.Theme                      { return theme.New(termenv.ANSI, false) }
func (*testHost) Open(dialog.Screen)                       {}
func (*testHost) Close()                                   {}
func (h *testHost) Edit(change func(*session.View) *session.View) {
	h.session.Show(change(h.session.View))
}

func (h *testHost) UndoEdit()   { h.Edit((*session.View).Undo) }
func (h *testHost) ResetEdits() { h.Edit((*session.View).Reset) }

func (h *testHost) Refocus(change func(session.Focus) session.Focus) {
	h.session.Show(h.session.ViewFinder()(change(h.session.View.Focus)))
}

func (h *testHost) tab(name string) Tab {
	return h.tabs[slices.IndexFunc(h.tabs, func(tab Tab) bool { return tab.Name() == name })]
}

// screen updates and draws a tab until it has no more jobs, and returns the last
// frame. It fails the test if Draw starts a job or changes what the next Draw shows.
func (h *testHost) screen(tab Tab, width, height int) string {
	h.t.Helper()
	draw := func() string {
		tab.Draw(h.canvas.Begin(width, height))
		return h.canvas.String()
	}
	for {
		tab.Update(width, height)
		started := h.jobs.Take()
		frame := draw()
		if draw() != frame || h.jobs.Take() != nil {
			h.t.Fatalf("drawing %s at %dx%d had an effect", tab.Name(), width, height)
		}
		if started == nil {
			return ansi.Strip(frame)
		}
		for _, job := range started {
			if err := h.jobs.Finish(job().(jobs.Done)); err != nil {
				h.t.Fatal(err)
			}
		}
	}
}

// exercise draws every tab at several sizes, with clicks and keys between the frames.
func (h *testHost) exercise() {
	for _, tab := range h.tabs {
		for _, size := range [][2]int{{0, 0}, {15, 3}, {40, 12}, {smallWidth, smallHeight}, {largeWidth, largeHeight}} {
			h.screen(tab, size[0], size[1])
		}
		for i, key := range "jjGkgwJKf+x-uURsfff>" {
			press(tab, key)
			h.screen(tab, largeWidth, largeHeight)
			h.canvas.Click(i*37%largeWidth, i*7%largeHeight)
			h.screen(tab, smallWidth, smallHeight)
		}
	}
}

func press(tab Tab, key rune) {
	keys.Press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{key}}, tab.Actions())
}

func wantText(t *testing.T, screen string, texts ...string) {
	t.Helper()
	words := strings.Join(strings.Fields(screen), " ")
	for _, text := range texts {
		if !strings.Contains(words, text) {
			t.Errorf("no %q on the screen:\n%s", text, screen)
		}
	}
}

func loadSample(t *testing.T, name string, choices load.Options) *model.Study {
	sample, _ := samples.Find(name)
	loader := load.New(load.Input{Name: name, Stream: bytes.NewReader(sample.Text())})
	t.Cleanup(func() { loader.Close() })
	study, err := loader.Load(t.Context(), choices)
	if err != nil {
		t.Fatal(err)
	}
	return study
}

func TestDrawOnlyDraws(t *testing.T) {
	for name, group := range map[string]string{"twenty": "", "iris": "", "never-spam": "", "two-models": "region"} {
		t.Run(name, func(t *testing.T) {
			newTestHost(t, loadSample(t, name, load.Options{Groups: []string{group}})).exercise()
		})
	}
}

func TestCurvesTabListsEveryMetric(t *testing.T) {
	h := newTestHost(t, loadSample(t, "fraud", load.Options{}))
	values := h.session.Values()
	large := h.screen(h.tab(CurvesName), largeWidth, largeHeight)
	for _, m := range eval.Metrics(eval.KindRanking, eval.KindArea, eval.KindThreshold) {
		wantText(t, large, labelOf(m)+" "+format.Metric(values.Of(m)))
		if m.HasInterval() {
			wantText(t, large, "95% CI "+format.Interval(values.Interval(m)))
		}
	}
	small := h.screen(h.tab(CurvesName), smallWidth, smallHeight)
	wantText(t, small, "AP 0.656 │", "95% CI 0.568–0.735", "ROC AUC 0.952", "Brier score 0.016",
		"AP (trapezoid) 0.656", "FPR here 0.0026", "MCC here 0.610")
}

// numberedRows is a source whose one column holds each row's number.
type numberedRows struct{ model.RowSource }

func (numberedRows) Columns() []string { return []string{"id"} }
func (numberedRows) Line(row int) int  { return row + 2 }

func (numberedRows) Fetch(_ context.Context, rows []int) ([][]string, error) {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		cells[i] = []string{strconv.Itoa(row)}
	}
	return cells, nil
}

// withUnranked is a study of two paired models, whose rows have the given labels
// and falling scores. Two more positives have no score, and are a group of their own.
func withUnranked(labels string) *model.Study {
	n := uint32(len(labels))
	class := model.Class{Name: "1", Unranked: []uint32{n, n + 1}}
	for row, label := range labels {
		class.Rows = append(class.Rows, uint32(row))
		class.Scores = append(class.Scores, 1/float64(row+1))
		class.IsPositive = append(class.IsPositive, label == '1')
	}
	first := model.Dataset{
		Name: "first", Task: model.Binary, HasScores: true, Rows: len(labels) + 2,
		Classes: []model.Class{class}, Source: numberedRows{},
		Groups: &model.Groups{Names: []string{"ranked", "unranked"}, Of: append(make([]uint32, n), 1, 1)},
	}
	second := first
	second.Name = "second"
	second.IsPaired = true
	class.Scores = slices.Clone(class.Scores)
	slices.Reverse(class.Scores)
	second.Classes = []model.Class{class}
	return modeltest.Study(&first, &second)
}

func TestUnrankedPositivesCountTowardsAP(t *testing.T) {
	h := newTestHost(t, withUnranked("1010"))
	wantText(t, h.screen(h.tab(ThresholdName), largeWidth, largeHeight), "× 1/4", "0.250 of 0.417 so far", "FN 3")
	ranks := h.tab(RanksName)
	wantText(t, h.screen(ranks, smallWidth, smallHeight), "1/1 × 1/4 = 0.250")
	for _, key := range "wj" {
		press(ranks, key)
		h.screen(ranks, smallWidth, smallHeight)
	}
	wantText(t, h.screen(ranks, smallWidth, smallHeight), "lowers the precision of 1 positive,")
}

func TestNoRankedPositivesIsNotNoPositives(t *testing.T) {
	h := newTestHost(t, withUnranked("000"))
	wantText(t, h.screen(h.tab(ThresholdName), largeWidth, largeHeight), "recall is 0 at every threshold", "AP is 0")
	rows := h.tab(RowsName)
	press(rows, 'f')
	wantText(t, h.screen(rows, smallWidth, smallHeight), "FN 2", "none, so never flagged")
}

func TestUnrankedPositivesBreakNoTab(t *testing.T) {
	for _, labels := range []string{"1010", "000", strings.Repeat("100", 60), strings.Repeat("0", 180)} {
		// The last group has no ranked row at all.
		for _, group := range []int{session.AllRows, 0, 1} {
			h := newTestHost(t, withUnranked(labels))
			h.Refocus(func(session.Focus) session.Focus { return session.Focus{Group: group} })
			h.exercise()
		}
	}
}
