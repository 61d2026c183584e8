package pipeline

import (
	"slices"

	"catchword/core/phrase"
	"catchword/core/read"
)

// earlyTokens is CeKE's bound on the first position.
const earlyTokens = 20

// positionFeatures say where a phrase occurs.
var positionFeatures = []Feature{
	{"first-occurrence", "The share of the tokens before its first occurrence.", 0, each(func(s *sheet, c *item) float32 { return s.share(c.first()) })},
	{"last-occurrence", "The share of the tokens before its last occurrence.", 0, each(func(s *sheet, c *item) float32 { return s.share(c.last()) })},
	{"spread", "The share of the tokens between the two.", 0, each(func(s *sheet, c *item) float32 { return s.share(c.last() - c.first()) })},
	{"first-position", "The number of tokens before its first occurrence.", 0, each(func(_ *sheet, c *item) float32 { return float32(c.first()) })},
	{"early", "1 if it first occurs within 20 tokens.", 0, each(func(_ *sheet, c *item) float32 { return flag(c.first() < earlyTokens) })},
	{"first-word-occurrence", "The share of the tokens before any of its stems occurs.", 0, each(func(s *sheet, c *item) float32 {
		first := c.first()
		for _, token := range c.words {
			first = min(first, s.Use(token.Word).First)
		}
		return s.share(first)
	})},
	{"first-sentence", "The number of sentences before its first occurrence.", 0, each(func(s *sheet, c *item) float32 {
		return float32(s.laidOut().sentenceOf[c.first()])
	})},
	{"height", "The share of the sentences before its first occurrence.", 0, each(height)},
	{"earliness", "1 less the height, so that an early phrase has more.", 0, each(func(s *sheet, c *item) float32 { return 1 - height(s, c) })},
	{"depth", "The share of the sentences before its last occurrence.", 0, each(depth)},
	{"lifespan", "The depth less the height.", 0, each(func(s *sheet, c *item) float32 { return depth(s, c) - height(s, c) })},
	{"mean-position", "The mean of its relative positions: their one mean.", 0, each(func(s *sheet, c *item) float32 { return s.meanOf(c.places) })},
	{"early-mean", "The first of the two means that best fit its positions.", 0, each(func(s *sheet, c *item) float32 {
		return s.meanOf(c.places[:max(twoMeans(c.places), 1)])
	})},
	{"late-mean", "The second of them.", 0, each(func(s *sheet, c *item) float32 { return s.meanOf(c.places[twoMeans(c.places):]) })},
	{"in-title", "1 if it is in the title.", 0, presence(inTitle)},
	{"in-abstract", "1 if it is in the abstract.", 0, presence(inAbstract)},
	{"in-introduction", "1 if it is in the introduction.", 0, presence(inIntroduction)},
	{"in-heading", "1 if it is in a section's title.", 0, presence(inHeading)},
	{"in-conclusion", "1 if it is in the conclusions.", 0, presence(inConclusion)},
	{"in-references", "1 if it is in the list of references.", 0, func(s *sheet) value {
		var references []string
		for _, section := range s.Doc.Sections {
			if section.Kind == read.References {
				references = append(references, s.Doc.Text[section.Start:section.End])
			}
		}
		return present(s.countIn(references))
	}},
	{"section-weight", "4 for the title, 2 for the abstract, and 1 each for the introduction, a heading and the conclusions.", 0, each(func(s *sheet, c *item) float32 {
		in := func(where place) float32 { return min(s.frequencyIn(where, c), 1) }
		return 4*in(inTitle) + 2*in(inAbstract) + in(inIntroduction) + in(inHeading) + in(inConclusion)
	})},
	{"section-frequency", "Its occurrences in those five places.", 0, each(func(s *sheet, c *item) float32 { return s.frequencyIn(^place(0), c) })},
	{"sections", "The number of sections that it occurs in.", 0, each(func(s *sheet, c *item) float32 {
		return float32(len(distinct(c, s.laidOut().sectionOf)))
	})},
	{"co-occurrence", "The mean number of sections that it shares with each other candidate.", 0, coOccurrence},
}

func (s *sheet) share(tokens int32) float32 { return float32(tokens) / float32(len(s.Tokens)) }

func (s *sheet) sentences() float32 { return float32(len(s.laidOut().sentenceStarts) - 1) }

func height(s *sheet, c *item) float32 {
	return float32(s.laidOut().sentenceOf[c.first()]) / s.sentences()
}

func depth(s *sheet, c *item) float32 {
	return float32(s.laidOut().sentenceOf[c.last()]) / s.sentences()
}

func sumOfStarts(places []phrase.Occurrence) (sum float64) {
	for _, o := range places {
		sum += float64(o.Start)
	}
	return sum
}

func (s *sheet) meanOf(places []phrase.Occurrence) float32 {
	return float32(sumOfStarts(places) / float64(len(places)) / float64(len(s.Tokens)))
}

// twoMeans returns where to cut the places so that they are nearest the means of their parts.
func twoMeans(places []phrase.Occurrence) (cut int) {
	var before, best float64
	total := sumOfStarts(places)
	for i := 1; i < len(places); i++ {
		before += float64(places[i-1].Start)
		if fit := before*before/float64(i) + (total-before)*(total-before)/float64(len(places)-i); fit > best {
			cut, best = i, fit
		}
	}
	return cut
}

func (s *sheet) frequencyIn(where place, c *item) float32 {
	places := s.laidOut().placeOf
	return count(c.places, func(o phrase.Occurrence) bool { return places[o.Start]&where != 0 })
}

func presence(where place) func(*sheet) value {
	return each(func(s *sheet, c *item) float32 { return min(s.frequencyIn(where, c), 1) })
}

// distinct lists the sentences or the sections that an item occurs in.
func distinct(c *item, partOf []int32) []int32 {
	parts := make([]int32, len(c.places))
	for i, o := range c.places {
		parts[i] = partOf[o.Start]
	}
	return slices.Compact(parts)
}

func coOccurrence(s *sheet) value {
	l := s.laidOut()
	inSection := make([]float32, len(l.sectionStarts))
	for i := range s.items {
		for _, section := range distinct(&s.items[i], l.sectionOf) {
			inSection[section]++
		}
	}
	return func(c *item) (shared float32) {
		for _, section := range distinct(c, l.sectionOf) {
			shared += inSection[section] - 1
		}
		return shared / float32(max(len(s.items)-1, 1))
	}
}
