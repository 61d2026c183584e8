package method

import (
	"cmp"
	"slices"

	"catchword/core/graph"
	"catchword/core/phrase"
)

const (
	// topicLikeness is the mean share of stems from which two groups of phrases are one topic.
	topicLikeness = 0.26
	// Two limits keep a book linear. Only so many of the most frequent phrases are
	// clustered, and an occurrence is linked to so many after it, since 1/distance fades.
	mostTopicPhrases, topicReach = 1000, 48
)

// topicGraph is what TopicRank and MultipartiteRank share: the noun phrases,
// clustered into topics by the stems that they have in common.
type topicGraph struct {
	weigher
	graph.Graph
	clusterer graph.Clusterer
	// phrases are in the order of their first occurrence, and topics has the first phrase of each one's topic.
	phrases []phrase.Candidate
	topics  []int32
	bags    []phrase.Bag
	places  []topicPlace
	// closeness has a row for each phrase.
	closeness []float32
}

type topicPlace struct {
	phrase.Occurrence
	phrase int32
}

func (g *topicGraph) cluster(a *phrase.Analysis) {
	g.phrases, g.bags, g.places = mostFrequent(a.NounPhrases(), mostTopicPhrases), g.bags[:0], g.places[:0]
	for i := range g.phrases {
		g.bags = append(g.bags, a.Bag(&g.phrases[i]))
		for _, o := range g.phrases[i].Occurrences {
			g.places = append(g.places, topicPlace{o, int32(i)})
		}
	}
	slices.SortFunc(g.places, func(p, q topicPlace) int { return cmp.Compare(p.Start, q.Start) })
	g.topics = g.clusterer.Cluster(len(g.phrases), topicLikeness, func(i, j int) float32 { return g.bags[i].Jaccard(&g.bags[j]) })
	g.Reset(len(g.phrases))
}

// eachPair visits each two phrases of different topics that occur near each other, with Σ 1/distance.
func (g *topicGraph) eachPair(visit func(first, second int32, closeness float32)) {
	size := int32(len(g.phrases))
	g.closeness = append(g.closeness[:0], make([]float32, size*size)...)
	for i, p := range g.places {
		for _, q := range g.places[i+1 : min(i+1+topicReach, len(g.places))] {
			g.closeness[min(p.phrase, q.phrase)*size+max(p.phrase, q.phrase)] += 1 / float32(q.Start-p.End+1)
		}
	}
	for first := range size {
		for second := first + 1; second < size; second++ {
			if closeness := g.closeness[first*size+second]; closeness > 0 && g.topics[first] != g.topics[second] {
				visit(first, second, closeness)
			}
		}
	}
}

// mostFrequent returns at most so many candidates, in their order. Of equally frequent ones it takes the earlier.
func mostFrequent(candidates []phrase.Candidate, most int) []phrase.Candidate {
	if len(candidates) <= most {
		return candidates
	}
	kept := slices.Clone(candidates)
	slices.SortStableFunc(kept, func(c, d phrase.Candidate) int { return cmp.Compare(len(d.Occurrences), len(c.Occurrences)) })
	slices.SortFunc(kept[:most], func(c, d phrase.Candidate) int { return cmp.Compare(c.Occurrences[0].Start, d.Occurrences[0].Start) })
	return kept[:most]
}
