package session

import (
	"slices"

	"scorelens/model/eval"
)

// SubsetView returns the view of one class of a subset that is no group, such as a slice.
// It has the focus of its model's whole class, and so that threshold. It cannot be shown or edited.
func SubsetView(e *eval.Evaluation, whole, subset *eval.Result, class int) *View {
	return newView(Focus{slices.Index(e.Models, whole), class, AllRows}, subset)
}
