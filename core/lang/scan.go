package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// class is a character's part in making words.
type class uint8

const (
	space class = iota
	sign
	alphanumeric
	ideograph // of a script that is written with no spaces
)

func classAt(text string, at int) (class, int) {
	if at >= len(text) {
		return space, 0
	}
	if c := text[at]; c < utf8.RuneSelf {
		switch {
		case isASCIIAlphanumeric(c):
			return alphanumeric, 1
		case c <= ' ':
			return space, 1
		}
		return sign, 1
	}
	r, size := utf8.DecodeRuneInString(text[at:])
	return classOf(r), size
}

func isASCIIAlphanumeric(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

func classOf(r rune) class {
	switch {
	case r >= 0x0410 && r <= 0x044F, r >= 0x0621 && r <= 0x0652: // spares the commonest letters a table search
		return alphanumeric
	case r >= 0x3005 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)):
		return ideograph
	case r >= 0x0E00 && r < 0x1800 && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Myanmar, unicode.Khmer) && unicode.In(r, unicode.L, unicode.M):
		return ideograph
	case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r), r >= '₀' && r <= '₉':
		return alphanumeric
	case r == '\u00ad', r == '\u200c', r == '\u200d', r == '\u2060': // invisible, and only met inside words
		return alphanumeric
	case unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
		return space
	}
	return sign
}

// runEnd returns the end of the run of one class that starts at the offset.
func runEnd(text string, at int, of class) int {
	for {
		if of == alphanumeric {
			for at < len(text) && isASCIIAlphanumeric(text[at]) {
				at++
			}
		}
		next, size := classAt(text, at)
		if next != of {
			return at
		}
		at += size
	}
}

// wordEnd returns the end of the word that starts at the offset, with the signs
// that belong to it: IL-6, don't, Node.js, R&D, TCP/IP, C++, or a whole address.
func wordEnd(text string, start int) int {
	part := start
	for {
		end := runEnd(text, part, alphanumeric)
		if end == len(text) || text[end] == ' ' {
			return end
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		if r == '@' || strings.HasPrefix(text[end:], "://") || r == '/' && isWebAddress(text[start:end]) {
			return addressEnd(text, end)
		}
		if next, _ := classAt(text, end+size); next != alphanumeric {
			return end + trailingSigns(text[part:end], text[end:])
		}
		if !joins(text[part:end], r, text[end+size:runEnd(text, end+size, alphanumeric)]) {
			return end + trailingSigns(text[part:end], text[end:])
		}
		part = end + size
	}
}

// joins reports whether a sign with no space around it makes one word of its neighbours.
func joins(before string, r rune, after string) bool {
	switch r {
	case '-', '‐', '‑', '\'', '’', '_', '·':
		return true
	case ',', ':':
		return isDigit(before[len(before)-1]) && isDigit(after[0])
	case '&', '/':
		return len(before) <= 4 && len(after) <= 4 && before == strings.ToUpper(before) && after == strings.ToUpper(after) &&
			isASCII(before) && isASCII(after)
	case '.':
		// A space is often lost between two sentences.
		return isASCII(before) && isASCII(after) && (len(before) == 1 || len(after) == 1 || shapeOf(after)&Capitalised == 0)
	}
	return false
}

func isDigit(c byte) bool { return c-'0' < 10 }

// trailingSigns is the length of the signs at the start of rest that end the
// word before them, as in C++, C# and CD4+.
func trailingSigns(word, rest string) int {
	if first := word[0]; first < 'A' || first > 'Z' {
		return 0
	}
	size := 0
	switch {
	case strings.HasPrefix(rest, "++"):
		return 2
	case rest[0] == '#' && len(word) == 1, rest[0] == '+' && len(word) <= 6:
		size = 1
	}
	if next, _ := classAt(rest, size); next == alphanumeric {
		return 0
	}
	return size
}

func addressEnd(text string, from int) int {
	end := from + 1
	for end < len(text) && text[end] > ' ' && text[end] < utf8.RuneSelf {
		end++
	}
	return from + 1 + len(strings.TrimRight(text[from+1:end], `.,;:!?)]>"'`))
}

// startsDottedName reports whether the full stop at the offset opens a name such as .NET.
func startsDottedName(text string, at int) bool {
	if text[at] != '.' || at > 0 && text[at-1] != ' ' && text[at-1] != '(' {
		return false
	}
	name := text[at+1 : runEnd(text, at+1, alphanumeric)]
	return name == "Net" || len(name) > 1 && len(name) < 5 && isASCII(name) && shapeOf(name) == AllCapitals
}
