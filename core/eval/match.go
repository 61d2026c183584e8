// Package eval scores suggested keyphrases against a corpus's own.
package eval

import (
	"strings"
	"unicode"

	porter "github.com/blevesearch/go-porterstemmer"
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"golang.org/x/text/unicode/norm"
)

// Key returns what a phrase is matched by: its folded words, each stemmed with
// Porter's algorithm in English and Snowball's elsewhere. This is the protocol of
// the published results, so it stays apart from the product's own stems.
func Key(code, phrase string) string {
	return key(phrase, stemmerFor(code))
}

func key(phrase string, stem func(string) string) string {
	var stemmed strings.Builder
	rest := strings.Join(strings.Fields(fold(phrase)), " ")
	for rest != "" {
		end := strings.IndexFunc(rest, func(r rune) bool { return !inWord(r) })
		if end < 0 {
			end = len(rest)
		}
		if end > 0 {
			stemmed.WriteString(stem(rest[:end]))
		}
		after := strings.TrimLeftFunc(rest[end:], func(r rune) bool { return !inWord(r) })
		stemmed.WriteString(rest[end : len(rest)-len(after)])
		rest = after
	}
	return stemmed.String()
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func fold(phrase string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == 0x0640, r >= 0x064B && r <= 0x0652: // Arabic tatweel and vowel marks
			return -1
		case r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(phrase))
}

func unstemmed(word string) string { return word }

var snowball = map[string]func(*snowballstem.Env) bool{
	"ar": arabic.Stem, "de": german.Stem, "es": spanish.Stem, "fi": finnish.Stem, "fr": french.Stem,
	"it": italian.Stem, "pt": portuguese.Stem, "ro": romanian.Stem, "ru": russian.Stem,
}

func stemmerFor(code string) func(string) string {
	if code == "en" {
		return porter.StemString
	}
	stem := snowball[code]
	if stem == nil {
		return unstemmed
	}
	return func(word string) string {
		env := snowballstem.NewEnv(word)
		stem(env)
		return env.Current()
	}
}
