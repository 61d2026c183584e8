package pipeline

import (
	"slices"
	"unicode"

	"catchword/core/lang"
)

// formFeatures describe a phrase's spelling and its parts of speech.
var formFeatures = []Feature{
	{"words", "Its number of words.", 0, each(func(_ *sheet, c *item) float32 { return float32(len(c.words)) })},
	{"characters", "Its number of letters.", 0, each(characters)},
	{"relative-length", "Its letters over the mean of the document's candidates.", 0, func(s *sheet) value {
		var total float32
		for i := range s.items {
			total += characters(s, &s.items[i])
		}
		return func(c *item) float32 { return characters(s, c) * float32(len(s.items)) / total }
	}},
	{"capitals", "Its number of capital letters.", 0, each(func(_ *sheet, c *item) (n float32) {
		for _, token := range c.words {
			n += count([]rune(token.Text), unicode.IsUpper)
		}
		return n
	})},
	{"acronym", "1 if it is an acronym, or the text gives it one.", 0, each(func(_ *sheet, c *item) float32 {
		return flag(c.AcronymKey != 0 || len(c.words) == 1 && c.words[0].Is(lang.AllCapitals) && !c.words[0].At(lang.Shouted))
	})},
	{"proper-noun", "1 if all its words are proper nouns.", 0, each(func(_ *sheet, c *item) float32 {
		return flag(!slices.ContainsFunc(c.words, func(t lang.Token) bool { return t.Tag != lang.ProperNoun }))
	})},
	{"named-entities", "Its number of runs of proper nouns.", 0, each(func(s *sheet, c *item) (n float32) {
		words := s.Words(c.Model)
		for i, token := range words {
			n += flag(token.Tag == lang.ProperNoun && (i == 0 || words[i-1].Tag != lang.ProperNoun))
		}
		return n
	})},
	{"nouns", "Its number of nouns: the noun value.", 0, each(func(_ *sheet, c *item) float32 {
		return count(c.words, isNoun)
	})},
	{"final-adjective", "1 if it ends with an adjective.", 0, each(func(_ *sheet, c *item) float32 {
		return flag(c.words[len(c.words)-1].Tag == lang.Adjective)
	})},
	{"verb", "1 if it holds a verb.", 0, each(func(_ *sheet, c *item) float32 {
		return flag(slices.ContainsFunc(c.words, func(t lang.Token) bool { return t.Tag == lang.Verb }))
	})},
}

func characters(_ *sheet, c *item) (n float32) {
	for _, token := range c.words {
		n += float32(token.Letters)
	}
	return n
}

func isNoun(token lang.Token) bool { return token.Tag.Nominal() }
