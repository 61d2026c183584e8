package lang

import (
	"strings"
)

// abbreviations keep their full stop and end no sentence, in any language.
const abbreviations = "dr dra mr mrs ms prof profa sr sra st jr mt gen gov sen rep rev lt col sgt capt inc corp co ltd " +
	"vs cf al fig figs eq eqs tab vol pp ca approx resp sec ref refs dott ing sig avv bzw vgl ggf abb nr art pag pág"

// markSentences joins abbreviations to their full stop and marks where each
// sentence of a paragraph opens. It returns the tokens that remain.
func (v *Vocabulary) markSentences(tokens []Token, text string) []Token {
	kept := tokens[:0]
	ended := false
	for i := range tokens {
		token := tokens[i]
		if !token.Is(Sign) {
			if ended && opensSentence(token.Word) {
				token.Place |= OpensSentence
			}
			ended = false
			kept = append(kept, token)
			continue
		}
		if token.Text == "." && len(kept) > 0 && kept[len(kept)-1].End == token.Start && isAbbreviation(kept, tokens[i+1:]) {
			last := &kept[len(kept)-1]
			last.Word, last.End = v.word(text[last.Start:token.End]), token.End
			continue
		}
		if ended && token.Start > kept[len(kept)-1].End && i+1 < len(tokens) && opensSentence(tokens[i+1].Word) {
			token.Place |= OpensSentence // an opening quotation mark or a bullet
			ended = false
		}
		ended = ended || endsSentence(token.Text)
		kept = append(kept, token)
	}
	if len(kept) > 0 {
		kept[0].Place |= OpensSentence | OpensParagraph
	}
	return kept
}

func endsSentence(sign string) bool {
	switch sign {
	case ".", "!", "?", "...", "。", "؟", "।", "•":
		return true
	}
	return false
}

func opensSentence(word *Word) bool {
	return !word.Is(Sign) && (word.Is(AnyCapital|Number) || !isCased(word.Folded))
}

// isAbbreviation reports whether the full stop between the two runs belongs to
// the word before it.
func isAbbreviation(before, after []Token) bool {
	word := before[len(before)-1].Word
	switch {
	case word.Is(Sign | Number | Identifier):
		return false
	case word.Letters == 1:
		return word.Is(Capitalised) && isInitial(before, after)
	case word.Letters > 7:
		return false
	case word.Letters > 2 && word.Folded[len(word.Folded)-2] == '.':
		return !word.Is(HasDigit) // U.S., e.g.
	}
	return word.Letters <= 6 && len(after) > 0 && !word.Is(AllCapitals) && inList(abbreviations, word.Folded)
}

// isInitial tells "E. coli" and "John F. Kennedy" from "vitamin D. Children".
func isInitial(before, after []Token) bool {
	if len(after) == 0 || after[0].Is(Sign|Number) || after[0].Is(Stop) && after[0].Letters > 1 {
		return false
	}
	if !after[0].Is(AnyCapital) || len(before) == 1 {
		return true
	}
	return before[len(before)-2].Is(AnyCapital|Sign|Stop) || after[0].Case == NameCase
}

func sentenceLength(tokens []Token) int {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].At(OpensSentence) {
			return i
		}
	}
	return len(tokens)
}

func isHeading(paragraph []Token) bool {
	const maxHeadingTokens = 30
	last := paragraph[len(paragraph)-1]
	return len(paragraph) <= maxHeadingTokens && (!last.Is(Sign) || !strings.Contains(".。;,!", last.Text))
}

// markCase marks the tokens of a sentence whose capitals carry no information.
func (v *Vocabulary) markCase(sentence []Token, heading bool) {
	passage := v.passageCase(sentence, heading)
	if heading {
		passage |= InHeading
	}
	opening := true
	for i := range sentence {
		token := &sentence[i]
		token.Place |= passage
		if opening {
			token.Place |= CaseForced
		}
		if token.Is(Sign | Number) {
			opening = opening || token.Text == ":" || token.Text == "“" || token.Text == "«" ||
				heading && (token.Text == "-" || token.Text == "–" || token.Text == "—")
		} else {
			opening = false
		}
		if token.Is(AllCapitals) && isShouted(sentence, i) {
			token.Place |= CaseForced | Shouted
		}
	}
}

// isShouted tells an ordinary word in capitals, such as a run-in heading or a
// dateline, from an acronym.
func isShouted(sentence []Token, i int) bool {
	ordinary := func(i int) bool {
		if i < 0 || i >= len(sentence) || !sentence[i].Is(AllCapitals) {
			return false
		}
		word := sentence[i].Word
		return word.Letters >= 5 && (word.Case == LowerCase || word.Case == NameCase) ||
			word.Is(Stop) && word.Usual != Pronoun && word.Letters >= 3
	}
	upper := func(i int) bool { return i >= 0 && i < len(sentence) && sentence[i].Is(AllCapitals) }
	if ordinary(i) {
		return sentence[i].Is(Stop) || sentence[i].Letters >= 7 || upper(i-1) || upper(i+1) || sentence[i].At(OpensParagraph)
	}
	return (ordinary(i-1) || ordinary(i+1)) && sentence[i].Case != UpperCase && sentence[i].Case != UnknownCase
}

// passageCase tells an upper-case or Title Case passage from prose that is
// merely full of names.
func (v *Vocabulary) passageCase(sentence []Token, heading bool) Place {
	var lower, capitalised, upper, shouted int
	for i := range sentence {
		switch word := sentence[i].Word; {
		case word.Is(Sign | Number | MixedCase):
		case word.Is(AllCapitals):
			upper++
			if word.Case == LowerCase || word.Letters > 6 && !word.Is(HasDigit) {
				shouted++
			}
		case word.Is(Capitalised):
			capitalised++
		case !word.Is(Stop):
			lower++
		}
	}
	switch {
	case shouted > 0 && upper > 3*(lower+capitalised):
		return CaseForced | Shouted
	case !v.Language.CapitalNouns && capitalised > 4*lower && (heading || capitalised >= 5):
		return CaseForced | TitleCase
	}
	return 0
}

// markAccountNumbers marks an IBAN that is written in groups of four, some of
// which look like acronyms.
func markAccountNumbers(tokens []Token) {
	isGroup := func(t *Token) bool { return t.Is(AllCapitals|Number) && t.Letters <= 4 }
	for i := 0; i+3 < len(tokens); i++ {
		first := tokens[i].Word
		if first.Shape&(AllCapitals|HasDigit) != AllCapitals|HasDigit || len(first.Text) != 4 || !isDigit(first.Text[2]) {
			continue
		}
		end := i + 1
		for end < len(tokens) && isGroup(&tokens[end]) {
			end++
		}
		if end-i >= 4 {
			for ; i < end; i++ {
				tokens[i].Place |= Private
			}
		}
	}
}
