package pipeline

import (
	"slices"

	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
)

// Rule names a way to choose candidates. All but NounPhrases choose among the sound
// ones of the shared analysis, so variants are merged and no phrase spans a gap.
type Rule string

// The rules.
const (
	// NounPhrases are the longest runs of nouns and adjectives.
	NounPhrases Rule = "noun-phrases"
	// Nominal phrases are all runs of nouns and adjectives with a noun for their head.
	Nominal Rule = "nouns-and-adjectives"
	// Patterns are phrases whose parts of speech are common among the language's keyphrases.
	Patterns Rule = "patterns"
	// NGrams are all the candidates of the analysis.
	NGrams Rule = "ngrams"
)

// Rules lists the rules.
func Rules() []Rule { return []Rule{NounPhrases, Nominal, Patterns, NGrams} }

func (m *Model) candidates(d *Document) []*phrase.Candidate {
	a, code := d.Analysis, d.Vocabulary.Language.Code
	if d.wholes == nil && m.settings.Candidates != NounPhrases {
		d.wholes = WholesOf(a)
	}
	all, admits := a.Candidates, func(*phrase.Candidate) bool { return true }
	switch m.settings.Candidates {
	case NounPhrases:
		all = a.NounPhrases()
	case Nominal:
		nominal := a.Nominals()
		admits = func(c *phrase.Candidate) bool {
			return d.wholes.isTerm(c) || a.HasNoun(c) && anyOf(c, func(o phrase.Occurrence) bool { return !slices.Contains(nominal[o.Start:o.End], false) })
		}
	case Patterns:
		patterns := m.Patterns[code]
		if patterns == nil {
			patterns = d.Grammar.patternsFor(a.Vocabulary.Language)
		}
		if len(patterns) == 0 { // the grammar was built from too few keyphrases to rule any out
			break
		}
		admits = func(c *phrase.Candidate) bool {
			return anyOf(c, func(o phrase.Occurrence) bool { return slices.Contains(patterns, patternOf(a.Words(o))) }) || d.wholes.isTerm(c)
		}
	}
	chosen := make([]*phrase.Candidate, 0, len(all))
	for i := range all {
		c := &all[i]
		short := m.settings.Longest == 0 || len(contentWords(a, c)) <= m.settings.Longest || c.AcronymKey != 0
		if short && admits(c) && (m.settings.Candidates == NounPhrases || d.wholes.Sound(c)) {
			chosen = append(chosen, c)
		}
	}
	if lemmas := d.Grammar.Lemmas[code]; m.settings.Lemmatise && lemmas != nil {
		return byLemma(a, chosen, lemmas)
	}
	return chosen
}

// anyOf tests a candidate's first occurrences, since a tagger errs on some.
func anyOf(c *phrase.Candidate, test func(phrase.Occurrence) bool) bool {
	const enough = 4
	return slices.ContainsFunc(c.Occurrences[:min(len(c.Occurrences), enough)], test)
}

// contentWords returns a candidate's tokens less the stop words inside it.
func contentWords(a *phrase.Analysis, c *phrase.Candidate) []lang.Token {
	words := a.Words(c.Model)
	isStop := func(token lang.Token) bool { return token.Is(lang.Stop) && !token.Tag.Nominal() }
	if len(words) > 2 && slices.ContainsFunc(words[1:len(words)-1], isStop) {
		inner := slices.DeleteFunc(slices.Clone(words[1:len(words)-1]), isStop)
		return slices.Concat(words[:1], inner, words[len(words)-1:])
	}
	return words
}

// byLemma deals the candidates' occurrences out again, by the lemmas of their words.
func byLemma(a *phrase.Analysis, candidates []*phrase.Candidate, lemmas *lang.Lemmas) []*phrase.Candidate {
	var regrouped []*phrase.Candidate
	groups := make(map[uint64]*phrase.Candidate)
	for _, c := range candidates {
		for _, o := range c.Occurrences {
			key := uint64(0)
			for _, token := range a.Words(o) {
				key = packed.Hash(key, lemmas.Of(token.Word))
			}
			if groups[key] == nil {
				groups[key] = &phrase.Candidate{Key: c.Key, AcronymKey: c.AcronymKey, Model: o, Extended: c.Extended}
				regrouped = append(regrouped, groups[key])
			}
			groups[key].Occurrences = append(groups[key].Occurrences, o)
		}
	}
	for _, c := range regrouped {
		slices.SortFunc(c.Occurrences, byStart)
	}
	return regrouped
}

func byStart(a, b phrase.Occurrence) int { return int(a.Start - b.Start) }
