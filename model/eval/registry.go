package eval

import (
	"scorelens/metrics"
	"scorelens/metrics/boxes"
	"scorelens/metrics/retrieval"
)

// The metrics. Each is declared once, here, and everything that lists metrics
// reads [Metrics]: the JSON and text reports, gates, help and the explorer.
// They are listed in the order of their declarations.
var (
	Positives = register(Metric{
		Key: "positives", Name: "Positives", Kind: KindLabels,
		Help:     "how many rows are actually positive",
		OfCounts: metrics.Confusion.Positives,
	})
	Prevalence = register(Metric{
		Key: "prevalence", Name: "Prevalence", ShortName: "Prev.", Kind: KindLabels,
		Tasks:    classifiers,
		Help:     "the share of rows that are positive",
		OfCounts: metrics.Confusion.Prevalence,
	})

	MeanAP = register(Metric{
		Key: "coco.ap", Name: "mAP", Kind: KindCOCO, Better: Higher, Tasks: onlyDetection, hasOwnInterval: true,
		Help: "COCO's AP: the 101-point area, averaged over the classes and the ten IoUs from 0.5 to 0.95",
	})
	MeanAP50 = registerCOCO(boxes.AP50, "mAP50", "COCO's AP at an IoU of 0.5")
	// COCO is indexed by [boxes.Number].
	COCO = [...]*Metric{
		MeanAP, MeanAP50,
		registerCOCO(boxes.AP75, "mAP75", "COCO's AP at an IoU of 0.75"),
		registerCOCO(boxes.APSmall, "mAP small", "mAP on objects of up to 32² pixels"),
		registerCOCO(boxes.APMedium, "mAP medium", "mAP on objects of 32² to 96² pixels"),
		registerCOCO(boxes.APLarge, "mAP large", "mAP on objects of 96² pixels or more"),
		registerCOCO(boxes.AR1, "AR1", "the average recall with 1 detection for each image and class"),
		registerCOCO(boxes.AR10, "AR10", "the average recall with 10 detections for each image and class"),
		registerCOCO(boxes.AR100, "AR100", "the recall with 100 detections for each image and class, averaged as mAP is"),
		registerCOCO(boxes.ARSmall, "AR small", "AR100 on small objects"),
		registerCOCO(boxes.ARMedium, "AR medium", "AR100 on medium objects"),
		registerCOCO(boxes.ARLarge, "AR large", "AR100 on large objects"),
	}

	AveragePrecision = register(Metric{
		Key: "average_precision", Name: "Average precision", ShortName: "AP", MeanName: "MAP",
		Kind: KindRanking, Better: Higher, Macro: MeanOfDefined,
		Help:            "the mean of the precision at each positive's rank, and the area under the step curve",
		OfRanking:       (*metrics.Ranking).AveragePrecision,
		RankingInterval: (*metrics.Ranking).AveragePrecisionInterval,
		OfQuery:         retrieval.Query.AveragePrecision,
	})
	NDCG = register(Metric{
		Key: "ndcg", Name: "nDCG", Kind: KindQueries, Better: Higher, Tasks: onlyRetrieval,
		Help:    "the grades of the results, each over log₂(rank + 1), as a share of those of the ideal order",
		OfQuery: retrieval.Query.NDCG,
	})
	ReciprocalRank = register(Metric{
		Key: "reciprocal_rank", Name: "Reciprocal rank", ShortName: "RR", MeanName: "MRR",
		Kind: KindQueries, Better: Higher, Tasks: onlyRetrieval,
		Help:    "1 over the rank of the first relevant item; its mean is MRR",
		OfQuery: retrieval.Query.ReciprocalRank,
	})
	RPrecision = register(Metric{
		Key: "r_precision", Name: "R-precision", ShortName: "R-prec.",
		Kind: KindQueries, Better: Higher, Tasks: onlyRetrieval,
		Help:    "the precision of the first R results, where R items are relevant",
		OfQuery: retrieval.Query.RPrecision,
	})
	Chance = register(Metric{
		Key: "chance", Name: "Chance", Kind: KindReference, Macro: MeanOfDefined,
		Tasks:     classifiers,
		Help:      "the mean AP of a random ranking; near the prevalence when there are many positives",
		OfRanking: (*metrics.Ranking).Chance,
	})
	LowestAP = register(Metric{
		Key: "average_precision_range.0", Name: "Lowest AP", Kind: KindReference, Better: Higher,
		Help:      "the lowest AP that any order within ties gives",
		OfRanking: (*metrics.Ranking).LowestAveragePrecision,
	})
	HighestAP = register(Metric{
		Key: "average_precision_range.1", Name: "Highest AP", Kind: KindReference, Better: Higher,
		Help:      "the highest AP that any order within ties gives",
		OfRanking: (*metrics.Ranking).HighestAveragePrecision,
	})
	ROCAUC = register(Metric{
		Key: "roc_auc", Name: "ROC AUC", ShortName: "AUC", Kind: KindRanking, Better: Higher, Macro: MeanOfDefined,
		Tasks:     classifiers,
		Help:      "the probability that a positive outscores a negative",
		OfRanking: (*metrics.Ranking).ROCAUC,
	})
	Brier = register(Metric{
		Key: "brier", Name: "Brier score", ShortName: "Brier", Kind: KindRanking, Better: Lower,
		Tasks:              classifiers,
		Help:               "the mean squared difference between score and label",
		OfRanking:          (*metrics.Ranking).Brier,
		NeedsProbabilities: true,
	})
	LogLoss = register(Metric{
		Key: "log_loss", Name: "Log loss", Kind: KindRanking, Better: Lower,
		Tasks:              classifiers,
		Help:               "the mean negative log of the probability given to the actual class",
		OfRanking:          func(r *metrics.Ranking) float64 { return r.Calibration().LogLoss },
		NeedsProbabilities: true,
	})
	CalibrationError = register(Metric{
		Key: "calibration_error", Name: "Calibration error", ShortName: "ECE", Kind: KindRanking, Better: Lower,
		Tasks:              classifiers,
		Help:               "the mean gap between the mean score and the positive rate, in bins of equal count",
		OfRanking:          func(r *metrics.Ranking) float64 { return r.Calibration().Error },
		NeedsProbabilities: true,
	})

	TrapezoidArea = register(Metric{
		Key: "areas.trapezoid", Name: "trapezoid", Kind: KindArea, Better: Higher,
		Tasks:     notRetrieval,
		Help:      "the area under straight lines between the points of the precision-recall curve",
		OfRanking: (*metrics.Ranking).TrapezoidArea,
	})
	InterpolatedArea = register(Metric{
		Key: "areas.interpolated", Name: "interpolated", Kind: KindArea, Better: Higher,
		Tasks:     notRetrieval,
		Help:      "the area under the highest precision at each recall or more",
		OfRanking: func(r *metrics.Ranking) float64 { return r.EnvelopeAreas().Interpolated },
	})
	VOC11 = register(Metric{
		Key: "areas.voc11", Name: "VOC11", Kind: KindArea, Better: Higher,
		Tasks:     notRetrieval,
		Help:      "the mean interpolated precision at 11 recalls",
		OfRanking: func(r *metrics.Ranking) float64 { return r.EnvelopeAreas().VOC11 },
	})
	COCO101 = register(Metric{
		Key: "areas.coco101", Name: "COCO101", Kind: KindArea, Better: Higher,
		Tasks:     notRetrieval,
		Help:      "the mean interpolated precision at 101 recalls",
		OfRanking: func(r *metrics.Ranking) float64 { return r.EnvelopeAreas().COCO101 },
	})

	TruePositives = register(Metric{
		Key: "tp", Name: "TP", Kind: KindCount, Better: Higher,
		Help:     "true positives: positives that are flagged, and so found",
		OfCounts: metrics.TP.Of,
	})
	FalsePositives = register(Metric{
		Key: "fp", Name: "FP", Kind: KindCount, Better: Lower,
		Help:     "false positives: negatives that are flagged, and so false alarms",
		OfCounts: metrics.FP.Of,
	})
	FalseNegatives = register(Metric{
		Key: "fn", Name: "FN", Kind: KindCount, Better: Lower,
		Help:     "false negatives: positives that are not flagged, and so missed",
		OfCounts: metrics.FN.Of,
	})
	TrueNegatives = register(Metric{
		Key: "tn", Name: "TN", Kind: KindCount, Better: Higher,
		Tasks:    classifiers,
		Help:     "true negatives: negatives that are not flagged",
		OfCounts: metrics.TN.Of,
	})

	Precision = register(Metric{
		Key: "precision", Name: "Precision", Kind: KindThreshold, Better: Higher, Macro: MeanWithUndefinedAsZero,
		Help:           "the share of flagged rows that are positive",
		OfCounts:       metrics.Confusion.Precision,
		CountsInterval: metrics.Confusion.PrecisionInterval,
		Fraction:       func(c metrics.Confusion) (float64, float64) { return c.TP, c.Flagged() },
	})
	Recall = register(Metric{
		Key: "recall", Name: "Recall", Kind: KindThreshold, Better: Higher, Macro: MeanOfDefined,
		Help:           "the share of positives that are flagged; also called the true positive rate (TPR)",
		OfCounts:       metrics.Confusion.Recall,
		CountsInterval: metrics.Confusion.RecallInterval,
		Fraction:       func(c metrics.Confusion) (float64, float64) { return c.TP, c.Positives() },
	})
	F1 = register(Metric{
		Key: "f1", Name: "F1", Kind: KindThreshold, Better: Higher, Macro: MeanOfDefined,
		Tasks:    notRetrieval,
		Help:     "the harmonic mean of precision and recall; F2 leans to recall, and F0.5 to precision",
		OfCounts: metrics.Confusion.F1,
		Fraction: func(c metrics.Confusion) (float64, float64) { return c.FBetaFraction(1) },
	})
	FalsePositiveRate = register(Metric{
		Key: "fpr", Name: "FPR", Kind: KindThreshold, Better: Lower,
		Tasks:          classifiers,
		Help:           "the false positive rate: the share of negatives that are flagged",
		OfCounts:       metrics.Confusion.FalsePositiveRate,
		CountsInterval: metrics.Confusion.FalsePositiveRateInterval,
		Fraction:       func(c metrics.Confusion) (float64, float64) { return c.FP, c.Negatives() },
	})
	MCC = register(Metric{
		Key: "mcc", Name: "MCC", Kind: KindThreshold, Better: Higher,
		Tasks:    classifiers,
		Help:     "the Matthews correlation between the predicted and the actual classes",
		OfCounts: metrics.Confusion.MCC,
		OfMatrix: (*metrics.Matrix).MCC,
	})
	Accuracy = register(Metric{
		Key: "accuracy", Name: "Accuracy", Kind: KindThreshold, Better: Higher,
		Tasks:    classifiers,
		Help:     "the share of rows that are predicted correctly",
		OfCounts: metrics.Confusion.Accuracy,
		OfMatrix: (*metrics.Matrix).Accuracy,
		Fraction: func(c metrics.Confusion) (float64, float64) { return c.Correct(), c.Total() },
	})
	FlagRate = register(Metric{
		Key: "flag_rate", Name: "Flag rate", Kind: KindThreshold,
		Tasks:          classifiers,
		Help:           "the share of rows that are flagged",
		OfCounts:       metrics.Confusion.FlagRate,
		CountsInterval: metrics.Confusion.FlagRateInterval,
		Fraction:       func(c metrics.Confusion) (float64, float64) { return c.Flagged(), c.Total() },
	})

	WeightedAP = register(Metric{
		Key: "average_precision_weighted", Name: "Weighted AP", Kind: KindOverClasses, Better: Higher,
		Help:     "the mean of the classes' APs, weighted by their numbers of positives",
		OfResult: (*Result).weightedAP,
	})
	MicroAP = register(Metric{
		Key: "average_precision_micro", Name: "Micro AP", Kind: KindOverClasses, Better: Higher,
		Help:     "the AP of all the classes' rows pooled into one ranking",
		OfResult: (*Result).microAP,
	})
	SamplesAP = register(Metric{
		Key: "average_precision_samples", Name: "Samples AP", Kind: KindOverClasses, Better: Higher,
		Help:     "the AP of each row's own ranking of the labels, averaged over the rows that have a positive label",
		OfResult: func(r *Result) float64 { return r.byRow.samplesAP.Value() },
	})
	MicroF1 = register(Metric{
		Key: "f1_micro", Name: "Micro F1", Kind: KindOverClasses, Better: Higher,
		Help:     "the F1 of all the classes' counts added together",
		OfResult: (*Result).microF1,
	})
	Top2Accuracy = register(Metric{
		Key: "top_k_accuracy.2", Name: "Top-2 accuracy", Kind: KindOverClasses, Better: Higher,
		Help:     "the share of rows whose actual class is among their 2 highest scores",
		OfResult: topKAccuracy(2),
	})
	Top3Accuracy = register(Metric{
		Key: "top_k_accuracy.3", Name: "Top-3 accuracy", Kind: KindOverClasses, Better: Higher,
		Help:     "the share of rows whose actual class is among their 3 highest scores",
		OfResult: topKAccuracy(3),
	})
	Top5Accuracy = register(Metric{
		Key: "top_k_accuracy.5", Name: "Top-5 accuracy", Kind: KindOverClasses, Better: Higher,
		Help:     "the share of rows whose actual class is among their 5 highest scores",
		OfResult: topKAccuracy(5),
	})
	MeanGroupAP = register(Metric{
		Key: "mean_group_average_precision", Name: "Mean AP over groups", ShortName: "Mean AP",
		Kind: KindOverGroups, Better: Higher,
		Tasks:    notRetrieval,
		Help:     "the mean of the groups' APs",
		OfResult: (*Result).meanGroupAP,
	})
)

func registerCOCO(number boxes.Number, name, help string) *Metric {
	return register(Metric{
		Key: "coco." + number.Key(), Name: name, Help: help, Kind: KindCOCO, Better: Higher, Tasks: onlyDetection,
	})
}
