package load

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"scorelens/model"
	"scorelens/model/format"
	"scorelens/model/message"
	"scorelens/model/table"
	"scorelens/model/table/vector"
)

// The marks of a typed ranking. Text that is copied from a page may have a true minus sign.
const (
	positiveMarks = "1+"
	negativeMarks = "0-−"
)

// The columns of a typed ranking's table.
const (
	rankColumn  = "rank"
	labelColumn = "label"
)

// RankingInput is the input for labels that are typed from the top down, as 1010 or +-+-.
// Spaces are ignored. It is named for its marks.
func RankingInput(marks string) (Input, error) {
	const nameWidth = 24
	var kept []rune
	for _, mark := range marks {
		switch {
		case strings.ContainsRune(positiveMarks+negativeMarks, mark):
			kept = append(kept, mark)
		case !unicode.IsSpace(mark):
			return Input{}, message.BadMark(marks, mark, len(kept)+1)
		}
	}
	if kept == nil {
		return Input{}, message.NoMarks(marks)
	}
	plain := strings.ReplaceAll(string(kept), "−", "-")
	return Input{Name: format.Truncate(plain, nameWidth), Marks: plain}, nil
}

// RankingInputs is [RankingInput] for each of several rankings.
func RankingInputs(rankings ...string) ([]Input, error) {
	var inputs []Input
	for _, marks := range rankings {
		input, err := RankingInput(marks)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

// IsRanking reports whether the input is a typed ranking.
func (i Input) IsRanking() bool { return i.Marks != "" }

// IsPath reports whether the input's name is the path of a file or a folder.
func (i Input) IsPath() bool { return i.Stream == nil && !i.IsRanking() }

// loadRankings makes a model of each typed ranking. They are never paired, since
// nothing says which row of one is which row of another.
func loadRankings(ctx context.Context, inputs []Input, options Options) (*model.Study, error) {
	var importers []importer
	copies := map[string]int{}
	for _, input := range inputs {
		if !input.IsRanking() {
			return nil, message.RankingAmongFiles(input.Name)
		}
		s := newSource(input.Name, nil)
		s.model = input.Name
		copies[input.Name]++
		if copies[input.Name] > 1 {
			s.model = fmt.Sprintf("%s (%d)", input.Name, copies[input.Name])
		}
		next := &rankingImporter{source: s, marks: input.Marks, options: input.Options.orElse(options)}
		if err := next.read(ctx, nil); err != nil {
			return nil, err
		}
		importers = append(importers, next)
	}
	if err := putBaselineFirst(importers, options.Baseline); err != nil {
		return nil, err
	}
	return assemble(ctx, importers)
}

// rankingImporter imports a typed ranking. Each row's score is its rank, so lower is positive.
type rankingImporter struct {
	source  *source
	marks   string
	options Options
	data    *model.Dataset
}

func (r *rankingImporter) read(ctx context.Context, _ importer) error {
	name := r.source.model
	if err := r.options.CheckForRanking(name); err != nil {
		return err
	}
	class := model.Class{Name: "+"}
	for row, mark := range r.marks {
		class.IsPositive = append(class.IsPositive, strings.ContainsRune(positiveMarks, mark))
		class.Scores = append(class.Scores, -float64(row+1))
	}
	origin := model.Origin{
		File: name, Format: model.TypedRanking, FileRows: len(r.marks), Negative: "-",
		Labels: []string{labelColumn}, Scores: []string{rankColumn},
	}
	if !strings.ContainsAny(r.marks, "+-") {
		class.Name, origin.Negative = "1", "0"
	}
	rows, err := r.table(origin, class).Open(ctx)
	topHalf := float64((len(r.marks) + 1) / 2)
	r.data = &model.Dataset{
		Name: name, Origin: origin, Task: model.Binary, Rows: len(r.marks), Classes: []model.Class{class},
		HasScores: true, LowerIsPositive: true, DefaultThreshold: &topHalf, Source: rows,
	}
	return err
}

// CheckForRanking returns an error if any option cannot apply to the typed ranking of that name.
func (o Options) CheckForRanking(name string) error {
	if len(o.Filter) > 0 {
		return message.RankingIsFixed(name)
	}
	if len(o.Costs) > 0 {
		return message.RankingHasNoCosts(name)
	}
	return o.refuseFlagsBut([]string{message.FlagBaseline}, name, message.TypedRanking)
}

// table has the rows for listing and for export.
func (r *rankingImporter) table(origin model.Origin, class model.Class) table.Computed {
	columns := []string{rankColumn, labelColumn}
	appendCell := func(text []byte, column, row int) []byte {
		switch {
		case columns[column] == rankColumn:
			return fmt.Append(text, row+1)
		case class.IsPositive[row]:
			return append(text, class.Name...)
		}
		return append(text, origin.Negative...)
	}
	return table.Computed{
		Name: origin.File, Format: origin.Format, Columns: columns, Rows: len(r.marks),
		Line: func(row int) int { return row + 1 },
		Cells: func(column, from, to int) vector.Vector {
			return vector.Lazy(to-from, func(text []byte, i int) []byte { return appendCell(text, column, from+i) })
		},
	}
}

func (r *rankingImporter) state() State { return State{File: r.source.Name, Settled: r.options} }

func (r *rankingImporter) models() (*source, []string) { return r.source, []string{r.data.Name} }

func (r *rankingImporter) putFirst(int) {}

func (r *rankingImporter) build() (imported, error) {
	return imported{name: r.source.model, datasets: []*model.Dataset{r.data}}, nil
}

func hasRanking(inputs []Input) bool { return slices.ContainsFunc(inputs, Input.IsRanking) }
