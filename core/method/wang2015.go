package method

import (
	"context"
	"math"

	"catchword/core/graph"
	"catchword/core/phrase"
	"catchword/core/wordvec"
)

// wang2015 links words that co-occur by semantic × cooccur, where
//
//	semantic = 1 / (1 − cosine)    cooccur = PMI
//
// and jumps to each word in proportion to its frequency. The vectors are the
// bundled encoder's static ones. A noun phrase gets the sum of its words' ranks.
var wang2015 = registration{
	Name: "wang2015", Family: graphBased, Needs: NeedsTagger,
	Citation: "Wang, Liu and McDonald 2015",
	Summary:  "PageRank on a graph of words, weighted by their meanings as well as their nearness.",
	Checks:   reported,
	open:     plainRanker[wangRanker],
}

type wangRanker struct {
	wordRanker
	static wordvec.Static
}

func (r *wangRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.build(a, wideWindow)
	counts := r.counts()
	weighByMeaning(&r.Graph, r.static.Words(r.words), counts)
	return r.rankPhrases(a.NounPhrases(), counts), nil
}

// weighByMeaning turns counts of co-occurrences into PMI / (1 − cosine). PMI is
// log₂(1 + p(i,j) / (p(i)·p(j))), smoothed so that no weight is negative.
func weighByMeaning(g *graph.Graph, vectors wordvec.Vectors, counts []float32) {
	const leastDistance = 0.05
	var total float32
	for _, count := range counts {
		total += count
	}
	g.Reweigh(func(i, j int32, together float32) float32 {
		pmi := float32(math.Log2(1 + float64(together*total/(counts[i]*counts[j]))))
		return pmi / max(1-vectors.Cosine(int(i), int(j)), leastDistance)
	})
}
