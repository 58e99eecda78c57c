package tabs

import (
	"strings"

	"scorelens/model/session"
	"scorelens/ui/dialog"
	"scorelens/ui/keys"
)

// flipActions are the keys that change a label, and that take a change back.
func (t *rowList) flipActions() []keys.Action {
	if !t.canEdit() {
		return nil
	}
	var actions []keys.Action
	view := t.session.View
	if row := t.selected(); row != nil && row.Row < view.Data.Rows {
		actions = append(actions,
			keys.On("w", "wrong label: flip it as a what-if edit, and go to the next row", t.flip, "w").Hinted("flip label"))
	}
	if view.IsEdited() || view.CanRedo() {
		actions = append(actions, t.undoAction(t.undoOrRedo))
	}
	return actions
}

func (t *rowList) undoOrRedo(direction int) {
	if view := t.session.View; direction < 0 && view.IsEdited() {
		t.restored = view.LastEdited()
	}
	t.base.undoOrRedo(direction)
}

// flip asks for the new label if there are several that it could be.
func (t *rowList) flip() {
	view, row := t.page.view, t.selected()
	relabel := func(label session.Label) {
		t.cursor.Move(1)
		t.host.Edit(func(latest *session.View) *session.View {
			if latest.Data != view.Data { // the file was loaded again meanwhile
				return latest
			}
			return latest.Relabel(row.Entry, label, row.cells)
		})
	}
	labels := view.OtherLabels(row.Entry)
	if len(labels) == 1 {
		relabel(labels[0])
		return
	}
	dialogs := t.host.Dialogs()
	items := make([]dialog.Item, len(labels))
	for i, label := range labels {
		choose := func() {
			dialogs.Close()
			relabel(label)
		}
		items[i] = dialog.Item{
			Label: session.LabelName(view.Data, label), Detail: describeLabel(view, row, label), Do: choose,
		}
	}
	menu := dialog.NewMenu(dialogs.Theme(), "Change the label", items)
	menu.Intro = "Line " + formatLine(view.Data, row.Row) + " is labelled " + row.actual[0] + ". Which class is it really?"
	dialogs.Open(menu)
}

// describeLabel says what the model and the file make of one of the classes that a row could be.
func describeLabel(view *session.View, row *pageRow, label session.Label) string {
	var details []string
	if view.Data.HasScores {
		score, _ := view.Data.ScoreAndLabel(int(label), row.Row)
		details = append(details, "score "+view.FormatScore(score))
	}
	if session.LabelName(view.Data, label) == row.predicted[0] {
		details = append(details, "predicted")
	}
	if inFile, _ := view.Labels(row.Entry); inFile == label {
		details = append(details, "the file's label")
	}
	return strings.Join(details, ", ")
}
