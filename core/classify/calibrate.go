package classify

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"catchword/core/boost"
)

// Calibration turns scores into probabilities (Platt 1999).
type Calibration struct {
	// Slope is positive, so that the scores keep their order.
	Slope, Intercept float32
	// Threshold is the least probability at which to say yes for the best F1.
	Threshold float32
}

// Probability returns the calibrated probability.
func (c Calibration) Probability(score float32) float32 {
	return boost.Probability(c.Slope*score + c.Intercept)
}

// Calibrate fits a calibration to scored examples.
func Calibrate(ctx context.Context, scores []float32, labels []bool, weights []float32) (Calibration, error) {
	const leastSlope = 0.01
	t := &Table{Matrix{1, scores}, labels, weights}
	l, err := regress(ctx, t)
	if err != nil {
		return Calibration{}, err
	}
	c := Calibration{Slope: max(l.Weights[0], leastSlope), Intercept: l.Bias}
	positives, best := t.total()[1], 0.0
	for score, taken := range cutoffs(scores, t) {
		if f1 := taken[1] / (taken.sum() + positives); f1 > best {
			best, c.Threshold = f1, c.Probability(score)
		}
	}
	return c, nil
}

// cutoffs yields each different score from the highest, with the examples that reach it.
func cutoffs(scores []float32, t *Table) iter.Seq2[float32, tally] {
	return func(yield func(float32, tally) bool) {
		order := make([]int, len(scores))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
		var taken tally
		for rank, i := range order {
			taken[class(t.Labels[i])] += float64(t.Weights[i])
			if (rank+1 == len(order) || scores[order[rank+1]] < scores[i]) && !yield(scores[i], taken) {
				return
			}
		}
	}
}
