package classify

import (
	"cmp"
	"context"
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
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	var taken tally
	positives, best := t.total()[1], 0.0
	for rank, i := range order {
		taken[class(labels[i])] += float64(weights[i])
		if f1 := taken[1] / (taken.sum() + positives); f1 > best && (rank+1 == len(order) || scores[order[rank+1]] < scores[i]) {
			best, c.Threshold = f1, c.Probability(scores[i])
		}
	}
	return c, nil
}
