package phrase

import (
	"slices"

	"catchword/core/lang"
)

type nounPhrases struct {
	// marked says that nominal is of this document, and found that the candidates are.
	marked, found bool
	gatherer      Gatherer
	candidates    []Candidate
	nominal       []bool // by token
}

// NounPhrases returns the candidates of most published methods, in the order of
// their first occurrence: the longest runs of nouns and adjectives that have a
// noun for their head. Where a language says "analysis of data" for "data
// analysis", two runs that a preposition joins are one phrase if that repeats.
// An occurrence counts only where the phrase is whole.
func (a *Analysis) NounPhrases() []Candidate {
	n := &a.nouns
	if n.found {
		return n.candidates
	}
	a.Nominals()
	n.gatherer.Reset(a)
	for start, runEnd := 0, 0; start < len(a.Tokens); start++ {
		if !n.nominal[start] {
			continue
		}
		if start >= runEnd {
			runEnd = a.runEnd(start)
		}
		end := a.termEnd(start, runEnd)
		if o := a.trimmed(start, end); o.Len() > 0 {
			o = a.withComplement(o)
			n.gatherer.Add(o)
			end = max(end, int(o.End))
		}
		start = end - 1
	}
	n.found, n.candidates = true, n.gatherer.Candidates()
	if len(n.candidates) == 0 { // as in a bare title that is one long run
		n.candidates = slices.DeleteFunc(slices.Clone(a.Candidates), func(c Candidate) bool { return !a.HasNoun(&c) || !a.StandsAlone(&c) || !a.allNominal(c) })
	}
	return n.candidates
}

func (a *Analysis) allNominal(c Candidate) bool {
	return !slices.Contains(a.nouns.nominal[c.Model.Start:c.Model.End], false)
}

// Nominals says of each token whether it is a noun or an adjective that a phrase may hold.
func (a *Analysis) Nominals() []bool {
	if !a.nouns.marked {
		a.markNominals()
		a.nouns.marked = true
	}
	return a.nouns.nominal
}

func (a *Analysis) markNominals() {
	nominal := slices.Grow(a.nouns.nominal[:0], len(a.Tokens))[:len(a.Tokens)]
	for i := range nominal {
		nominal[i] = a.inNounPhrase(i)
	}
	a.nouns.nominal = nominal
	if a.Vocabulary.Language.Code == "en" {
		a.unmarkVerbs(nominal)
	}
	if !a.Vocabulary.Language.NominalVerbs {
		return
	}
	// Nothing but repetition shows that such a verb is part of a term.
	for i := range a.Candidates {
		if c := &a.Candidates[i]; len(c.Occurrences) > 1 && c.Model.Len() > 1 {
			for _, o := range c.Occurrences {
				for j := o.Start; j < o.End; j++ {
					nominal[j] = a.Roles[j].Is(Inside)
				}
			}
		}
	}
}

func (a *Analysis) runEnd(start int) int {
	end := start + 1
	for end < len(a.Tokens) && a.nouns.nominal[end] && !a.Breaks(end) {
		end++
	}
	return end
}

// termEnd ends a run after the longest phrase at its start that repeats, in a
// language whose verbs look like its nouns, so that the run may be a whole clause.
func (a *Analysis) termEnd(start, end int) int {
	for cut := min(end, start+maxWords); cut > start+1 && a.Vocabulary.Language.NominalVerbs; cut-- {
		if c := a.Find(Key(a.Tokens[start:cut])); c != nil && len(c.Occurrences) > 1 {
			return cut
		}
	}
	return end
}

// Breaks reports whether no phrase goes on from the token before i to token i,
// whatever the two words are.
func (a *Analysis) Breaks(i int) bool {
	return i == 0 || a.Tokens[i].At(lang.OpensSentence) || a.pausesBefore(i) || a.saysOfDefinite(i)
}

// trimmed cuts a run down to a phrase, which may leave nothing.
func (a *Analysis) trimmed(start, end int) Occurrence {
	language := a.Vocabulary.Language
	for start < end && !a.Roles[start].Is(Opens) {
		start++
	}
	for start < end && (!a.Roles[end-1].Is(Closes) || !language.HeadFirst && !canHead(&a.Tokens[end-1], 0) && !language.NominalVerbs && !a.Tokens[end-1].Is(lang.Number)) {
		end--
	}
	nominal := slices.ContainsFunc(a.Tokens[start:end], func(token lang.Token) bool { return canHead(&token, 0) })
	if !nominal || end-start > maxWords || !a.isComplete(start, end-1, true) {
		end = start
	}
	return Occurrence{int32(start), int32(end)}
}

// withComplement extends a phrase over a preposition or a possessive to the next run, if the whole repeats.
func (a *Analysis) withComplement(o Occurrence) Occurrence {
	next := int(o.End)
	if next+1 >= len(a.Tokens) || !a.Roles[next].Is(Links) || a.Tokens[next].Tag == lang.Conjunction {
		return o
	}
	if !a.Vocabulary.Language.HeadFirst && a.Tokens[next].Start != a.Tokens[next-1].End {
		return o
	}
	if next++; a.Roles[next].Is(Article) {
		next++
	}
	if next == len(a.Tokens) || !a.nouns.nominal[next] {
		return o
	}
	whole := Occurrence{o.Start, int32(a.runEnd(next))}
	if c := a.Find(Key(a.Words(whole))); c != nil && (len(c.Occurrences) > 1 || a.IsName(whole)) && c.has(whole) {
		return whole
	}
	return o
}

func (c *Candidate) has(o Occurrence) bool {
	at, _ := slices.BinarySearchFunc(c.Occurrences, o.Start, func(other Occurrence, start int32) int { return int(other.Start - start) })
	return at < len(c.Occurrences) && c.Occurrences[at] == o
}
