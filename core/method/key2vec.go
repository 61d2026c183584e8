package method

import (
	"context"

	"catchword/core/graph"
	"catchword/core/lang"
	"catchword/core/nn/kernel"
	"catchword/core/phrase"
	"catchword/core/wordvec"
)

// key2Vec runs PageRank on a graph of noun phrases, linked as Wang et al. link
// words, with jumps in proportion to each phrase's cosine with the theme: the sum
// of the phrases in the title or first sentence. The paper trains phrase vectors on
// abstracts; here a phrase is the sum of its words' static vectors.
var key2Vec = registration{
	Name: "key2vec", Family: graphBased, Needs: NeedsTagger,
	Citation: "Mahata et al. 2018",
	Summary:  "PageRank on a graph of phrases, biased towards the meaning of the title.",
	Checks:   reported,
	open:     plainRanker[key2VecRanker],
}

const (
	// key2VecWindow counts phrases.
	key2VecWindow = 5
	// themeSentences is the title alone, as the paper has it for abstracts. More gained nothing on full papers.
	themeSentences = 1
)

type key2VecRanker struct {
	weigher
	graph.Graph
	static wordvec.Static
}

func (r *key2VecRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	phrases := a.NounPhrases()
	vectors := r.static.Phrases(a, phrases)
	counts, starting := make([]float32, len(phrases)), make([]int32, len(a.Tokens))
	for i, c := range phrases {
		counts[i] = float32(len(c.Occurrences))
		for _, o := range c.Occurrences {
			starting[o.Start] = int32(i + 1)
		}
	}
	r.Reset(len(phrases))
	theme, sentences := make([]float32, vectors.Width), 0
	var met []int32
	for i := range a.Tokens {
		if a.Tokens[i].At(lang.OpensSentence) {
			sentences++
		}
		node := starting[i] - 1
		if node == noNode {
			continue
		}
		if sentences <= themeSentences || len(met) == 0 {
			kernel.AddScaled(theme, vectors.At(int(node)), 1)
		}
		for _, before := range met[max(len(met)-key2VecWindow+1, 0):] {
			r.Link(before, node, 1)
		}
		met = append(met, node)
	}
	weighByMeaning(&r.Graph, vectors, counts)
	bias := vectors.Cosines(theme)
	for i := range bias {
		bias[i] = max(bias[i], 0)
	}
	ranks := r.PageRank(bias)
	return r.weigh(phrases, func(i int, _ *phrase.Candidate) float32 { return ranks[i] }), nil
}
