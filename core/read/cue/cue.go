// Package cue recognises the parts of a document by their wording: headings
// such as "References" in many languages, citations, affiliations and notices.
package cue

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Label is the part of a document that a heading names.
type Label uint8

// The parts that headings name.
const (
	None Label = iota
	Abstract
	// Summary is an abstract at the start of a document, and body text later.
	Summary
	Keywords
	// Classes is subject codes and other data for catalogues.
	Classes
	Introduction
	// Part is an ordinary section, such as "Results".
	Part
	Appendix
	Thanks
	// Statement is about funding, interests, contributions and the like.
	Statement
	References
	Contents
	// Preliminary is a declaration, a dedication or a like page of a book.
	Preliminary
	Preface
)

// longestLabel is in bytes.
const longestLabel = 72

var labelByKey = sync.OnceValue(func() map[string]Label {
	byKey := make(map[string]Label, 600)
	for label, list := range labels {
		for name := range strings.SplitSeq(list, "|") {
			byKey[string(appendKey(nil, name))] = Label(label)
		}
	}
	delete(byKey, "")
	return byKey
})

// openings marks the first two and three letters of the labels, which rules out
// most lines at little cost.
var openings = sync.OnceValue(func() *[1 << 14]bool {
	var marks [1 << 14]bool
	for key := range labelByKey() {
		two, three := opening(key)
		if utf8.RuneCountInString(key) == 2 {
			three = two
		}
		marks[three] = true
	}
	return &marks
})

func opening(key string) (two, three uint32) {
	letters := 0
	for _, r := range key {
		two, three = three, (three*1009+uint32(r))%(1<<14)
		if letters++; letters == 3 {
			return two, three
		}
	}
	return three, three
}

func mayOpenWithLabel(text string) bool {
	var buffer [24]byte
	key := buffer[:0]
	for i, letters := 0, 0; i < min(len(text), 16) && letters < 3; {
		_, size := utf8.DecodeRuneInString(text[i:])
		if longer := appendKey(key, text[i:i+size]); len(longer) > len(key) {
			key, letters = longer, letters+1
		}
		i += size
	}
	two, three := opening(string(key))
	return openings()[two] || openings()[three]
}

// Key returns the letters of text in lower case and without accents.
func Key(text string) string { return string(appendKey(nil, text)) }

func appendKey(key []byte, text string) []byte {
	for i, r := range text {
		switch {
		case r < utf8.RuneSelf:
			if lower := byte(r) | 0x20; lower >= 'a' && lower <= 'z' {
				key = append(key, lower)
			}
		case r == 'ı':
			key = append(key, 'i')
		case r != tatweel && unicode.IsLetter(r):
			if parts := norm.NFD.PropertiesString(text[i:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
			key = utf8.AppendRune(key, unicode.ToLower(unicode.ToUpper(r)))
		}
	}
	return key
}

const tatweel = 0x640

func lookUp(text string) Label {
	var buffer [2 * longestLabel]byte
	return labelByKey()[string(appendKey(buffer[:0], text))]
}

// Heading returns the label of a line that holds nothing else but a number.
func Heading(line string) Label {
	if len(line) > longestLabel {
		return None
	}
	if line = line[Numbering(line):]; !mayOpenWithLabel(line) {
		return None
	}
	first, _ := utf8.DecodeRuneInString(line)
	last, _ := utf8.DecodeLastRuneInString(line)
	// "references." ends a wrapped sentence, and "References 12" is in a table of contents.
	if last == ',' || unicode.IsDigit(last) || unicode.IsLower(first) && last == '.' {
		return None
	}
	label := lookUp(line)
	if native, translated, bilingual := strings.Cut(line, "/"); bilingual && label == None {
		if label = lookUp(translated); label != lookUp(native) && label != References {
			label = None
		}
	}
	if unicode.IsLower(first) && label != Abstract && label != Keywords {
		return None
	}
	return label
}

// RunIn finds a label that opens a paragraph, as in "Keywords: bees, wasps", and
// returns where the rest begins. lead is the length of an opening in bold or
// the like, if known, which needs no punctuation after it.
func RunIn(text string, lead int) (label Label, rest int) {
	first, _ := utf8.DecodeRuneInString(text)
	if unicode.IsLower(first) || unicode.IsDigit(first) || !mayOpenWithLabel(text) {
		return None, 0
	}
	words := 0
	var previous rune
	for i, r := range text {
		if i > longestLabel || words > 6 {
			break
		}
		punctuated := strings.ContainsRune(":.—–：】]\t", r)
		if punctuated || r == ' ' || r == '-' || i == lead || unicode.IsUpper(r) && unicode.IsLower(previous) {
			words++
			if found := lookUp(text[:i]); found != None && setApart(found, text[:i], text[i:], i == lead || i+1 == lead) {
				label, rest = found, len(text)-len(strings.TrimLeft(text[i:], " :.—–-：】]\t*_"))
			}
		}
		if punctuated {
			break
		}
		previous = r
	}
	if rest == len(text) {
		return None, 0
	}
	return label, rest
}

// setApart tells a label from the first words of a sentence.
func setApart(label Label, name, rest string, styled bool) bool {
	trimmed := strings.TrimLeft(rest, " ")
	next, _ := utf8.DecodeRuneInString(trimmed)
	switch {
	case strings.ContainsRune(":—：】]\t", next), strings.HasPrefix(trimmed, ". "), strings.HasPrefix(trimmed, "– "),
		strings.HasPrefix(trimmed, "- "), strings.HasPrefix(trimmed, ".-"), strings.HasPrefix(trimmed, "--"):
		return true
	case next == '-' || next == '–':
		after, _ := utf8.DecodeRuneInString(trimmed[utf8.RuneLen(next):])
		return unicode.IsUpper(after) && (label == Abstract || label == Keywords)
	case styled:
		return true
	case label != Abstract && label != Keywords && label != Thanks && label != Classes:
		return false
	case len(trimmed) == len(rest): // "AbstractWe propose"
		return unicode.IsUpper(next)
	}
	return len(name) > 5 && IsCapitals(name) && !IsCapitals(rest) ||
		label != Abstract && len(name) > 7 && unicode.IsUpper(next) && (label == Thanks || strings.ContainsAny(rest, ",;·•"))
}

// Numbering returns the length of a section number such as "2.1 " or "IV. " at
// the start of a line, or 0.
func Numbering(line string) int {
	if line == "" || line[0] > 'X' {
		return 0
	}
	end := strings.IndexAny(line[:min(len(line), 12)], " \t")
	if end < 1 {
		return 0
	}
	number := strings.TrimRight(line[:end], ".)-")
	closed := len(number) < end
	switch {
	case number == "":
		return 0
	case strings.Trim(number, "0123456789.") == "" && (len(number) <= 2 || strings.Contains(number[:3], ".")):
	case closed && (strings.Trim(number, "IVX") == "" || len(number) == 1 && number[0] >= 'A' && number[0] <= 'H'):
	default:
		return 0
	}
	return end + 1
}

// StandsAlone reports whether a run-in label opens a section of its own, unlike
// the "Results:" in an abstract.
func (l Label) StandsAlone() bool {
	return l == Abstract || l == Summary || l == Keywords || l == Classes || l == Thanks || l == Statement
}

// TrailingKeywords returns where a list of keywords or subject codes starts
// after the last sentence of a paragraph, or 0.
func TrailingKeywords(text string) int {
	const longestList = 400
	from := max(0, len(text)-longestList)
	colon := strings.LastIndexByte(text[from:], ':')
	if colon < 0 {
		return 0
	}
	start := strings.LastIndexByte(text[:from+colon], '.') + 1
	if label, _ := RunIn(strings.TrimPrefix(text[start:], " "), 0); start < 20 || label != Keywords && label != Classes {
		return 0
	}
	return start
}
