package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"catchword/core/lang"
)

// Grammar is what pipelines know of languages beyond the shared analysis. Its
// fields are exported for encoding, and both go by a language's code.
type Grammar struct {
	Patterns map[string][]Pattern
	Lemmas   map[string]*lang.Lemmas
}

// Pattern is a sequence of parts of speech, in which all kinds of noun are one.
type Pattern uint64

const bitsPerTag = 5

func patternOf(words []lang.Token) (p Pattern) {
	for i := range words {
		tag := words[i].Tag
		if tag.Nominal() {
			tag = lang.Noun
		}
		p = p<<bitsPerTag | Pattern(tag+1)
	}
	return p
}

func (p Pattern) String() string {
	var tags []string
	for ; p != 0; p >>= bitsPerTag {
		tags = append(tags, lang.Tag(p%(1<<bitsPerTag)-1).String())
	}
	slices.Reverse(tags)
	return strings.Join(tags, " ")
}

// patternsFor lends a language with no keyphrases the patterns of those that
// build noun phrases in the same direction.
func (g *Grammar) patternsFor(language *lang.Language) []Pattern {
	if own := g.Patterns[language.Code]; own != nil {
		return own
	}
	var lent []Pattern
	for code, patterns := range g.Patterns {
		if lang.Lookup(code).HeadFirst == language.HeadFirst {
			lent = append(lent, patterns...)
		}
	}
	return lent
}

// commonPatterns returns the most frequent patterns of a language's keyphrases,
// or none if there are too few to tell. In place of the thesis's pruning by hand,
// it stops once nearly all of them are covered.
func commonPatterns(counts map[Pattern]int) []Pattern {
	const leastKeyphrases, coverage = 300, 0.92
	patterns, total := slices.Sorted(maps.Keys(counts)), 0
	for _, count := range counts {
		total += count
	}
	if total < leastKeyphrases {
		return nil
	}
	slices.SortStableFunc(patterns, func(a, b Pattern) int { return cmp.Compare(counts[b], counts[a]) })
	kept := 0
	for covered := 0; float64(covered) < coverage*float64(total); kept++ {
		covered += counts[patterns[kept]]
	}
	return patterns[:kept]
}
