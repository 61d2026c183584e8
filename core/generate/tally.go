package generate

import (
	"cmp"
	"slices"
)

// A Phrase is one that a network gives.
type Phrase struct {
	// Key is as phrase.Key makes it.
	Key   uint64
	Score float32
	words []*word
}

// A Tally adds up the scores of phrases with one key, and keeps the words of the best. The zero value is ready to use.
type Tally struct {
	phrases []Phrase
	highest []float32
	at      map[uint64]int
}

// Add counts phrases, with their scores times a factor.
func (t *Tally) Add(phrases []Phrase, factor float32) {
	for _, p := range phrases {
		p.Score *= factor
		t.add(p)
	}
}

func (t *Tally) add(p Phrase) {
	i, met := t.at[p.Key]
	if !met {
		if t.at == nil {
			t.at = map[uint64]int{}
		}
		t.at[p.Key], t.phrases, t.highest = len(t.phrases), append(t.phrases, p), append(t.highest, p.Score)
		return
	}
	if t.phrases[i].Score += p.Score; p.Score > t.highest[i] {
		t.phrases[i].words, t.highest[i] = p.words, p.Score
	}
}

// Best returns the phrases, the best first.
func (t *Tally) Best() []Phrase {
	return slices.SortedStableFunc(slices.Values(t.phrases), func(a, b Phrase) int { return cmp.Compare(b.Score, a.Score) })
}
