package method

import (
	"context"
	"slices"

	"catchword/core/phrase"
)

// topicRank clusters the noun phrases into topics by average linkage, links two
// topics by Σ 1/distance over their phrases' occurrences, runs PageRank, and takes
// from each topic the phrase that occurs first.
var topicRank = registration{
	Name: "topicrank", Family: graphBased, Needs: NeedsTagger,
	Citation: "Bougouin, Boudin and Daille 2013",
	Summary:  "Groups similar phrases into topics, ranks those, and takes one phrase from each.",
	Checks:   []Check{pke("inspec", 27.7), pke("semeval2010", 15.0)},
	open:     plainRanker[topicRanker],
}

type topicRanker struct{ topicGraph }

func (r *topicRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.cluster(a)
	r.eachPair(func(first, second int32, closeness float32) { r.Link(r.topics[first], r.topics[second], closeness) })
	ranks := r.PageRank(nil)
	ranking := r.weigh(r.phrases, func(i int, _ *phrase.Candidate) float32 {
		if int(r.topics[i]) != i {
			return 0
		}
		return ranks[i]
	})
	ranking.Entries = slices.DeleteFunc(ranking.Entries, func(e Entry) bool { return e.Score == 0 })
	return ranking, nil
}
