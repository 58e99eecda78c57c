package model

import (
	"math"

	"scorelens/metrics"
)

// Figures are the results for one class against the rest, or the means over
// several classes. Whatever is undefined, or has no meaning there, is NaN.
type Figures struct {
	metrics.Summary
	APInterval metrics.Interval
	AtThreshold
}

// AtThreshold is the figures that come from flagging some rows.
type AtThreshold struct {
	// Threshold is in the dataset's units. It is NaN when nothing is flagged,
	// or the answers come from no threshold. Shown gives the same counts with
	// fewer digits.
	Threshold, Shown float64
	Counts           metrics.Confusion

	Accuracy, Precision, Recall, F1, MCC float64
	PrecisionInterval, RecallInterval    metrics.Interval
}

// AccuracyMisleads reports whether always giving the commoner answer is at
// least as accurate.
func (a AtThreshold) AccuracyMisleads() bool { return a.Counts.Commonest() >= a.Accuracy }

func fromCounts(counts metrics.Confusion) AtThreshold {
	return AtThreshold{
		Threshold: math.NaN(), Shown: math.NaN(), Counts: counts,
		Accuracy: counts.Accuracy(), Precision: counts.Precision(), Recall: counts.Recall(), F1: counts.F1(), MCC: counts.MCC(),
		PrecisionInterval: metrics.NoInterval(), RecallInterval: metrics.NoInterval(),
	}
}

func fromThreshold(ranking *metrics.Ranking, threshold float64) AtThreshold {
	cut := ranking.CutAt(threshold)
	at := fromCounts(ranking.Confusion(cut))
	at.Threshold, at.Shown = threshold, threshold
	at.PrecisionInterval, at.RecallInterval = ranking.PrecisionInterval(cut), ranking.RecallInterval(cut)
	return at
}

func fromMatrix(matrix *metrics.Matrix, class int) AtThreshold {
	at := fromCounts(matrix.Confusion(class))
	at.PrecisionInterval, at.RecallInterval = matrix.Intervals(class)
	return at
}

// summarise gives the figures that need no threshold.
func (d *Dataset) summarise(ranking *metrics.Ranking) Figures {
	if d.IsHard {
		return Figures{Summary: metrics.NoSummary(), APInterval: metrics.NoInterval()}
	}
	figures := Figures{Summary: ranking.Summary(), APInterval: ranking.AveragePrecisionInterval()}
	if d.IsMirrored {
		figures.Brier = math.NaN()
	}
	return figures
}

// macroMeans averages the classes that have positives. One with nothing
// flagged counts as 0 in the precision: leaving it out would flatter.
func macroMeans(classes []ClassResult) (figures Figures, weightedAP float64) {
	var ap, weighted, auc, precision, recall, f1 metrics.Mean
	for i := range classes {
		class := &classes[i]
		if class.Counts.Positives() == 0 {
			continue
		}
		ap.Add(class.AveragePrecision, 1)
		weighted.Add(class.AveragePrecision, class.Counts.Positives())
		auc.Add(class.ROCAUC, 1)
		recall.Add(class.Recall, 1)
		f1.Add(class.F1, 1)
		if class.Counts.Flagged() == 0 {
			precision.Add(0, 1)
		}
		precision.Add(class.Precision, 1)
	}
	nan := math.NaN()
	figures = Figures{metrics.NoSummary(), metrics.NoInterval(), fromCounts(metrics.Confusion{TP: nan, FP: nan, FN: nan, TN: nan})}
	figures.AveragePrecision, figures.ROCAUC = ap.Value(), auc.Value()
	figures.Precision, figures.Recall, figures.F1 = precision.Value(), recall.Value(), f1.Value()
	return figures, weighted.Value()
}
