package method

import (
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
	g.byStem = append(g.byStem, make([]int32, max(a.Vocabulary.Stems()-len(g.byStem), 0))...)
	for i := range a.Tokens {
		node := int32(noNode)
		if word := a.Tokens[i].Word; chosen[i] {
			if g.byStem[word.StemID] == 0 {
				g.words = append(g.words, word)
				g.byStem[word.StemID] = int32(len(g.words))
			}
			node = g.byStem[word.StemID] - 1
		}
		g.nodes = append(g.nodes, node)
	}
	g.Reset(len(g.words))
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

// node returns the node of a word of the document's vocabulary, or noNode.
func (g *wordGraph) node(word *lang.Word) int32 {
	if int(word.StemID) >= len(g.byStem) {
		return noNode
	}
	return g.byStem[word.StemID] - 1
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
