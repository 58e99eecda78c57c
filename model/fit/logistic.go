package fit

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"scorelens/metrics/parallel"
)

// The search aims for goodSlope, the steepest slope of the mean loss. Rounding
// in the loss may stop it sooner, which is an error above worstSlope.
const goodSlope, worstSlope = 1e-10, 1e-6

// logistic is the problem of fitting a logistic regression.
//
// Its weights are one vector a class: a coefficient for each feature, then the
// intercept. Of two classes only the second has one, which makes the softmax a
// sigmoid.
type logistic struct {
	train   points
	labels  []int
	classes int

	at, gradient []float64 // the weights last evaluated, and the result
	loss         float64
	isStuck      bool   // the loss is flat, and changes by rounding alone
	failure      string // a panic in the optimiser's goroutine
}

// logisticProbabilities trains on train and gives each query's probability of
// each class.
func logisticProbabilities(ctx context.Context, train points, labels []int, classes int, queries points) (points, error) {
	problem := &logistic{train: train, labels: labels, classes: classes}
	weights, err := problem.solve(ctx)
	if err != nil {
		return points{}, err
	}
	probabilities := newPoints(queries.len(), classes)
	parallel.Spans(queries.len(), rowsPerSpan, func(_, from, to int) {
		for i := from; i < to; i++ {
			problem.logits(probabilities.row(i), weights, queries.row(i))
			softmax(probabilities.row(i))
		}
	})
	return probabilities, nil
}

// firstWeighted is the first class that has weights.
func (l *logistic) firstWeighted() int {
	if l.classes == 2 {
		return 1
	}
	return 0
}

func (l *logistic) solve(ctx context.Context) ([]float64, error) {
	start := make([]float64, (l.classes-l.firstWeighted())*(l.train.width+1))
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(weights []float64) float64 {
			l.evaluate(weights)
			return l.loss
		},
		Grad: func(gradient, weights []float64) {
			l.evaluate(weights)
			copy(gradient, l.gradient)
		},
		Status: func() (optimize.Status, error) {
			if l.isStuck || l.failure != "" {
				return optimize.FunctionConvergence, nil
			}
			return optimize.NotTerminated, ctx.Err()
		},
	}, start, &optimize.Settings{Converger: optimize.NeverTerminate{}, MajorIterations: 20_000}, &optimize.LBFGS{Store: 100, GradStopThreshold: goodSlope})

	switch {
	case l.failure != "":
		panic(l.failure)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case result == nil:
		return nil, fmt.Errorf("logistic regression: %w", err)
	}
	if left := slope(result.Gradient); !(left <= worstSlope) {
		return nil, fmt.Errorf("logistic regression did not converge: it stopped on a slope of %.2g", left)
	}
	return result.X, nil
}

func slope(gradient []float64) float64 { return floats.Norm(gradient, math.Inf(1)) }

// evaluate sets the loss and its gradient: the summed log loss plus half the
// squared coefficients, over the number of rows.
func (l *logistic) evaluate(weights []float64) {
	defer func() {
		if cause := recover(); cause != nil {
			l.failure = fmt.Sprintf("%v\n%s", cause, debug.Stack())
		}
	}()
	if slices.Equal(weights, l.at) {
		return
	}
	rows := l.train.len()
	size := max(rowsPerSpan, rows/64)
	losses := make([]float64, parallel.SpanCount(rows, size))
	gradients := newPoints(len(losses), len(weights))
	parallel.Spans(rows, size, func(span, from, to int) {
		losses[span] = l.addRows(gradients.row(span), weights, from, to)
	})

	loss, gradient := floats.Sum(losses), gradients.row(0)
	for span := 1; span < len(losses); span++ {
		floats.Add(gradient, gradients.row(span))
	}
	for i, weight := range weights {
		if isIntercept := i%(l.train.width+1) == l.train.width; !isIntercept {
			loss += weight * weight / 2
			gradient[i] += weight
		}
	}
	floats.Scale(1/float64(rows), gradient)
	loss /= float64(rows)
	l.isStuck = math.Abs(loss-l.loss) < 1e-15*loss && slope(gradient) < worstSlope/10
	l.at, l.loss, l.gradient = slices.Clone(weights), loss, gradient
}

// addRows returns some rows' log loss, and adds its gradient to gradient.
func (l *logistic) addRows(gradient, weights []float64, from, to int) (loss float64) {
	width := l.train.width
	residuals := make([]float64, l.classes)
	for row := from; row < to; row++ {
		point, truth := l.train.row(row), l.labels[row]
		l.logits(residuals, weights, point)
		trueLogit := residuals[truth]
		loss += softmax(residuals) - trueLogit
		residuals[truth]--
		for i, residual := range residuals[l.firstWeighted():] {
			slopes := gradient[i*(width+1):]
			floats.AddScaled(slopes[:width], residual, point)
			slopes[width] += residual
		}
	}
	return loss
}

func (l *logistic) logits(logits, weights, point []float64) {
	logits[0] = 0
	for class := l.firstWeighted(); class < l.classes; class++ {
		logits[class] = floats.Dot(weights[:len(point)], point) + weights[len(point)]
		weights = weights[len(point)+1:]
	}
}

// softmax turns logits into probabilities and returns the log of the sum of
// their exponentials.
func softmax(logits []float64) float64 {
	highest, sum := slices.Max(logits), 0.0
	for i, logit := range logits {
		logits[i] = 1
		if logit != highest {
			logits[i] = math.Exp(logit - highest)
		}
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
	return highest + math.Log(sum)
}
