package report

import (
	"io"

	"scorelens/model/fit"
)

// Predictions writes a fitted model's predictions as CSV that opens with no flags.
func Predictions(w io.Writer, p *fit.Predictions, mayBeShown bool) error {
	header := []string{"row", "truth", "predicted"}
	classes := make([][]byte, len(p.Classes))
	for i, class := range p.Classes {
		header, classes[i] = append(header, "prob_"+class), append(appendCell(nil, []byte(class), mayBeShown), ',')
	}
	if _, err := w.Write(appendRecord(nil, header, mayBeShown)); err != nil {
		return err
	}
	return writeInOrder(w, len(p.Rows), pieceRows, func(text []byte, from, to int) ([]byte, error) {
		for i := from; i < to; i++ {
			text = append(append(appendLine(text, p.Rows[i]+1), classes[p.Truth[i]]...), classes[p.Predicted[i]]...)
			text = endLine(appendNumbers(text, p.Probabilities[i]...))
		}
		return text, nil
	})
}
