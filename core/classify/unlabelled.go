package classify

import "catchword/core/boost"

// relabelled is the second step of positive-unlabelled learning (Elkan and Noto
// 2008; for keyphrases, Sterckx et al. 2016). A first model has learned the chance
// g that an example is labelled. With c the mean of g over the positives, each
// unlabelled example then counts as positive with weight (1-c)/c · g/(1-g), and
// as negative with the rest.
func relabelled(t *Table, first *Model) *Table {
	chances := make([]float32, t.Len())
	first.LogOdds(chances, t.Matrix)
	labelled := 0.0
	for i, logOdds := range chances {
		if chances[i] = boost.Probability(logOdds); t.Labels[i] {
			labelled += float64(chances[i] * t.Weights[i])
		}
	}
	c, out := float32(labelled/t.total()[1]), t.empty()
	for i, g := range chances {
		positive := float32(1)
		if !t.Labels[i] && g < c {
			positive = (1 - c) / c * g / (1 - g)
			out.Add(t.Row(i), false, t.Weights[i]*(1-positive))
		}
		out.Add(t.Row(i), true, t.Weights[i]*positive)
	}
	return out
}
