// Package crf is a linear-chain conditional random field (Lafferty, McCallum and
// Pereira 2001). A Chain works on scores from any source, a network's too; a
// Tagger gets them from hashed features.
package crf

import (
	"math"
	"slices"
)

// Chain scores sequences of labels. Emissions, wherever they are passed, hold a
// row of Labels scores for each position.
type Chain struct {
	Labels int
	// Transitions has a row for each label with the scores of those that follow
	// it, and a last row for the first position.
	Transitions []float32
}

// NewChain returns a chain with every transition at zero.
func NewChain(labels int) Chain { return Chain{labels, make([]float32, (labels+1)*labels)} }

// Viterbi returns the sequence with the highest score.
func (c Chain) Viterbi(emissions []float32) []int {
	k := c.Labels
	path := make([]int, len(emissions)/k)
	if len(path) == 0 {
		return path
	}
	best, from := slices.Clone(emissions), make([]int, len(emissions))
	for label := range k {
		best[label] += c.Transitions[k*k+label]
	}
	for at := k; at < len(best); at++ {
		before, label, most := best[at/k*k-k:][:k], at%k, float32(math.Inf(-1))
		for previous, score := range before {
			if score += c.Transitions[previous*k+label]; score > most {
				most, from[at] = score, previous
			}
		}
		best[at] += most
	}
	last := best[len(best)-k:]
	path[len(path)-1] = slices.Index(last, slices.Max(last))
	for i := len(path) - 1; i > 0; i-- {
		path[i-1] = from[i*k+path[i]]
	}
	return path
}

// Lattice holds the forward and backward sums of one sequence. The zero value is
// ready to use, and reuses its memory.
type Lattice struct {
	chain     Chain
	emissions []float32
	// Both sums are rescaled at each position, and steps holds the exponentials of
	// the emissions on the same scale, so that no sequence is too long.
	forward, backward, steps []float64
	moves                    []float64 // the exponentials of the transitions
	logPartition             float64
}

// Run does the forward and the backward pass. The lattice keeps both arguments.
func (l *Lattice) Run(c Chain, emissions []float32) {
	k, size := c.Labels, len(emissions)
	l.chain, l.emissions, l.logPartition, l.moves = c, emissions, 0, l.moves[:0]
	for _, score := range c.Transitions {
		l.moves = append(l.moves, math.Exp(float64(score)))
	}
	for _, sums := range []*[]float64{&l.forward, &l.backward, &l.steps} {
		*sums = slices.Grow((*sums)[:0], size)[:size]
	}
	for at := 0; at < size; at += k {
		highest, total := slices.Max(emissions[at:at+k]), 0.0
		for label := range k {
			l.steps[at+label] = math.Exp(float64(emissions[at+label] - highest))
			l.forward[at+label] = l.arriving(at/k, label) * l.steps[at+label]
			total += l.forward[at+label]
		}
		for label := range k {
			l.forward[at+label] /= total
			l.steps[at+label] /= total
		}
		l.logPartition += float64(highest) + math.Log(total)
	}
	for at := size - 1; at >= 0; at-- {
		sum, next := 1.0, at/k*k+k
		if next < size {
			sum = 0
			for label := range k {
				sum += l.moves[at%k*k+label] * l.steps[next+label] * l.backward[next+label]
			}
		}
		l.backward[at] = sum
	}
}

// arriving sums the ways to reach a label at a position, before its emission.
func (l *Lattice) arriving(position, label int) float64 {
	k := l.chain.Labels
	if position == 0 {
		return l.moves[k*k+label]
	}
	sum := 0.0
	for previous, way := range l.forward[(position-1)*k:][:k] {
		sum += way * l.moves[previous*k+label]
	}
	return sum
}

// Probability is the chance that the positions from start on have the labels, of
// which there must be at least one.
func (l *Lattice) Probability(start int, labels ...int) float64 {
	k := l.chain.Labels
	p, last := l.forward[start*k+labels[0]], start+len(labels)-1
	for i := 1; i < len(labels); i++ {
		p *= l.moves[labels[i-1]*k+labels[i]] * l.steps[(start+i)*k+labels[i]]
	}
	return p * l.backward[last*k+labels[len(labels)-1]]
}

// Loss returns the negative log likelihood of the labels, and adds its gradient
// to those of the emissions and of the transitions.
func (l *Lattice) Loss(labels []int, emissionsGrad, transitionsGrad []float32) float64 {
	k, loss := l.chain.Labels, l.logPartition
	previous := k
	for i, right := range labels {
		loss -= float64(l.emissions[i*k+right] + l.chain.Transitions[previous*k+right])
		emissionsGrad[i*k+right]--
		transitionsGrad[previous*k+right]--
		for label := range k {
			chance := float32(l.Probability(i, label))
			emissionsGrad[i*k+label] += chance
			if i == 0 {
				transitionsGrad[k*k+label] += chance
				continue
			}
			for before := range k {
				transitionsGrad[before*k+label] += float32(l.Probability(i-1, before, label))
			}
		}
		previous = right
	}
	return loss
}
