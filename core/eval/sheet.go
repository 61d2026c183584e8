package eval

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// resamples is how many times the documents are drawn again for an interval.
const resamples = 1000

// Sheet has a row for each document.
type Sheet []Row

// Estimate is a figure with its 95% interval. All three are NaN where a measure applies to no document.
type Estimate struct{ Value, Low, High float64 }

// Value returns the figure of the measure with the place in Measures, or NaN.
func (s Sheet) Value(measure int) float64 {
	var sum ratio
	for _, row := range s {
		sum.part, sum.whole = sum.part+row[measure].part, sum.whole+row[measure].whole
	}
	return sum.value(measure)
}

// The conversion keeps arm64 from fusing the product with a later subtraction, which would leave equal figures a gain.
func (r ratio) value(measure int) float64 {
	return float64(r.part * (measures[measure].Unit / r.whole))
}

// Estimates returns every measure's figure with its percentile bootstrap interval
// (Efron 1979). The same rows always give the same intervals.
func (s Sheet) Estimates() []Estimate {
	drawn := s.resample()
	estimates := make([]Estimate, len(measures))
	for m := range estimates {
		estimates[m] = estimate(s.Value(m), drawn[m])
	}
	return estimates
}

// Gains returns how far each figure is above that of another sheet on the same
// documents. The intervals are paired, so one that leaves out 0 shows a real difference.
func (s Sheet) Gains(over Sheet) []Estimate {
	ours, theirs := s.resample(), over.resample()
	gains := make([]Estimate, len(measures))
	for m := range gains {
		for i := range ours[m] {
			ours[m][i] -= theirs[m][i]
		}
		gains[m] = estimate(s.Value(m)-over.Value(m), ours[m])
	}
	return gains
}

// resample returns each measure's figures. Sheets of one length draw the same documents.
func (s Sheet) resample() [][]float64 {
	random, drawn, sums := rand.New(rand.NewPCG(1, 2)), make([][]float64, len(measures)), make(Row, len(measures))
	for range resamples {
		clear(sums)
		for range s {
			for m, r := range s[random.IntN(len(s))] {
				sums[m].part, sums[m].whole = sums[m].part+r.part, sums[m].whole+r.whole
			}
		}
		for m, sum := range sums {
			drawn[m] = append(drawn[m], sum.value(m))
		}
	}
	return drawn
}

func estimate(value float64, drawn []float64) Estimate {
	if drawn = slices.DeleteFunc(drawn, math.IsNaN); len(drawn) == 0 {
		return Estimate{value, value, value}
	}
	slices.Sort(drawn)
	return Estimate{value, stat.Quantile(0.025, stat.Empirical, drawn, nil), stat.Quantile(0.975, stat.Empirical, drawn, nil)}
}
