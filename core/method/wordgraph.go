package method

import (
	"slices"

	"catchword/core/graph"
	"catchword/core/lang"
	"catchword/core/phrase"
)

// wordGraph has a node for each stem of a noun or an adjective, and links those
// that occur near each other.
type wordGraph struct {
	graph.Graph
	// words has the first spelling of each node, in the order of the text.
	words []*lang.Word
	// nodes has each token's node, or noNode.
	nodes  []int32
	byStem []int32 // one more than each stem's node
}

const noNode = -1

// number makes a node of each stem among the chosen tokens, and leaves no links.
func (g *wordGraph) number(a *phrase.Analysis, chosen []bool) {
	for _, word := range g.words {
		g.byStem[word.StemID] = 0
	}
	g.words, g.nodes = g.words[:0], g.nodes[:0]
	for i := range a.Tokens {
		node := int32(noNode)
		if chosen[i] {
			node = g.nodeFor(a.Tokens[i].Word)
		}
		g.nodes = append(g.nodes, node)
	}
	g.Reset(len(g.words))
}

// numberContent is number for the words of any part of speech that are not stop words.
func (g *wordGraph) numberContent(a *phrase.Analysis) {
	chosen := slices.Clone(a.Nominals())
	for i := range chosen {
		chosen[i] = chosen[i] || a.Tokens[i].IsContent()
	}
	g.number(a, chosen)
}

func (g *wordGraph) nodeFor(word *lang.Word) int32 {
	if missing := int(word.StemID) + 1 - len(g.byStem); missing > 0 {
		g.byStem = append(g.byStem, make([]int32, missing)...)
	}
	if g.byStem[word.StemID] == 0 {
		g.words = append(g.words, word)
		g.byStem[word.StemID] = int32(len(g.words))
	}
	return g.byStem[word.StemID] - 1
}

// build links a document's nouns and adjectives each time that a window of so many tokens holds both.
func (g *wordGraph) build(a *phrase.Analysis, window int) {
	g.number(a, a.Nominals())
	g.linkWithin(g.nodes, window, 1)
}

func (g *wordGraph) linkWithin(nodes []int32, window int, weight float32) {
	for i, node := range nodes {
		if node == noNode {
			continue
		}
		for _, other := range nodes[i+1 : min(i+window, len(nodes))] {
			if other != noNode {
				g.Link(node, other, weight)
			}
		}
	}
}

// linkOutside adds the nouns and adjectives of another text, which the document's vocabulary has read.
func (g *wordGraph) linkOutside(tokens []lang.Token, window int, weight float32) {
	if weight <= 0 {
		return
	}
	nodes := make([]int32, len(tokens))
	for i, token := range tokens {
		if nodes[i] = noNode; token.Tag <= lang.Adjective && token.IsContent() {
			nodes[i] = g.nodeFor(token.Word)
		}
	}
	g.linkWithin(nodes, window, weight)
}

// counts returns how often the document has each node.
func (g *wordGraph) counts() []float32 {
	counts := make([]float32, len(g.words))
	for _, node := range g.nodes {
		if node != noNode {
			counts[node]++
		}
	}
	return counts
}

// size counts a candidate's words that are nodes.
func (g *wordGraph) size(c *phrase.Candidate) (size int) {
	for _, node := range g.nodes[c.Model.Start:c.Model.End] {
		if node != noNode {
			size++
		}
	}
	return size
}

// total adds up the scores of a candidate's words.
func (g *wordGraph) total(c *phrase.Candidate, scores []float32) (total float32) {
	for _, node := range g.nodes[c.Model.Start:c.Model.End] {
		if node != noNode {
			total += scores[node]
		}
	}
	return total
}

// wordRanker is what the methods that score words share.
type wordRanker struct {
	weigher
	wordGraph
	gatherer phrase.Gatherer
}

// rankPhrases runs PageRank, and weighs each phrase by the sum of its words' ranks.
func (r *wordRanker) rankPhrases(phrases []phrase.Candidate, bias []float32) Ranking {
	ranks := r.PageRank(bias)
	return r.weigh(phrases, func(_ int, c *phrase.Candidate) float32 { return r.total(c, ranks) })
}

// rankWords weighs the nouns and adjectives themselves.
func (r *wordRanker) rankWords(a *phrase.Analysis, weight func(node int32) float32) Ranking {
	r.gatherer.Reset(a)
	for i, nominal := range a.Nominals() {
		if nominal && a.Roles[i].Is(phrase.Opens) && (a.Tokens[i].Letters > 1 || a.Vocabulary.Language.Unspaced) {
			r.gatherer.Add(phrase.Occurrence{Start: int32(i), End: int32(i + 1)})
		}
	}
	return r.weigh(r.gatherer.Candidates(), func(_ int, c *phrase.Candidate) float32 { return weight(r.nodes[c.Occurrences[0].Start]) })
}
