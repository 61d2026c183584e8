package classify

import (
	"math"
	"math/rand/v2"
	"slices"
)

// permutationLosses returns how much the log loss on a sample of the table rises
// when each feature in turn is shuffled (Breiman 2001).
func permutationLosses(m *Model, t *Table, random *rand.Rand) []float64 {
	const mostValues = 100_000
	sample, step := t.empty(), len(t.Values)/mostValues+1
	for i := 0; i < t.Len(); i += step {
		sample.Add(t.Row(i), t.Labels[i], t.Weights[i])
	}
	base, order, losses := logLoss(m, sample), random.Perm(sample.Len()), make([]float64, t.Width)
	for feature := range losses {
		shuffled := &Table{Matrix{t.Width, slices.Clone(sample.Values)}, sample.Labels, sample.Weights}
		for i, other := range order {
			shuffled.Row(i)[feature] = sample.Row(other)[feature]
		}
		losses[feature] = max(logLoss(m, shuffled)-base, 0)
	}
	return losses
}

func logLoss(m *Model, t *Table) float64 {
	scores, loss := make([]float32, t.Len()), 0.0
	m.LogOdds(scores, t.Matrix)
	for i, score := range scores {
		z := float64(score)
		loss += float64(t.Weights[i]) * (max(z, 0) - z*float64(class(t.Labels[i])) + math.Log1p(math.Exp(-math.Abs(z))))
	}
	return loss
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
