package phrase

import (
	"slices"

	"catchword/core/lang"
)

// Role is the set of places that a token may take in a phrase. A token with
// none ends every phrase.
type Role uint8

// The places.
const (
	Opens Role = 1 << iota
	Inside
	Closes
	// Links is a preposition, conjunction or possessive between two words.
	Links
	// Article may follow a link.
	Article

	anywhere = Opens | Inside | Closes
)

// Is reports whether the role has any of the places.
func (r Role) Is(places Role) bool { return r&places != 0 }

// Continues reports whether token i and the one before it are both words that
// a noun phrase is made of.
func (a *Analysis) Continues(i int) bool {
	return i > 0 && i < len(a.Tokens) && !a.Tokens[i].At(lang.OpensSentence) && a.inNounPhrase(i) && a.inNounPhrase(i-1)
}

func (a *Analysis) inNounPhrase(i int) bool {
	return a.Tokens[i].Tag <= lang.Adjective && a.Roles[i].Is(Inside)
}

func (a *Analysis) assignRoles() {
	a.Roles = slices.Grow(a.Roles[:0], len(a.Tokens))[:len(a.Tokens)]
	language := a.Vocabulary.Language
	for i := range a.Tokens {
		token := &a.Tokens[i]
		switch {
		case token.Is(lang.Sign|lang.Identifier) || token.At(lang.Private) || token.Letters == 0:
			a.Roles[i] = 0
		case token.Is(lang.Number):
			a.Roles[i] = a.numberRole(i)
		case token.Is(lang.Calendar) && a.inDate(i), isVariable(token), a.isSuspended(i):
			a.Roles[i] = 0
		case isAcronym(token) && (!token.Is(lang.Stop) || token.Usual == lang.Pronoun || a.isSign(i-1, "(") && a.isSign(i+1, ")")):
			// WHO and IT are names, whatever the tagger makes of them.
			if !token.Tag.Nominal() && token.Tag != lang.Adjective {
				token.Tag = lang.ProperNoun
			}
			a.Roles[i] = anywhere
		case token.Letters == 1 && !language.Unspaced && (!token.Is(lang.Stop) || token.Is(lang.Capitalised) && !token.At(lang.CaseForced)):
			a.Roles[i] = a.letterRole(i)
		case token.Is(lang.Stop):
			a.Roles[i] = a.stopRole(token)
		default:
			a.Roles[i] = a.wordRole(token)
		}
	}
}

func isAcronym(token *lang.Token) bool {
	return token.Is(lang.AllCapitals) && !token.At(lang.Shouted)
}

// letterRole admits "vitamin D" and "T cells" but not the variables of a formula.
func (a *Analysis) letterRole(i int) Role {
	token := &a.Tokens[i]
	afterOperator := a.isSign(i-1, "<>=+*/^|") && a.Tokens[i-1].End == token.Start
	if token.Is(lang.Capitalised) && token.Tag != lang.Pronoun && !afterOperator {
		return anywhere
	}
	return 0
}

// isVariable reports whether the token is a small letter with an index, such as x1.
func isVariable(token *lang.Token) bool {
	return token.Letters == 2 && token.Is(lang.HasDigit) && !token.Is(lang.AnyCapital)
}

// isSuspended reports whether token i shares its ending with a later word, as
// in "pre- and postnatal".
func (a *Analysis) isSuspended(i int) bool {
	return a.isSign(i+1, "-") && a.Tokens[i].End == a.Tokens[i+1].Start && i+2 < len(a.Tokens) &&
		(a.Tokens[i+2].Tag == lang.Conjunction || a.isSign(i+2, ","))
}

func (a *Analysis) wordRole(token *lang.Token) Role {
	language := a.Vocabulary.Language
	modifier := Opens | Inside
	if language.HeadFirst {
		modifier = Inside | Closes
	}
	switch tag := token.Tag; {
	case token.Is(lang.Negation):
		return Opens | Inside
	case tag <= lang.Adjective:
		return anywhere
	case token.At(lang.MaybeNoun) && (token.Usual <= lang.Adjective || a.Use(token.Word).Nominal > 0):
		return anywhere // the tagger's doubt is borne out
	case tag == lang.Verb && (token.Is(lang.Gerund) || language.NominalVerbs):
		return anywhere
	case tag == lang.Verb && token.Is(lang.Participle|lang.HasHyphen):
		return modifier
	case token.Is(lang.HasDigit | lang.HasHyphen | lang.MixedCase):
		return anywhere
	case language.Unspaced:
		if tag == lang.Particle { // an affix
			return anywhere
		}
	case tag == lang.Adverb || tag == lang.Numeral:
		return modifier &^ Closes
	}
	return 0
}

func (a *Analysis) stopRole(token *lang.Token) Role {
	language := a.Vocabulary.Language
	switch token.Tag {
	case lang.Adposition, lang.Conjunction, lang.Particle:
		if language.Unspaced && token.Folded != "の" {
			return 0
		}
		return Links
	case lang.Determiner:
		if !a.Vocabulary.Tagged() || language.Declines && token.Is(lang.Article) { // a stop word of any kind, or a genitive
			return Links | Article
		}
		if token.Is(lang.Article) {
			return Article
		}
	case lang.Noun, lang.ProperNoun:
		// A stop word that is also a noun, as "can" and "été" are.
		if token.CanBe(token.Tag) && !language.Unspaced {
			return anywhere
		}
	}
	return 0
}

// numberRole admits the numbers of "Web 2.0", "type 2 diabetes" and "ISO 9001",
// but no date, amount or reference number.
func (a *Analysis) numberRole(i int) Role {
	if i == 0 || !a.Roles[i-1].Is(Closes) || a.Tokens[i-1].Is(lang.Number) || i+1 < len(a.Tokens) && a.Tokens[i+1].Is(lang.Number|lang.Calendar) {
		return 0
	}
	number, name := a.Tokens[i].Text, &a.Tokens[i-1]
	switch {
	case len(number) == 1 && name.Tag.Nominal():
		return Inside
	case len(number) == 3 && number[1:] == ".0" && name.Tag.Nominal():
		return Inside | Closes
	case isAcronym(name) && (isStandard(name.Text) && len(number) <= 6 || len(number) == 3 && number[1] == '.'):
		return Inside | Closes
	}
	return 0
}

func isStandard(body string) bool {
	switch body {
	case "ISO", "IEC", "IEEE", "DIN", "RFC", "MARC":
		return true
	}
	return false
}

// inDate reports whether the name of a month or a day stands near a number.
func (a *Analysis) inDate(i int) bool {
	for j := max(i-2, 0); j < min(i+3, len(a.Tokens)); j++ {
		if a.Tokens[j].Is(lang.HasDigit) {
			return true
		}
	}
	return false
}
