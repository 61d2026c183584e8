package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is all that follows from a token's spelling. It is worked out once and
// shared by every token so spelled.
type Word struct {
	// Text is the clean spelling; Folded is that in lower case.
	Text, Folded string
	Stem         string
	Fingerprint  Fingerprint
	// StemID numbers the stems of one Vocabulary from zero.
	StemID int32
	Shape  Shape
	// Letters is the length in characters, up to 255.
	Letters uint8
	Usage

	scores *roleScores // nil until the word is first tagged
	pieces []piece     // set if the spelling holds several words
	lower  *Word       // nil until asked for
	form   string      // empty until asked for
}

// piece is a word within a spelling, such as a clitic, and its size in bytes.
type piece struct {
	word *Word
	size int
}

// Shape is a set of facts about a word's spelling.
type Shape uint16

// The facts. A word has at most one of Capitalised, AllCapitals and MixedCase.
const (
	Capitalised Shape = 1 << iota // Paris, Jean-Paul
	AllCapitals                   // WHO, COVID-19
	MixedCase                     // mRNA, PageRank, SVMs
	HasDigit
	HasHyphen
	Number     // digits and no letter
	Sign       // no letter or digit
	Identifier // an address, an account number, a formula: never part of a phrase
	Stop       // a function word
	Negation   // a word that serves as a prefix
	Article
	Definite   // has the article written onto it
	Calendar   // a month or a day of the week
	Participle // ends like a verb form that serves as an adjective
	Gerund     // looks like a verb form that also serves as a noun

	// AnyCapital is any of the three kinds of upper case.
	AnyCapital = Capitalised | AllCapitals | MixedCase
)

// Is reports whether the word has any of the facts.
func (w *Word) Is(facts Shape) bool { return w.Shape&facts != 0 }

// IsContent reports whether the word is more than a stop word, a number or a sign.
func (w *Word) IsContent() bool { return !w.Is(Stop | Sign | Number | Identifier) }

// IsGrammatical reports whether the word is a preposition or an article.
func (w *Word) IsGrammatical() bool {
	return w.Is(Stop) && (w.Usual == Adposition || w.Usual == Determiner) && !w.Is(AllCapitals)
}

// Fingerprint is a hash of a run of stems that does not depend on where one
// stem ends and the next starts, so "data set" and "dataset" share one.
type Fingerprint struct {
	Hash  uint64
	shift uint64
}

// NewFingerprint returns the fingerprint of one stem.
func NewFingerprint(stem string) Fingerprint {
	const base = 0x9e3779b97f4a7c15
	f := Fingerprint{shift: 1}
	for i := range len(stem) {
		f.Hash, f.shift = f.Hash*base+uint64(stem[i]), f.shift*base
	}
	return f
}

// After returns the hash of this run placed after a run with the given hash.
func (f Fingerprint) After(hash uint64) uint64 { return hash*f.shift + f.Hash }

// maxWordLetters is longer than any chemical name that a person would choose as
// a keyword.
const maxWordLetters = 48

type census struct {
	letters, upper, innerUpper, lower, digits, odd int
}

func countCharacters(text string) census {
	var c census
	partStart := true
	for _, r := range text {
		switch {
		case unicode.IsLetter(r):
			c.letters++
			if unicode.IsUpper(r) {
				c.upper++
				if !partStart {
					c.innerUpper++
				}
			} else if unicode.IsLower(r) {
				c.lower++
			}
		case unicode.IsDigit(r):
			c.digits++
		case r == '@' || r == ':' || r == '_' || r == '=':
			c.odd++
		}
		partStart = r == '-' || r == '\'' || r == '’'
	}
	return c
}

func shapeOf(text string) Shape {
	c := countCharacters(text)
	if c.letters == 0 {
		if c.digits == 0 {
			return Sign
		}
		return Number | HasDigit
	}
	shape := c.caseShape(text)
	if c.digits > 0 {
		shape |= HasDigit
	}
	if strings.Contains(text, "-") {
		shape |= HasHyphen
	}
	if c.odd > 0 || c.digits > 4 || c.letters > maxWordLetters || isWebAddress(text) {
		shape |= Identifier
	}
	return shape
}

func (c census) caseShape(text string) Shape {
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case c.upper == 0:
		return 0
	case c.lower == 0 && len(text) > utf8.RuneLen(first):
		return AllCapitals
	case c.innerUpper == 0 && unicode.IsUpper(first):
		return Capitalised
	}
	return MixedCase
}

func isWebAddress(text string) bool {
	dot := strings.LastIndexByte(text, '.')
	if dot <= 0 {
		return false
	}
	switch text[dot+1:] {
	case "com", "org", "edu", "gov", "net", "html", "pdf", "de", "fr", "it", "br", "ro", "ru", "uk", "eu", "io":
		return true
	}
	return strings.HasPrefix(text, "www.") || strings.Contains(text, "/")
}
