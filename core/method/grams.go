package method

import (
	"slices"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/phrase"
)

// grams selects the candidates of the methods that take any short run of words,
// and reuses their memory. They come from the shared candidates, so none holds a
// finite verb, a citation or a private number, as the papers' own n-grams may.
type grams struct{ candidates []phrase.Candidate }

// upTo returns the phrases of at most so many words. With stopWords, they may hold a preposition.
func (g *grams) upTo(a *phrase.Analysis, longest int, stopWords bool) []phrase.Candidate {
	g.candidates = g.candidates[:0]
	for i := range a.Candidates {
		c := &a.Candidates[i]
		words, allowed := lengthOf(a, c, stopWords)
		// A phrase that repeats only within one longer phrase is left to that one.
		inner := len(c.Occurrences) > 1 && int(c.Extended) >= len(c.Occurrences) && words < longest
		if allowed && words <= longest && !inner && a.HasNoun(c) && !a.HasVerb(c) && holdsHead(a, c) {
			g.candidates = append(g.candidates, *c)
		}
	}
	return g.candidates
}

// holdsHead rules out "algorithm using", and what only ever qualifies another word, as "linear Diophantine" does.
func holdsHead(a *phrase.Analysis, c *phrase.Candidate) bool {
	nominals, language := a.Nominals(), a.Vocabulary.Language
	return slices.ContainsFunc(c.Occurrences, func(o phrase.Occurrence) bool {
		edge := int(o.End)
		if language.HeadFirst {
			edge = int(o.Start)
		}
		goesOn := edge < len(nominals) && !a.Breaks(edge) && nominals[edge-1] && nominals[edge]
		return nominals[o.End-1] && (!goesOn || language.NominalVerbs || !a.Vocabulary.Tagged())
	})
}

// lengthOf does not count what only makes a compound: a possessive or, where a
// language says "analysis of data" for "data analysis", the links in a phrase that repeats.
func lengthOf(a *phrase.Analysis, c *phrase.Candidate, stopWords bool) (words int, allowed bool) {
	for i := c.Model.Start; i < c.Model.End; i++ {
		switch token := &a.Tokens[i]; {
		case a.Roles[i].Is(phrase.Inside) || i == c.Model.Start:
			words++
		case token.Tag == lang.Conjunction:
			return 0, false
		case a.Vocabulary.Language.HeadFirst:
			if len(c.Occurrences) == 1 && !a.IsName(c.Model) {
				return 0, false
			}
		case token.Start == a.Tokens[i-1].End && !a.Vocabulary.Language.Unspaced:
		case !stopWords:
			return 0, false
		default:
			words++
		}
	}
	return words, true
}

// idfOf returns the bundled document frequencies of the analysis's language.
func idfOf(a *phrase.Analysis) (feature.IDF, error) {
	quick, err := BundledQuick()
	if err != nil {
		return feature.IDF{}, err
	}
	return quick.Statistics.IDF(a.Vocabulary.Language.Code), nil
}
