package generate

import (
	"math/rand/v2"

	"catchword/core/nn"
)

// correlation is CorrRNN's two ways of heeding the phrases that were written before (Chen et al. 2018).
type correlation struct{ coverage, repetition, query, voice *nn.Param }

func (n *Network) newCorrelation(r *rand.Rand) *correlation {
	return &correlation{
		n.newDense("coverage", stateWidth, 2, nil), n.newDense("repetition", stateWidth, 1, nil),
		n.newDense("review query", stateWidth, stateWidth, r), n.newDense("review voice", stateWidth, voiceWidth, nil),
	}
}

// history is the decoder's work on earlier phrases. Its gazes say which of those rows precede which of the present ones.
type history struct {
	glance
	words []*word
	gazes []nn.Gaze
}

// historyOf sets each phrase of a prompt after the earlier ones of its passage.
func historyOf(p prompt, all glance) history {
	h := history{glance: all, words: p.previous}
	for _, rows := range p.phrases {
		h.gazes = append(h.gazes, nn.Gaze{Queries: rows, Keys: nn.Span{Start: p.passages[p.owner(rows)].Start, End: rows.Start}})
	}
	return h
}

// cover sums the attention that each place of the text has had, and returns what that adds to the scores for
// attending to it and for copying it. The sum is of attention before this correction, so that training
// can take all steps at once.
func (c *correlation) cover(g *nn.Graph, now glance, past history) (toAttention, toCopying *nn.Tensor) {
	coverage := g.Mix(ones(g, now.states.Rows, past.states.Rows), g.Softmax(past.matches), past.gazes)
	weights := g.Dense(c.coverage, now.states)
	return g.Scale(coverage, g.Columns(weights, 0, 1)), g.Scale(coverage, g.Columns(weights, 1, 1))
}

// repeat is coverage for the words themselves: what it adds to the score of writing or copying one that an
// earlier phrase has. Attention is too diffuse in so small a network to tell which those are.
func (c *correlation) repeat(g *nn.Graph, r *reading, p prompt, now glance, past history, next choice) *nn.Tensor {
	written := g.Input(next.logits.Rows, next.logits.Cols)
	for _, z := range past.gazes {
		owner := p.owner(z.Queries)
		for _, w := range past.words[z.Keys.Start:z.Keys.End] {
			if w == nil || !w.IsContent() {
				continue
			}
			for _, column := range next.columns(r, owner, w) {
				for row := z.Queries.Start; row < z.Queries.End; row++ {
					written.Row(row)[column] = 1
				}
			}
		}
	}
	return g.Scale(written, g.Dense(c.repetition, now.states))
}

// review attends to the states of the earlier phrases.
func (c *correlation) review(g *nn.Graph, now glance, past history) *nn.Tensor {
	attention := g.Softmax(g.Match(g.Dense(c.query, now.states), past.states, past.gazes))
	return g.Dense(c.voice, g.Mix(attention, past.states, past.gazes))
}
