package classify

import "math"

// Bayes is naive Bayes on features that are discretised by the minimum
// description length rule of Fayyad and Irani (1993), as in Kea.
type Bayes struct {
	Prior float32
	Edges []Edges
	// Evidence is the log likelihood ratio of each bin of each feature.
	Evidence [][]float32
}

func (b *Bayes) logOdds(scores []float32, rows Matrix) {
	for i := range scores {
		scores[i] = b.Prior
		for feature, value := range rows.Row(i) {
			scores[i] += b.Evidence[feature][b.Edges[feature].bin(value)]
		}
	}
}

func fitBayes(t *Table) *Bayes {
	total := t.total()
	b := &Bayes{Prior: float32(math.Log(total[1] / total[0]))}
	for feature, fine := range quantiles(t) {
		var edges Edges
		for _, cut := range cuts(histogram(t, feature, fine), 0) {
			edges = append(edges, fine[cut])
		}
		bins := histogram(t, feature, edges)
		evidence := make([]float32, len(bins))
		for i, bin := range bins { // with Laplace's correction
			evidence[i] = float32(math.Log((bin[1] + 1) / (total[1] + float64(len(bins))) * (total[0] + float64(len(bins))) / (bin[0] + 1)))
		}
		b.Edges, b.Evidence = append(b.Edges, edges), append(b.Evidence, evidence)
	}
	return b
}

func histogram(t *Table, feature int, edges Edges) []tally {
	bins := make([]tally, len(edges)+1)
	for i, label := range t.Labels {
		bins[edges.bin(t.Row(i)[feature])][class(label)] += float64(t.Weights[i])
	}
	return bins
}

// cuts returns, in order, the bins after which a cut saves more bits than it
// takes to describe. The first bin has the given number.
func cuts(bins []tally, first int) []int {
	s := bestSplit(bins, 1)
	whole := s.below.plus(s.above)
	delta := math.Log2(3*3-2) - (2*whole.entropy() - 2*s.below.entropy() - 2*s.above.entropy())
	if s.gain == 0 || s.gain <= math.Log2(whole.sum()-1)+delta {
		return nil
	}
	return append(append(cuts(bins[:s.bin+1], first), first+s.bin), cuts(bins[s.bin+1:], first+s.bin+1)...)
}
