package phrase

import (
	"catchword/core/lang"
)

// strikeCitations takes the authors of cited works out of every phrase: "(Kim
// and Baldwin, 2010)", "Kim et al. [4]", "Kim (2010)". A name that the text also
// uses otherwise keeps those occurrences.
func (a *Analysis) strikeCitations() {
	bracketed := false
	for i := range a.Tokens {
		token := &a.Tokens[i]
		switch {
		case token.At(lang.OpensParagraph) || a.isSign(i, ")]"):
			bracketed = false
		case a.isSign(i, "(["):
			bracketed = true
		case token.Folded == "al." || token.Folded == "al" || token.Folded == "coll":
			if a.Tokens[i-1].Folded == "et" {
				a.Roles[i-1], a.Roles[i] = 0, 0
				a.strikeAuthors(i-2, 1)
				a.strikeDeed(i + 1)
			}
		case bracketed && isYear(token.Word):
			a.strikeBeforeYear(i)
		}
	}
}

// strikeDeed takes out what cited authors did, which looks like an adjective
// after the bracket of "et al. [4] measured".
func (a *Analysis) strikeDeed(i int) {
	for i < len(a.Tokens) && (a.isSign(i, "([,)]") || a.Tokens[i].Is(lang.Number)) {
		i++
	}
	if i < len(a.Tokens) && a.Tokens[i].Is(lang.Participle) && !a.Tokens[i].Is(lang.AnyCapital) && !a.isSign(i-1, ",") {
		a.Roles[i] = 0
	}
}

func isYear(word *lang.Word) bool {
	text := word.Text
	return word.Is(lang.HasDigit) && (len(text) == 4 || len(text) == 5 && text[4] >= 'a') &&
		(text[:2] == "19" || text[:2] == "20" || text[:2] == "18")
}

func (a *Analysis) strikeBeforeYear(year int) {
	const mostAuthors = 6
	if !a.isSign(year-1, "([") {
		a.strikeAuthors(year-1, mostAuthors)
		return
	}
	// Before the bracket stands a title or an event as often as an author, but
	// those have several words, or ordinary ones.
	if last := year - 2; last >= 0 && !a.Continues(last) && !a.Tokens[last].Is(lang.AllCapitals|lang.MixedCase) &&
		a.Tokens[last].Case != lang.LowerCase && (a.Tokens[last].Tag == lang.ProperNoun || a.Tokens[last].Usual == lang.NoTag) {
		if last >= 2 && (a.Tokens[last-1].Tag == lang.Conjunction || a.isSign(last-1, "&")) {
			a.strikeAuthors(last, 2)
		} else {
			a.strikeAuthors(last, 1)
		}
	}
}

// strikeAuthors works back from token i over so many names and what joins them.
func (a *Analysis) strikeAuthors(i, names int) {
	for ; i >= 0 && names > 0; i-- {
		switch token := &a.Tokens[i]; {
		case token.Is(lang.AnyCapital):
			a.Roles[i] = 0
			names--
		case token.Tag != lang.Conjunction && !a.isSign(i, ",&;/"):
			return
		}
		if a.Tokens[i].At(lang.OpensParagraph) {
			return
		}
	}
}
