package method

import (
	"context"
	"math"

	"catchword/core/phrase"
)

// multipartiteRank keeps TopicRank's topics, but its nodes are the phrases, linked
// only across topics. The first phrase j of each topic is promoted on every arc into it:
//
//	w(i,j) += α · exp(1/position(j)) · Σ w(k,i), over the topic's other phrases k
var multipartiteRank = registration{
	Name: "multipartiterank", Family: graphBased, Needs: NeedsTagger,
	Citation: "Boudin 2018",
	Summary:  "Ranks phrases by their links to other topics, favouring each topic's first.",
	Checks:   []Check{pke("inspec", 28.9), pke("semeval2010", 16.5)},
	open:     plainRanker[multipartiteRanker],
}

const multipartiteAlpha = 1.1

type multipartiteRanker struct{ topicGraph }

func (r *multipartiteRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.cluster(a)
	promotions := make([]float32, len(r.phrases))
	for j := range promotions {
		promotions[j] = multipartiteAlpha * float32(math.Exp(1/float64(1+r.phrases[j].Occurrences[0].Start)))
	}
	promote := func(i, k int32, closeness float32) {
		if j := r.topics[k]; j != k {
			r.Point(i, j, promotions[j]*closeness)
		}
	}
	r.eachPair(func(first, second int32, closeness float32) {
		r.Link(first, second, closeness)
		promote(first, second, closeness)
		promote(second, first, closeness)
	})
	ranks := r.PageRank(nil)
	return r.weigh(r.phrases, func(i int, _ *phrase.Candidate) float32 { return ranks[i] }), nil
}
