package classify

import (
	"math"
	"math/rand/v2"
	"slices"
)

// permutationLosses returns how much average precision a sample of the table loses
// when each feature in turn is shuffled (Breiman 2001). The log loss would mislead,
// since shuffling makes an overconfident model less so.
func permutationLosses(m *Model, t *Table, random *rand.Rand) []float64 {
	const mostRows = 8000
	sample, step := t.empty(), t.Len()/mostRows+1
	for i := 0; i < t.Len(); i += step {
		sample.Add(t.Row(i), t.Labels[i], t.Weights[i])
	}
	base, order, losses := averagePrecision(m, sample), random.Perm(sample.Len()), make([]float64, t.Width)
	for feature := range losses {
		shuffled := &Table{Matrix{t.Width, slices.Clone(sample.Values)}, sample.Labels, sample.Weights}
		for i, other := range order {
			shuffled.Row(i)[feature] = sample.Row(other)[feature]
		}
		losses[feature] = max(base-averagePrecision(m, shuffled), 0)
	}
	return losses
}

// averagePrecision is not divided by the number of positives.
func averagePrecision(m *Model, t *Table) (sum float64) {
	scores, found := make([]float32, t.Len()), 0.0
	m.LogOdds(scores, t.Matrix)
	for _, taken := range cutoffs(scores, t) {
		if taken[1] > found {
			sum, found = sum+(taken[1]-found)*taken[1]/taken.sum(), taken[1]
		}
	}
	return sum
}

func shares(sizes []float64) []float32 {
	total := math.SmallestNonzeroFloat64
	for _, size := range sizes {
		total += size
	}
	out := make([]float32, len(sizes))
	for i, size := range sizes {
		out[i] = float32(size / total)
	}
	return out
}
