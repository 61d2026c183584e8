package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Clean returns the text as a person would type it: composed, with ligatures
// spelled out, and without Arabic vowel marks, tatweel or invisible characters.
func Clean(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'ـ', r >= 0x064B && r <= 0x0652, r == 0x0670, r == '\u00ad', r == '\u2060':
			return -1
		case r == '‐':
			return '-'
		}
		return r
	}, norm.NFKC.String(text))
}

// fold returns clean text in lower case, with one form for letters that writers
// use interchangeably.
func (l *Language) fold(clean string) string {
	if l.Code == "tr" {
		clean = strings.ToLowerSpecial(unicode.TurkishCase, clean)
	}
	if isASCII(clean) {
		return strings.ToLower(clean)
	}
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); r {
		case '’', 'ʼ':
			return '\''
		case 'ș': // the Romanian stemmer knows only the cedilla forms
			return 'ş'
		case 'ț':
			return 'ţ'
		case 'أ', 'إ', 'آ', 'ٱ':
			return 'ا'
		case 'ё':
			return 'е'
		case 'ς':
			return 'σ'
		}
		return r
	}, clean)
}

// Lower returns a word in lower case, by the language's rules.
func (l *Language) Lower(word string) string {
	if l.Code == "tr" {
		return strings.ToLowerSpecial(unicode.TurkishCase, word)
	}
	lower := strings.ToLower(word)
	if base, ok := strings.CutSuffix(lower, "σ"); ok && base != "" {
		return base + "ς"
	}
	return lower
}

// StripAccents returns the text without its combining marks.
func StripAccents(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r >= 0x0300 && r <= 0x036F {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}
