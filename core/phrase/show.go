package phrase

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"catchword/core/lang"
	"catchword/core/packed"
)

// Show writes a candidate as a person would put it in a list: in the form that
// the text prefers, with only the capitals that belong to it. With asAcronym, a
// phrase that has an acronym is shown as that.
func (a *Analysis) Show(c *Candidate, asAcronym bool) string {
	o := a.bestForm(c, asAcronym && c.AcronymKey != 0)
	if o.Len() == 1 {
		return a.recase(o, int(o.Start))
	}
	var text strings.Builder
	for i := int(o.Start); i < int(o.End); i++ {
		token := &a.Tokens[i]
		joined := i > int(o.Start) && token.Start == a.Tokens[i-1].End
		if i > int(o.Start) && !joined {
			text.WriteByte(' ')
		}
		if joined && !token.Is(lang.AnyCapital) {
			// A word spelled otherwise after a clitic keeps that spelling.
			text.WriteString(lang.Clean(a.Doc.Text[token.Start:token.End]))
		} else {
			text.WriteString(a.recase(o, i))
		}
	}
	return text.String()
}

// form is one spelling of a candidate.
type form struct {
	hash   uint64
	first  Occurrence
	weight float32
}

// bestForm returns the occurrence whose spelling is the most frequent, counting
// most those that stand as a whole noun phrase in running text.
func (a *Analysis) bestForm(c *Candidate, asAcronym bool) Occurrence {
	const maxForms, maxOccurrences = 12, 200
	forms := make([]form, 0, maxForms)
	for _, o := range c.Occurrences[:min(len(c.Occurrences), maxOccurrences)] {
		if c.AcronymKey != 0 && asAcronym != (Key(a.Words(o)) != c.Key) {
			continue
		}
		hash, at := a.spellingHash(o), 0
		for at < len(forms) && forms[at].hash != hash {
			at++
		}
		if at == len(forms) && at < maxForms {
			forms = append(forms, form{hash: hash, first: o})
		}
		if at < len(forms) {
			forms[at].weight += a.formWeight(o)
		}
	}
	best := form{first: c.Model}
	for _, f := range forms {
		if f.weight *= a.dictionaryWeight(f.first); f.weight > best.weight {
			best = f
		}
	}
	return best.first
}

func (a *Analysis) spellingHash(o Occurrence) uint64 {
	hash := uint64(0)
	for _, token := range a.Words(o) {
		if token.At(lang.CaseForced) && token.Is(lang.AnyCapital) {
			hash++
		}
		hash = packed.Hash(hash, token.Text)
	}
	return hash
}

func (a *Analysis) formWeight(o Occurrence) float32 {
	weight := float32(1)
	if a.isWhole(o) {
		weight *= 2
	}
	for _, token := range a.Words(o) {
		if token.Is(lang.HasHyphen) { // often there only because the phrase qualifies another word
			weight *= 0.6
		}
		if len(token.Text) == int(token.Letters) && a.Vocabulary.Language.LooseAccents { // accents get lost, and are never added
			weight *= 0.3
		}
		switch {
		case token.Is(lang.Capitalised|lang.AllCapitals) && token.At(lang.CaseForced):
			weight *= 0.3
		case token.Is(lang.Capitalised|lang.AllCapitals) && token.Case == lang.LowerCase && !a.Vocabulary.Language.CapitalNouns:
			weight *= 0.4
		}
	}
	if !isNoun(a.head(o)) {
		weight *= 0.04
	}
	// A noun with a pronoun written onto it is no form for a list.
	if int(o.End) < len(a.Tokens) && a.Tokens[o.End].Start == a.Tokens[o.End-1].End && a.Tokens[o.End].Tag == lang.Pronoun {
		weight *= 0.1
	}
	return weight
}

// dictionaryWeight favours the nominative in a language that declines.
func (a *Analysis) dictionaryWeight(o Occurrence) float32 {
	if !a.Vocabulary.Language.Declines {
		return 1
	}
	weight := float32(1)
	for _, token := range a.Words(o) {
		if token.Tag.Nominal() {
			chance := 0.2 + a.Vocabulary.LemmaChance(token.Word)
			weight *= chance * chance * chance
		} else if token.Tag == lang.Adjective { // oblique endings are the longer ones
			weight *= 1 / float32(uint64(1)<<(2*min(max(len(token.Folded)-len(token.Stem), 0), 6)))
		}
	}
	return weight
}

// recase returns token i of an occurrence without the capitals that it has only
// by its place.
func (a *Analysis) recase(o Occurrence, i int) string {
	token := &a.Tokens[i]
	switch {
	case !token.At(lang.CaseForced) || !token.Is(lang.AnyCapital) || token.Is(lang.MixedCase):
		return token.Text
	case token.Is(lang.AllCapitals) && (!token.At(lang.Shouted) || token.Is(lang.HasDigit)):
		return token.Text
	case token.Letters == 1 && a.Roles[i].Is(Inside):
		return token.Text
	}
	wanted := a.caseInText(token)
	if a.withinName(o, i) {
		wanted = lang.NameCase
	}
	if wanted != lang.UnknownCase || !token.Is(lang.HasHyphen) {
		return a.inCase(token.Word, cmp.Or(wanted, a.usualCase(token.Word, i)))
	}
	parts := strings.Split(token.Text, "-")
	for at, part := range parts {
		if words := a.Vocabulary.Words(part); len(words) == 1 && words[0].Letters > 1 {
			parts[at] = a.inCase(words[0].Word, a.usualCase(words[0].Word, i))
		}
	}
	return strings.Join(parts, "-")
}

// caseInText returns how the writer spells the word where the choice is free.
func (a *Analysis) caseInText(token *lang.Token) lang.Case {
	if a.Vocabulary.Language.CapitalNouns && !token.At(lang.Shouted) {
		if token.Tag.Nominal() {
			return lang.NameCase
		}
		return lang.LowerCase
	}
	use := a.Use(token.Word)
	switch {
	case token.At(lang.Shouted) && use.Upper > use.Lower+use.Capitalised:
		return lang.UpperCase
	case use.Capitalised > 2*use.Lower && token.Case != lang.LowerCase:
		return lang.NameCase
	case use.Lower > 0 && token.Case != lang.NameCase:
		return lang.LowerCase
	}
	return lang.UnknownCase
}

// withinName reports whether token i makes a name with a neighbour in the phrase.
func (a *Analysis) withinName(o Occurrence, i int) bool {
	token := &a.Tokens[i]
	if i+1 < int(o.End) && !a.Vocabulary.Language.CapitalNouns {
		next := &a.Tokens[i+1]
		if a.Vocabulary.IsName(token.Word, next.Word) {
			return true
		}
		// "Royal Opera House" opens a sentence as a name; "Fast Bayesian methods" does not.
		if next.Is(lang.Capitalised) && !next.At(lang.CaseForced) && a.IsName(o) && (next.Case != lang.NameCase || token.Case != lang.LowerCase) {
			return true
		}
	}
	return i > int(o.Start) && a.Vocabulary.IsName(a.Tokens[i-1].Word, token.Word)
}

// usualCase returns how the language spells a word, or a part of one, that stands at token i.
func (a *Analysis) usualCase(word *lang.Word, i int) lang.Case {
	token := &a.Tokens[i]
	switch {
	case word.Case == lang.UpperCase && !word.Is(lang.AllCapitals):
		return lang.NameCase
	case word.Case != lang.UnknownCase:
		return word.Case
	case token.At(lang.Shouted) && word.Letters <= 4:
		return lang.UpperCase
	case a.Vocabulary.Language.CapitalNouns, a.isSign(i+1, ":") && token.At(lang.OpensSentence):
		return lang.NameCase // "Catchword: a tool for..."
	case token.Tag == lang.ProperNoun && !token.At(lang.TitleCase|lang.Shouted) && !token.Is(lang.Gerund|lang.HasHyphen):
		return lang.NameCase
	}
	return lang.LowerCase
}

func (a *Analysis) inCase(word *lang.Word, wanted lang.Case) string {
	switch {
	case wanted == lang.LowerCase:
		return a.Vocabulary.Language.Lower(word.Text)
	case wanted == lang.NameCase && word.Is(lang.AllCapitals):
		first, size := utf8.DecodeRuneInString(word.Text)
		return string(unicode.ToTitle(first)) + a.Vocabulary.Language.Lower(word.Text[size:])
	}
	return word.Text
}
