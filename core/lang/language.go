// Package lang detects a text's language and turns the text into tagged,
// stemmed tokens with exact offsets. A language is a row of data and a trained
// model; the code is the same for all.
package lang

import (
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// Unknown is the code of a text whose language cannot be told.
const Unknown = "und"

// Language is what is known of a language beforehand.
type Language struct {
	// Code is the ISO 639-1 code.
	Code string
	// HeadFirst says that adjectives and complements follow their noun.
	HeadFirst bool
	// CapitalNouns says that every noun is written with a capital.
	CapitalNouns bool
	// Declines says that nouns change with their case, so one form of a phrase
	// suits a list better than another.
	Declines bool
	// Unspaced says that words are written with no space between them.
	Unspaced bool
	// ByPieces takes the encoder's pieces for words, where no treebank teaches a segmenter.
	ByPieces bool
	// NominalVerbs says that a verb may serve as a noun with no change of form.
	NominalVerbs bool

	stem      stemmer
	stopWords []byte
	// inflections undo number and case only, where stem also cuts derivations.
	inflections rewrites
	// spellings map regional spellings, and plurals that stem misses, to one form first.
	spellings rewrites
	// stemLetters, if not 0, cuts stems short, where endings pile up past what stem removes.
	stemLetters int
	// LooseAccents says that writers often leave the accents out.
	LooseAccents bool
	// The rest are lists of lower-case words with a space between them.
	elisions    string // split from the next word at their apostrophe
	possessives string // split from the word before at their apostrophe
	proclitics  string // written onto the next word
	enclitics   string // written onto the word before
	particles   string // written onto the noun before, and told by their spelling alone
	verbs       string // endings that show a verb where there is no tagger
	participles string // endings of verb forms that serve as adjectives
	gerunds     string // endings of verb forms that serve as nouns
	articles    string // those that may stand inside a phrase
	negations   string // stop words that also serve as prefixes, as in "non linéaire"
	calendar    string // months and days of the week
}

// Lookup returns the language with the code. One that has no row is handled
// with no stems and a guess at its stop words.
func Lookup(code string) *Language {
	for i := range languages {
		if languages[i].Code == code {
			return &languages[i]
		}
	}
	return &Language{Code: code}
}

// Codes lists the languages that have a row.
func Codes() []string {
	codes := make([]string, len(languages))
	for i := range languages {
		codes[i] = languages[i].Code
	}
	return codes
}

// Parse returns the code for a language as people and files state it, such as
// "EN", "pt-BR", "en_US" or "deu", and reports whether it names a language.
func Parse(stated string) (code string, ok bool) {
	tag, err := language.Parse(stated)
	if err != nil || tag.IsRoot() {
		return Unknown, false
	}
	base, _ := tag.Base()
	return base.String(), true
}

// Name returns the English name of a language.
func Name(code string) string {
	if tag, err := language.Parse(code); err == nil && !tag.IsRoot() {
		if name := display.English.Languages().Name(tag); name != "" {
			return name
		}
	}
	return "Unknown language"
}
