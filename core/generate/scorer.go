package generate

import (
	"math/rand/v2"

	"catchword/core/nn"
)

const comparisonWidth = 128

// A scorer says whether a text bears a phrase out, by the three steps of Parikh et al.'s (2016) model of
// inference: attend, compare, aggregate.
type scorer struct{ attend, compare, aggregate, verdict *nn.Param }

func (n *Network) newScorer(r *rand.Rand) *scorer {
	return &scorer{
		n.newDense("scorer attend", wordWidth, stateWidth, r), n.newDense("scorer compare", 4*stateWidth, comparisonWidth, r),
		n.newDense("scorer aggregate", 3*comparisonWidth, comparisonWidth, r), n.newDense("scorer verdict", comparisonWidth, 1, r),
	}
}

// score gives log odds to each passage's phrases, in order.
func (n *Network) score(g *nn.Graph, r *reading, phrases [][][]*word) *nn.Tensor {
	var words []*word
	var lengths, firsts, lasts []int
	totals := make([]int, len(phrases))
	for owner := range phrases {
		for _, phrase := range phrases[owner] {
			firsts, lasts = append(firsts, len(words)), append(lasts, len(words)+len(phrase)-1)
			words, lengths, totals[owner] = append(words, phrase...), append(lengths, len(phrase)), totals[owner]+len(phrase)
		}
	}
	s, text, passages := n.scorer, r.memories[0], nn.Spans(totals...)
	own, gazes := g.Dense(s.attend, n.embed(g, words)), text.gazes(passages)
	aligned := g.Mix(g.Softmax(g.Match(own, text.states, gazes)), text.states, gazes)
	compared := g.ReLU(g.Dense(s.compare, g.Concat(own, aligned, g.Mul(own, aligned), g.Mul(own, g.Gather(r.starts, nn.Owners(passages))))))
	whole := g.Concat(g.Mean(compared, nn.Lists(nn.Spans(lengths...))), g.Gather(compared, firsts), g.Gather(compared, lasts))
	return g.Dense(s.verdict, g.ReLU(g.Dense(s.aggregate, whole)))
}
