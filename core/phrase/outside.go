package phrase

import (
	"strings"

	"catchword/core/lang"
)

// This file serves phrases that come from outside the document, as tokens of its vocabulary.

// BagOf returns the bag of a phrase's stems.
func BagOf(words []lang.Token) Bag {
	var bag Bag
	for _, token := range words {
		if !token.Is(lang.Stop|lang.Sign) && bag.size < maxWords {
			bag.add(token.StemID)
		}
	}
	return bag
}

// Count returns how often the document uses the stem of any word.
func (a *Analysis) Count(word *lang.Word) int {
	if int(word.StemID) >= len(a.stems) {
		return 0
	}
	return int(a.Use(word).Count)
}

// Recase returns one of the document's keyphrases without the capitals that it has only as a heading.
func (a *Analysis) Recase(keyphrase string) string {
	var text strings.Builder
	end := int32(0)
	words := a.Vocabulary.Words(keyphrase)
	for i, token := range words {
		named := i > 0 && a.Vocabulary.IsName(words[i-1].Word, token.Word) || i+1 < len(words) && a.Vocabulary.IsName(token.Word, words[i+1].Word)
		text.WriteString(keyphrase[end:token.Start])
		if end = token.End; named && token.Is(lang.Capitalised) || a.keepsCapitals(token.Word) {
			text.WriteString(token.Text)
		} else {
			text.WriteString(a.Vocabulary.Language.Lower(token.Text))
		}
	}
	return text.String()
}

func (a *Analysis) keepsCapitals(word *lang.Word) bool {
	const longestAcronym = 5
	switch {
	case word.Is(lang.AllCapitals):
		return word.Letters <= longestAcronym || word.Is(lang.HasDigit)
	case !word.Is(lang.Capitalised), a.Vocabulary.Language.CapitalNouns:
		return true
	case a.Count(word) > 0 && a.Use(word).Capitalised+a.Use(word).Lower > 0:
		return a.Use(word).Lower == 0 && word.Case != lang.LowerCase
	}
	return word.Case == lang.NameCase
}
