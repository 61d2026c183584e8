package classify

import (
	"math"
	"slices"
)

// Scale prepares a feature for the learners that multiply by it. Counts and
// TF-IDF have long tails, so values past the Unit are drawn in by a logarithm
// before they are standardised.
type Scale struct{ Unit, Mean, Deviation float32 }

func (s Scale) apply(value float32) float32 {
	drawn := math.Copysign(math.Log1p(math.Abs(float64(value/s.Unit))), float64(value))
	return (float32(drawn) - s.Mean) / s.Deviation
}

func fitScales(t *Table) []Scale {
	scales := make([]Scale, t.Width)
	for feature := range scales {
		var sizes []float32
		for i := range t.Len() {
			if value := t.Row(i)[feature]; value != 0 {
				sizes = append(sizes, max(value, -value))
			}
		}
		scale := Scale{Unit: 1, Deviation: 1}
		if slices.Sort(sizes); len(sizes) > 0 {
			scale.Unit = sizes[len(sizes)/2]
		}
		var sum, squares float64
		for i := range t.Len() {
			value := float64(scale.apply(t.Row(i)[feature]))
			sum, squares = sum+value, squares+value*value
		}
		mean := sum / float64(t.Len())
		if scale.Mean = float32(mean); squares/float64(t.Len())-mean*mean > 1e-9 {
			scale.Deviation = float32(math.Sqrt(squares/float64(t.Len()) - mean*mean))
		}
		scales[feature] = scale
	}
	return scales
}

func scaled(scales []Scale, rows Matrix) Matrix {
	out := Matrix{rows.Width, make([]float32, len(rows.Values))}
	for i := range rows.Len() {
		for feature, value := range rows.Row(i) {
			out.Row(i)[feature] = scales[feature].apply(value)
		}
	}
	return out
}
