package generate

import (
	"slices"

	"catchword/core/nn"
)

// A prompt is the rows that the decoder is to run on: all the words of known phrases, or one step of a search.
type prompt struct {
	// previous is the word before each row, or nil at the start of a phrase.
	previous []*word
	// phrases and passages divide the rows.
	phrases, passages []nn.Span
	// starts has the state before each phrase.
	starts *nn.Tensor
}

// owner is the number of the passage that the rows belong to.
func (p prompt) owner(rows nn.Span) int {
	return slices.IndexFunc(p.passages, func(passage nn.Span) bool { return passage.End >= rows.End })
}

// spell returns the prompt for each passage's phrases, with a row for each word and one for the end.
func (r *reading) spell(g *nn.Graph, phrases [][][]*word) prompt {
	var p prompt
	var owners []int
	for owner := range phrases {
		first := len(p.previous)
		for _, words := range phrases[owner] {
			start := len(p.previous)
			p.previous = append(append(p.previous, nil), words...)
			p.phrases, owners = append(p.phrases, nn.Span{Start: start, End: len(p.previous)}), append(owners, owner)
		}
		p.passages = append(p.passages, nn.Span{Start: first, End: len(p.previous)})
	}
	p.starts = g.Gather(r.starts, owners)
	return p
}

// A glance is the decoder's states, and how well each place in the text matches them.
type glance struct{ states, matches *nn.Tensor }

// glance feeds the decoder each previous word with the text's states where it stands, so that it can go on
// copying from there (Gu et al. 2016).
func (n *Network) glance(g *nn.Graph, r *reading, p prompt) glance {
	text, places := r.memories[0], make([][]int, len(p.previous))
	for owner, rows := range p.passages {
		for _, row := range rows.Rows() {
			if w := p.previous[row]; w != nil {
				places[row] = text.sequences[owner].places(w, text.spans[owner].Start)
			}
		}
	}
	states := g.Recur(n.decoder, g.Concat(n.embed(g, p.previous), g.Mean(text.states, places)), p.phrases, p.starts)
	return glance{states, g.Match(g.Dense(text.query, states), text.states, text.gazes(p.passages))}
}

// A choice scores each row's next word: the lexicon's columns, then each memory's places.
type choice struct {
	logits *nn.Tensor
	// firsts has the first column of each memory.
	firsts []int
}

// columns lists the ways to give a word in one passage.
func (c choice) columns(r *reading, owner int, w *word) (columns []int) {
	for i, m := range r.memories {
		columns = append(columns, m.sequences[owner].places(w, c.firsts[i])...)
	}
	if w.column != unknownColumn || columns == nil {
		columns = append(columns, w.column)
	}
	return columns
}

func (n *Network) choose(g *nn.Graph, r *reading, p prompt, now glance, past history) choice {
	text, gazes := r.memories[0], r.memories[0].gazes(p.passages)
	// Each of these is a list of terms to add up.
	attention, copying, voices := []*nn.Tensor{now.matches}, []*nn.Tensor{}, []*nn.Tensor{g.Dense(n.voice, now.states)}
	if n.Correlated {
		toAttention, toCopying := n.correlation.cover(g, now, past)
		attention, copying = append(attention, toAttention), append(copying, toCopying)
		voices = append(voices, n.correlation.review(g, now, past))
	}
	if n.Guided {
		importance, hints := g.Match(ones(g, len(p.previous), 1), r.logImportance, gazes), r.memories[1]
		attention, copying = append(attention, importance), append(copying, importance)
		voices = append(voices, hints.hear(g, g.Match(g.Dense(hints.query, now.states), hints.states, hints.gazes(p.passages)), p))
	}
	voice := g.Dropout(g.Tanh(g.Add(append(voices, text.hear(g, g.Add(attention...), p))...)), dropout)

	parts, firsts, both := []*nn.Tensor{g.Dense(n.words, voice)}, []int{n.words.Cols}, g.Concat(now.states, voice)
	for _, m := range r.memories {
		scores := g.Add(append(copying, g.Match(g.Dense(m.copyQuery, both), m.copyKeys, m.gazes(p.passages)))...)
		parts, firsts, copying = append(parts, scores), append(firsts, firsts[len(firsts)-1]+scores.Cols), nil
	}
	next := choice{g.Concat(parts...), firsts}
	if n.Correlated {
		next.logits = g.Add(next.logits, n.correlation.repeat(g, r, p, now, past, next))
	}
	return next
}

// hear is what the states that the decoder attends to add to its voice.
func (r *recollection) hear(g *nn.Graph, matches *nn.Tensor, p prompt) *nn.Tensor {
	return g.Dense(r.voice, g.Mix(g.Softmax(matches), r.states, r.gazes(p.passages)))
}
