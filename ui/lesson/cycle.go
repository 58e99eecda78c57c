package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"scorelens/ui/tabs"
	"scorelens/ui/widget"
)

// inEnglish glosses the dogs' table, which is in Russian.
var inEnglish = map[string]string{"Вес": "weight", "ВысотаВХолке": "height", "Порода": "breed", "бульдог": "bulldog", "спаниель": "spaniel"}

func glossed(cells ...string) []string {
	for i, cell := range cells {
		if english, found := inEnglish[cell]; found {
			cells[i] = cell + " (" + english + ")"
		}
	}
	return cells
}

// sheet shows the rows for which more gives cells to add.
func (f *fitted) sheet(titles []string, more func(row int) []string) *widget.Sheet {
	sheet := &widget.Sheet{Names: slices.Concat([]string{"dog"}, f.records[0], titles), Cursor: -1}
	for i, name := range sheet.Names {
		sheet.Names[i] = cmp.Or(inEnglish[name], name)
	}
	for row, record := range f.records[1:] {
		if cells := more(row); cells != nil {
			sheet.Rows = append(sheet.Rows, glossed(slices.Concat([]string{strconv.Itoa(row + 1)}, record, cells)...))
		}
	}
	return sheet
}

func cycleLesson() Lesson {
	steps := func(data []loaded) []Step {
		test, seen, unseen := data[0], data[1], data[2]
		f, c := test.fitted, test.Counts
		split := f.sheet([]string{"set"}, func(row int) []string {
			if slices.Contains(f.Rows, row) {
				return []string{"HELD OUT"}
			}
			return []string{"training"}
		})
		wrong := 0
		predicted := f.sheet([]string{"predicted", "votes"}, func(row int) []string {
			at := slices.Index(f.Rows, row)
			if at < 0 {
				return nil
			}
			if f.Predicted[at] != f.Truth[at] {
				wrong = at
			}
			votes := f.Probabilities[at][f.Predicted[at]] * float64(f.settings.K)
			return []string{f.Classes[f.Predicted[at]], fmt.Sprintf("%.0f of %d", votes, f.settings.K)}
		})
		var heldOut []string
		for _, row := range f.Rows {
			heldOut = append(heldOut, "dog "+strconv.Itoa(row+1))
		}
		return []Step{{
			Data: test.all, Sheet: split, SheetTitle: "The dogs",
			Text: fmt.Sprintf("Split. Can weight and height tell a bulldog from a spaniel? Of %d dogs, %d are drawn at random and held out, with both breeds in proportion. The model learns from the other %d only.",
				f.TrainRows+len(f.Rows), len(f.Rows), f.TrainRows),
		}, {
			Data: test.all, Sheet: predicted, SheetTitle: "The held-out dogs",
			Text:    fmt.Sprintf("Fit and predict. The model is \"nearest neighbours\": it remembers the training dogs, and for a new dog the %d most like it vote.", f.settings.K),
			Try:     "Which held-out dog did it get wrong?",
			Choices: heldOut, Right: wrong,
			Then: says("Its nearest neighbours were mostly of the other breed."),
		}, {
			Data: test.all, LookAt: tabs.MatrixPart,
			Text: fmt.Sprintf("Measure. The share of votes is the score, and %s is the positive class. Accuracy on the held-out dogs is %s.",
				inEnglish[test.Classes[0].Name], worked(c.Right(), c.Total())),
			Try:     "Now ask only the nearest dog, and test on the training dogs. Accuracy?",
			Choices: []string{"about " + ratio(0.5), "about " + ratio(test.Accuracy), ratio(seen.Accuracy)}, Right: 2,
			Then: says("Each dog's nearest neighbour is itself."),
		}, {
			Data: seen.all, LookAt: tabs.MatrixPart,
			Text: fmt.Sprintf("On its training dogs that model gets %s, and on the held-out dogs %s. The first figure measures memory. Only held-out rows say how a model will do on new ones. "+
				"For your own tables, see scorelens fit --help.", worked(seen.Counts.Right(), seen.Counts.Total()), worked(unseen.Counts.Right(), unseen.Counts.Total())),
		}}
	}
	return Lesson{"cycle", "Split, fit, predict, measure", []source{dogs(3, false), dogs(1, true), dogs(1, false)}, steps}
}
