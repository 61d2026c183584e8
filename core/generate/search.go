package generate

import (
	"cmp"
	"slices"

	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

// leastChance is that of a beginning which is still worth going on with.
const leastChance = 2e-5

// A hypothesis is the beginning of a phrase.
type hypothesis struct {
	words  []*word
	chance float32
	// parent is the row of the last step that has its state.
	parent int
}

// A search writes phrases for one passage.
type search struct {
	*Writer
	vocabulary *lang.Vocabulary
	reading    *reading
}

// run is a beam search for the phrase that follows the earlier ones. It returns all that it finished, the best first.
func (s search) run(earlier [][]*word, width int) []Phrase {
	g, r := &s.searching, s.reading
	g.Reset()
	written := r.spell(g, [][][]*word{earlier})
	past := s.glance(g, r, written)
	var found Tally
	beam, states := []hypothesis{{chance: 1}}, r.starts
	for length := 0; length <= mostWords && len(beam) > 0; length++ {
		rows := nn.Span{End: len(beam)}
		p, parents := prompt{phrases: nn.Spans(slices.Repeat([]int{1}, len(beam))...), passages: []nn.Span{rows}}, make([]int, len(beam))
		for i, h := range beam {
			p.previous, parents[i] = append(p.previous, h.last()), h.parent
		}
		p.starts = g.Gather(states, parents)
		now := s.glance(g, r, p)
		c := s.choose(g, r, p, now, history{past, written.previous, []nn.Gaze{{Queries: rows, Keys: nn.Span{End: past.states.Rows}}}})
		var longer []hypothesis
		for row, h := range beam {
			chances := s.chances(c, row)
			if h.isWhole() {
				found.add(Phrase{Key: keyOf(h.words), Score: h.chance * chances[endColumn], words: h.words})
			}
			longer = s.extend(longer, h, row, c, chances)
		}
		slices.SortStableFunc(longer, func(a, b hypothesis) int { return cmp.Compare(b.chance, a.chance) })
		beam, states = longer[:min(len(longer), width)], now.states
	}
	return found.Best()
}

func (h hypothesis) last() *word {
	if len(h.words) == 0 {
		return nil
	}
	return h.words[len(h.words)-1]
}

func (h hypothesis) isWhole() bool {
	return len(h.words) > 0 && !h.last().IsGrammatical() && !h.last().Is(lang.Sign) &&
		slices.ContainsFunc(h.words, func(w *word) bool { return !w.Is(lang.Stop|lang.Number) || w.Is(lang.AllCapitals) })
}

// chances turns a row of logits into probabilities, in place.
func (s search) chances(c choice, row int) []float32 {
	chances := c.logits.Row(row)
	if s.vocabulary.Language.Code != Language {
		kernel.Affine(chances[unknownColumn:c.firsts[0]], chances[unknownColumn:], 0, nn.Unmatched)
	}
	kernel.Softmax(chances, 1)
	return chances
}

// extend appends the likely ways to go on from a hypothesis. A word's chance is that of writing it plus
// that of copying it from any place.
func (s search) extend(longer []hypothesis, h hypothesis, row int, c choice, chances []float32) []hypothesis {
	offer := func(w *word, chance float32) {
		unfit := w.Is(lang.Identifier) || len(h.words) == 0 && (w.IsGrammatical() || w.Is(lang.Sign))
		if !unfit && !slices.ContainsFunc(h.words, func(other *word) bool { return other.form == w.form && !w.Is(lang.Stop) }) {
			longer = append(longer, hypothesis{append(slices.Clip(h.words), w), h.chance * chance, row})
		}
	}
	least := leastChance / h.chance
	var copied []*word
	sums := map[string]float32{}
	for i, m := range s.reading.memories {
		for place, w := range m.sequences[0].words {
			chance := chances[c.firsts[i]+place]
			if w.column != unknownColumn {
				chance, chances[w.column] = chance+chances[w.column], 0
			}
			if chance > least/8 {
				if sums[w.Folded] == 0 {
					copied = append(copied, w)
				}
				sums[w.Folded] += chance
			}
		}
	}
	for _, w := range copied {
		offer(w, sums[w.Folded])
	}
	for i, chance := range chances[firstWordColumn:c.firsts[0]] {
		if chance <= least {
			continue
		}
		if tokens := s.vocabulary.Words(s.Network.lexicon.spellings[i]); len(tokens) == 1 {
			offer(s.word(s.vocabulary, tokens[0].Word), chance)
		}
	}
	return longer
}
