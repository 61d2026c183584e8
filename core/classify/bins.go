package classify

import (
	"math"
	"slices"

	"catchword/core/boost"
)

// Edges cuts one feature's range into bins. Bin i holds the values above edge
// i-1, up to and with edge i.
type Edges []float32

const mostBins = boost.MaxValue + 1

func (e Edges) bin(value float32) int {
	at, _ := slices.BinarySearch(e, value)
	return at
}

// quantiles cuts each feature into bins that hold about equal shares. Half of the
// edges follow the positives, which are few and crowd at one end of the range.
func quantiles(t *Table) []Edges {
	const mostSampled = 20_000
	all := make([]Edges, t.Width)
	step := t.Len()/mostSampled + 1
	for feature := range all {
		var values [2][]float32
		for i, label := range t.Labels {
			if label || i%step == 0 {
				values[class(label)] = append(values[class(label)], t.Row(i)[feature])
			}
		}
		var edges Edges
		for _, sorted := range values {
			slices.Sort(sorted)
			for part := 0; part < mostBins/2-1 && len(sorted) > 0; part++ {
				edges = append(edges, sorted[part*len(sorted)/(mostBins/2-1)])
			}
		}
		slices.Sort(edges)
		all[feature] = slices.Clip(slices.Compact(edges))
	}
	return all
}

// entropy is in bits, for one example.
func (t tally) entropy() float64 {
	if t[0] <= 0 || t[1] <= 0 {
		return 0
	}
	p := t[1] / t.sum()
	return -p*math.Log2(p) - (1-p)*math.Log2(1-p)
}

// split is a cut after a bin, and the bits that it saves on all the examples.
type split struct {
	bin          int
	below, above tally
	gain         float64
}

// bestSplit returns the cut with the most gain that leaves the least weight on both sides.
func bestSplit(bins []tally, least float64) split {
	var total, below tally
	for _, bin := range bins {
		total = total.plus(bin)
	}
	var best split
	before := total.sum() * total.entropy()
	for i, bin := range bins {
		below = below.plus(bin)
		if above := total.minus(below); bin.sum() > 0 && below.sum() >= least && above.sum() >= least {
			if gain := before - below.sum()*below.entropy() - above.sum()*above.entropy(); gain > best.gain {
				best = split{i, below, above, gain}
			}
		}
	}
	return best
}
