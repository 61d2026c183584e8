package phrase

import (
	"slices"
	"strings"

	"catchword/core/lang"
	"catchword/core/read/cue"
)

// strikeLabels takes out the words that number a document's parts, such as
// "Figure 2" and "Lemma 4.1". They are known, in any language, by coming before
// several different numbers.
func (a *Analysis) strikeLabels() {
	const leastNumbers = 3
	var numbers map[int32][]int32 // the stems of those that follow each stem
	for i := range a.Tokens {
		if a.looksLikeLabel(i) {
			if numbers == nil {
				numbers = make(map[int32][]int32)
			}
			label, number := a.Tokens[i].StemID, a.Tokens[i+1].StemID
			if known := numbers[label]; len(known) < leastNumbers && !slices.Contains(known, number) {
				numbers[label] = append(known, number)
			}
		}
	}
	for i := 0; numbers != nil && i < len(a.Tokens); i++ {
		if a.looksLikeLabel(i) && len(numbers[a.Tokens[i].StemID]) == leastNumbers {
			a.Roles[i], a.Roles[i+1], a.Use(a.Tokens[i].Word).Labels = 0, 0, true
		}
	}
}

func (a *Analysis) looksLikeLabel(i int) bool {
	if i+1 == len(a.Tokens) || !a.Tokens[i+1].Is(lang.Number) || a.Tokens[i+1].At(lang.OpensParagraph) || isYear(a.Tokens[i+1].Word) {
		return false
	}
	token := &a.Tokens[i]
	return a.Roles[i].Is(Closes) && !a.Continues(i) && (token.Is(lang.Capitalised) || token.At(lang.Shouted) || a.Vocabulary.Language.Unspaced)
}

// IsApparatus reports whether the candidate is a lone word that serves the text
// and is not its subject: the name of its parts, or a symbol from its formulas.
func (a *Analysis) IsApparatus(c *Candidate) bool {
	token := &a.Tokens[c.Model.Start]
	symbol := token.Letters == 2 && len(token.Text) == 2 && token.Usual == lang.NoTag && !token.Is(lang.AllCapitals|lang.MixedCase|lang.HasDigit)
	inTitle := int(c.Model.Start) < a.TitleTokens
	return c.Model.Len() == 1 && (!inTitle && (symbol || a.Use(token.Word).Labels) || cue.Heading(strings.ToUpper(token.Text)) == cue.Introduction)
}
