package metrics

import "math"

// Confusion is a two-class confusion matrix. Its ratios are NaN at 0/0.
type Confusion struct{ TP, FP, FN, TN float64 }

// Flagged is the weight of the flagged rows: the rank of the lowest of them.
func (c Confusion) Flagged() float64 { return c.TP + c.FP }

// Positives is the weight of the positive rows.
func (c Confusion) Positives() float64 { return c.TP + c.FN }

// Negatives is the weight of the negative rows.
func (c Confusion) Negatives() float64 { return c.FP + c.TN }

// Total is the weight of all rows.
func (c Confusion) Total() float64 { return c.Positives() + c.Negatives() }

// Precision is the share of flagged rows that are positive.
func (c Confusion) Precision() float64 { return c.TP / c.Flagged() }

// Recall is the share of positives that are flagged.
func (c Confusion) Recall() float64 { return c.TP / c.Positives() }

// FalsePositiveRate is the share of negatives that are flagged.
func (c Confusion) FalsePositiveRate() float64 { return c.FP / c.Negatives() }

// FlagRate is the share of rows that are flagged.
func (c Confusion) FlagRate() float64 { return c.Flagged() / c.Total() }

// Correct is the weight of the rows that are predicted correctly.
func (c Confusion) Correct() float64 { return c.TP + c.TN }

// Accuracy is the share of rows that are predicted correctly.
func (c Confusion) Accuracy() float64 { return c.Correct() / c.Total() }

// Prevalence is the share of rows that are positive.
func (c Confusion) Prevalence() float64 { return c.Positives() / c.Total() }

// MajorityBaseline is the accuracy of always predicting the majority class.
func (c Confusion) MajorityBaseline() float64 { return max(c.Positives(), c.Negatives()) / c.Total() }

// F1 is the harmonic mean of precision and recall: 2TP/(2TP + FP + FN).
func (c Confusion) F1() float64 { return c.FBeta(1) }

// FBeta counts recall as beta times as important as precision.
func (c Confusion) FBeta(beta float64) float64 {
	part, whole := c.FBetaFraction(beta)
	return part / whole
}

// FBetaFraction is [Confusion.FBeta] before the division.
func (c Confusion) FBetaFraction(beta float64) (part, whole float64) {
	part = (1 + beta*beta) * c.TP
	return part, part + beta*beta*c.FN + c.FP
}

// Youden is recall minus the false positive rate.
func (c Confusion) Youden() float64 {
	return (c.TP*c.TN - c.FP*c.FN) / (c.Positives() * c.Negatives())
}

// MCC is the Matthews correlation coefficient. It is undefined when a row or a
// column of the matrix is empty.
func (c Confusion) MCC() float64 {
	return (c.TP*c.TN - c.FP*c.FN) / geometricMean(c.Flagged()*(c.FN+c.TN), c.Positives()*c.Negatives())
}

// geometricMean is √(ab), even where ab is beyond the range of a float64. It is
// exact when a equals b, so that perfect predictions have an MCC of exactly 1.
func geometricMean(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return b * math.Sqrt(a/b)
}

// Without returns the counts that are left when those of some of the rows are taken out.
func (c Confusion) Without(part Confusion) Confusion {
	return Confusion{max(0, c.TP-part.TP), max(0, c.FP-part.FP), max(0, c.FN-part.FN), max(0, c.TN-part.TN)}
}
