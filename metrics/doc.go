// Package metrics is the arithmetic of ranked scores. It does no I/O and no
// formatting.
//
// [Rank] sorts a [Sample] once into a [Ranking]: the positives' scores and
// the negatives' scores, each from the highest down. Everything else derives
// from those two arrays. A [Cut] is a count into each, so the [Confusion] at
// any threshold is two binary searches. A [Step] is a run of tied positives,
// and AP, ROC AUC, the curves, the best cuts and each row's share of AP are
// walks over the steps.
//
// A row is flagged when its score is at least the threshold. Equal scores
// are one step, so the order of rows never matters. With weights, every
// count is a sum of weights. An undefined figure, such as 0/0, is NaN.
package metrics
