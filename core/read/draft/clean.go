package draft

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Clean returns text as one line of valid NFC, without ligatures, presentation
// forms, invisible characters or runs of white space. Tabs between cells and
// the marker Break are kept. Text that is clean already is not copied.
func Clean(text string) string {
	if text = strings.Trim(text, " "); isClean(text) {
		return text
	}
	out := make([]byte, 0, len(text))
	var gap byte
	composed := true
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		char := text[i : i+size]
		i += size
		if r == escape {
			i += colourCode(text[i:])
		}
		class := classify(r)
		if class == space && (gap == 0 || r == '\t') {
			gap = ' '
			if r == '\t' {
				gap = '\t'
			}
		}
		if class == space || class == invisible {
			continue
		}
		if gap != 0 && len(out) > 0 {
			out = append(out, gap)
		}
		gap = 0
		if class == presentation {
			char = plainForm(r)
		}
		composed = composed && class == stable
		out = append(out, char...)
	}
	if !composed {
		out = norm.NFC.Bytes(out)
	}
	return string(out)
}

// Opening returns the whole characters among the first so many bytes of text.
func Opening(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}

const escape = 0x1B

// colourCode returns the length of the rest of a terminal's code, such as "[32m".
func colourCode(text string) int {
	if !strings.HasPrefix(text, "[") {
		return 0
	}
	rest := strings.TrimLeft(text[1:], "0123456789;")
	if rest == "" || rest[0] != 'm' && rest[0] != 'K' {
		return 0
	}
	return len(text) - len(rest) + 1
}

func isClean(text string) bool {
	composed := true
	var previous rune
	for i := 0; i < len(text); {
		if i+8 < len(text) && isPlain(text[i:i+9]) {
			i, previous = i+8, 0
			continue
		}
		for end := min(i+8, len(text)); i < end; {
			r, size := rune(text[i]), 1
			if r >= utf8.RuneSelf {
				r, size = utf8.DecodeRuneInString(text[i:])
			}
			if r == ' ' && strings.HasPrefix(text[i+1:], " ") {
				return false
			}
			if !within(r, ' ', '~') && !within(r, 0x410, 0x44F) && !within(r, 0x621, 0x64A) {
				// Arabic vowel marks are in order if their codes are.
				ordered := within(r, 0x64B, 0x652) && within(previous, 0x621, r)
				class := classify(r)
				if class > composable {
					return false
				}
				composed = composed && (class == stable || ordered)
			}
			i, previous = i+size, r
		}
	}
	return composed || norm.NFC.IsNormalString(text)
}

// isPlain reports whether the first eight of nine bytes are all from space to
// tilde, and none is a space before a space.
func isPlain(nine string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	word, next := binary.LittleEndian.Uint64([]byte(nine[:8])), binary.LittleEndian.Uint64([]byte(nine[1:9]))
	spaces := word ^ ones*' ' | (next ^ ones*' ') // a zero byte where two spaces meet
	return (word|(word-ones*' ')|(word+ones)|(spaces-ones)&^spaces)&highs == 0
}

type class uint8

const (
	stable     class = iota // NFC never changes it
	composable              // NFC may change it
	space
	invisible
	presentation
)

func classify(r rune) class {
	switch {
	case r < 0x300:
		return classifyLatin(r)
	case within(r, 0x388, 0x482), within(r, 0x61F, 0x64A), within(r, 0x4E00, 0x9FFF), within(r, 0x2012, 0x2027),
		r == 0x60C, r == 0x61B, within(r, 0x660, 0x66F), within(r, 0x2190, 0x22FF):
		return stable
	case within(r, 0x2000, 0x200A), r == 0x2028, r == 0x2029, r == 0x202F, r == 0x205F, r == 0x3000:
		return space
	case isInvisible(r):
		return invisible
	case within(r, 0xFB00, 0xFDFF), within(r, 0xFE70, 0xFEFC), within(r, 0x2E80, 0x2FDF),
		within(r, 0x1D400, 0x1D7FF), r == 0x2010, r == 0x2011:
		return presentation
	}
	return composable
}

func classifyLatin(r rune) class {
	switch {
	case r == ' ', r == 0xA0, r == 0x85, within(r, '\t', '\r'):
		return space
	case r == Break:
		return stable
	case r < ' ', within(r, 0x7F, 0x9F), r == 0xAD:
		return invisible
	}
	return stable
}

// isInvisible spares the joiners U+200C and U+200D, which Persian and Indic
// spelling needs.
func isInvisible(r rune) bool {
	return r == 0x200B || r == 0x200E || r == 0x200F || r == 0x61C || r == 0xFEFF ||
		within(r, 0x202A, 0x202E) || within(r, 0x2060, 0x206F) ||
		within(r, 0xE000, 0xF8FF) || within(r, 0xFDD0, 0xFDEF) || within(r, 0xFFF9, 0xFFFF)
}

func plainForm(r rune) string {
	if r == 0x2010 || r == 0x2011 {
		return "-"
	}
	// Isolated Arabic vowel marks decompose to a space and the mark.
	return strings.TrimLeft(norm.NFKC.String(string(r)), " ")
}

func within(r, first, last rune) bool { return r >= first && r <= last }
