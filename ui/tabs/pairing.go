package tabs

import (
	"context"
	"math"
	"slices"

	"scorelens/model"
	"scorelens/model/eval"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/session"
	"scorelens/ui/canvas"
	"scorelens/ui/theme"
	"scorelens/ui/widget"
)

// maxMovers is more rows than the tallest panel shows.
const maxMovers = 40

type pairingKey struct {
	model *eval.Result
	class int
	group string
}

// pairing is a paired comparison of two models, and its movers: the rows whose
// cost in AP differs most between the two.
type pairing struct {
	isPending  bool             // it is not yet known whether the rows pair up
	comparison *eval.Comparison // nil if they do not
	hasMovers  bool             // false until the job has found them
	movers     []eval.Mover
	cells      [][][]string // for each mover, its cells in each file
	columns    []fileColumn
	err        error // from reading the cells
}

// comparedModel is the model in view or, if that is the baseline, the second.
func comparedModel(s *session.Session) int { return max(s.View.Focus.Model, 1) }

// requestPairing compares that model with the baseline, on the rows in view.
func (t *compare) requestPairing() pairing {
	s := t.session
	key := pairingKey{model: s.Models[comparedModel(s)], class: s.View.Focus.Class, group: s.View.Group}
	index := slices.IndexFunc(s.Comparisons, func(c eval.Comparison) bool { return c.Model == key.model })
	if index < 0 {
		return pairing{}
	}
	onAllRows := &s.Comparisons[index]
	latest, isReady := t.pairings.Get(t.host.Jobs(), key, func(ctx context.Context) pairing {
		return newPairing(ctx, *onAllRows, key)
	})
	switch {
	case isReady:
		return latest
	case key.group == "":
		return pairing{comparison: onAllRows}
	}
	return pairing{isPending: true}
}

// newPairing is slow.
func newPairing(ctx context.Context, comparison eval.Comparison, key pairingKey) pairing {
	if key.group != "" {
		inGroup, isPaired := comparison.Within(key.group)
		if !isPaired {
			return pairing{}
		}
		comparison = inGroup
	}
	comparison.Differences() // measured here, so that no key waits for them
	if comparison.Model.Data.Task == model.Detection {
		return pairing{comparison: &comparison}
	}
	p := pairing{comparison: &comparison, hasMovers: true, movers: comparison.Movers(key.class, maxMovers)}
	rows := make([]int, len(p.movers))
	for i, mover := range p.movers {
		rows[i] = mover.Row
	}
	data := comparison.Baseline.Data
	p.cells, p.err = data.CellsByFile(ctx, rows)
	p.columns = columnsToRead(data, []*eval.Result{comparison.Baseline, comparison.Model}, p.cells, nil)
	p.columns = slices.DeleteFunc(p.columns, func(c fileColumn) bool { return c.use == scoreColumn })
	return p
}

func (p pairing) drawMovers(area canvas.Area) {
	if p.comparison != nil && p.comparison.Model.Data.Task == model.Detection {
		drawClassChanges(area, p.comparison)
		return
	}
	panel := widget.Panel{Title: "Rows that changed AP most"}
	if p.comparison != nil {
		panel.Aside = p.comparison.Baseline.Data.Name + " → " + p.comparison.Model.Data.Name
	}
	inside := panel.Draw(area)
	switch {
	case p.isPending:
	case p.comparison == nil || !p.comparison.HasScores():
		drawPlaceholder(inside, "This needs each row's score from both models.")
	case !p.hasMovers:
	case p.err != nil:
		inside.Paragraph(0, p.err.Error(), theme.Warning.Style())
	case len(p.movers) == 0:
		drawPlaceholder(inside, "Both models rank the rows alike.")
	default:
		p.drawMoverTable(inside)
	}
}

func (p pairing) drawMoverTable(area canvas.Area) {
	data := p.comparison.Baseline.Data
	var rows []widget.Row
	for _, mover := range p.movers[:min(len(p.movers), area.H)] {
		cells := []widget.Cell{
			mutedCell(formatLine(data, mover.Row)),
			textCell(message.Label(mover.IsPositive)),
			textCell(formatMoverScore(data, mover.FromScore)),
			textCell("→ " + formatMoverScore(p.comparison.Model.Data, mover.ToScore)),
			textCell(formatRank(mover.FromRank)),
			textCell("→ " + formatRank(mover.ToRank)),
			textCell(format.Signed(mover.DeltaAP)),
		}
		rows = append(rows, widget.Row{Cells: cells})
	}
	columns := []widget.Column{
		{Title: "Line"},
		{Title: "Actual", Kind: widget.TextColumn, DropOrder: 1},
		{Title: "Score", Kind: widget.ScoreColumn},
		{Kind: widget.TextColumn}, // the score in the later model
		{Title: "Rank"},
		{Kind: widget.TextColumn},
		{Title: "ΔAP"},
	}
	table := fileTable{columns: columns, rows: rows}
	const rankColumn, leastCellWidth = 4, 8
	if table.width() > area.W { // the two ranks go together
		table.columns = slices.Delete(table.columns, rankColumn, rankColumn+2)
		for i := range rows {
			rows[i].Cells = slices.Delete(rows[i].Cells, rankColumn, rankColumn+2)
		}
	}
	if table.width()+leastCellWidth <= area.W {
		table.add(p.columns, p.cells[:len(rows)], area.W)
	}
	widget.Table(area, table.columns, table.rows)
}

// formatMoverScore formats a score, which is NaN if the row has none.
func formatMoverScore(data *model.Dataset, score float64) string {
	if math.IsNaN(score) {
		return "none"
	}
	return session.FormatScore(data, data.FileScore(score))
}

// formatRank formats a mover's rank, which is NaN if the row has no score.
func formatRank(rank float64) string {
	if math.IsNaN(rank) {
		return "none"
	}
	return format.CompactCount(rank)
}
