package classify

import (
	"context"
	"math"
	"math/rand/v2"
)

// Bag is bagged decision trees (Breiman 1996): the mean of the probabilities of
// trees that are each grown, by information gain, on a resample of the examples.
type Bag struct{ Trees [][]Node }

// Node is a question, or a leaf if Above is 0. Its first child follows it.
type Node struct {
	_       struct{} `cbor:",toarray"`
	Feature uint8
	// Value is a question's threshold, or a leaf's probability.
	Value float32
	// Above is the index of the child for values above the threshold.
	Above int32
}

const (
	baggedTrees = 10
	deepest     = 12
	// In place of pruning, a question must save leastGain bits, and a leaf is drawn
	// towards its parent as if by so many further examples.
	leastGain, parentWeight, leastInLeaf = 8, 20, 5
)

func (b *Bag) logOdds(scores []float32, rows Matrix) {
	for i := range scores {
		row, sum := rows.Row(i), float32(0)
		for _, tree := range b.Trees {
			at := int32(0)
			for node := &tree[0]; node.Above != 0; node = &tree[at] {
				if at++; row[node.Feature] > node.Value {
					at = node.Above
				}
			}
			sum += tree[at].Value
		}
		const margin = 1e-6
		scores[i] = float32(math.Log(float64(sum+margin) / float64(float32(len(b.Trees))-sum+margin)))
	}
}

type sapling struct {
	*Table
	edges []Edges
	bins  []uint8 // of each value of the table
	nodes []Node
}

func fitBag(ctx context.Context, t *Table, random *rand.Rand) (*Bag, error) {
	s := sapling{Table: t, edges: quantiles(t), bins: make([]uint8, len(t.Values))}
	for i, value := range t.Values {
		s.bins[i] = uint8(s.edges[i%t.Width].bin(value))
	}
	bag, drawn, total := new(Bag), make([]int32, t.Len()), t.total()
	for range baggedTrees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var sample tally
		for i := range drawn {
			drawn[i] = random.Int32N(int32(len(drawn)))
			sample[class(t.Labels[drawn[i]])] += float64(t.Weights[drawn[i]])
		}
		s.nodes = nil
		s.grow(drawn, sample, total[1]/total.sum(), 0)
		bag.Trees = append(bag.Trees, s.nodes)
	}
	return bag, nil
}

// grow appends the subtree for the rows, which it reorders.
func (s *sapling) grow(rows []int32, total tally, parent float64, depth int) {
	probability := (total[1] + parentWeight*parent) / (total.sum() + parentWeight)
	at := len(s.nodes)
	s.nodes = append(s.nodes, Node{Value: float32(probability)})
	if depth == deepest || total.sum()*total.entropy() < leastGain {
		return
	}
	feature, best := s.bestQuestion(rows)
	if best.gain < leastGain {
		return
	}
	below := 0
	for i, row := range rows {
		if int(s.bins[int(row)*s.Width+feature]) <= best.bin {
			rows[below], rows[i] = row, rows[below]
			below++
		}
	}
	s.grow(rows[:below], best.below, probability, depth+1)
	s.nodes[at] = Node{Feature: uint8(feature), Value: s.edges[feature][best.bin], Above: int32(len(s.nodes))}
	s.grow(rows[below:], best.above, probability, depth+1)
}

func (s *sapling) bestQuestion(rows []int32) (bestFeature int, best split) {
	histograms := make([][mostBins]tally, s.Width)
	for _, row := range rows {
		label, weight := class(s.Labels[row]), float64(s.Weights[row])
		for feature, bin := range s.bins[int(row)*s.Width:][:s.Width] {
			histograms[feature][bin][label] += weight
		}
	}
	for feature := range histograms {
		if split := bestSplit(histograms[feature][:], leastInLeaf); split.gain > best.gain {
			bestFeature, best = feature, split
		}
	}
	return bestFeature, best
}
