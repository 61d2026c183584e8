package pipeline

import (
	"slices"

	"catchword/core/lang"
	"catchword/core/phrase"
)

// Wholes knows a document's whole noun phrases, and tells by them which of the
// analysis's generous candidates would read as debris. A scorer with few features cannot.
type Wholes struct {
	a *phrase.Analysis
	// at gives, for each token, the noun phrase that it is in and that occurrence.
	at []whole
}

type whole struct {
	*phrase.Candidate
	phrase.Occurrence
}

// WholesOf finds the whole noun phrases.
func WholesOf(a *phrase.Analysis) *Wholes {
	w, phrases := &Wholes{a, make([]whole, len(a.Tokens))}, a.NounPhrases()
	for i := range phrases {
		for _, o := range phrases[i].Occurrences {
			for token := o.Start; token < o.End; token++ {
				w.at[token] = whole{&phrases[i], o}
			}
		}
	}
	return w
}

// Sound reports whether a candidate is worth offering.
func (w *Wholes) Sound(c *phrase.Candidate) bool {
	nominal := w.a.HasNoun(c) || w.a.Tokens[c.Model.Start].Is(lang.Gerund)
	return c.AcronymKey != 0 || nominal && !w.isPiece(c) && !w.isPadded(c) && anyOf(c, w.isAligned) && !w.a.HasVerb(c)
}

// isTerm reports whether the text itself shows that a phrase is a unit, whatever
// its tags: it has an acronym, or it recurs as a whole noun phrase.
func (w *Wholes) isTerm(c *phrase.Candidate) bool {
	return c.AcronymKey != 0 || anyOf(c, func(o phrase.Occurrence) bool {
		return w.at[o.Start].Occurrence == o && len(w.at[o.Start].Occurrences) > 1
	})
}

// isPiece finds a word that never stands outside one noun phrase, and a longer
// part that never stands outside one that recurs.
func (w *Wholes) isPiece(c *phrase.Candidate) bool {
	outer := w.at[c.Model.Start]
	if outer.Candidate == nil || len(outer.Occurrences) == 1 && c.Model.Len() > 1 {
		return false
	}
	return !slices.ContainsFunc(c.Occurrences, func(o phrase.Occurrence) bool {
		in := w.at[o.Start]
		return in.Candidate != outer.Candidate || o.End > in.End || o == in.Occurrence
	})
}

// isPadded finds a phrase that occurs once, and only adds to a recurring one of several words.
func (w *Wholes) isPadded(c *phrase.Candidate) bool {
	o := c.Model
	return len(c.Occurrences) == 1 && slices.ContainsFunc(w.at[o.Start:o.End], func(in whole) bool {
		return in.Len() > 1 && in.Len() < o.Len() && len(in.Occurrences) > 1
	})
}

// isAligned refuses an occurrence that leaves one noun phrase halfway, or enters one so.
func (w *Wholes) isAligned(o phrase.Occurrence) bool {
	first, last := w.at[o.Start], w.at[o.End-1]
	return first == last || (first.Candidate == nil || first.Start == o.Start) && (last.Candidate == nil || last.End == o.End)
}
