//go:build !headless

package widgets

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// maxBlockBytes bounds the work of laying out one paragraph. A longer one is
// shown in parts.
const maxBlockBytes = 4000

// Role says how a paragraph is set.
type Role int

// The roles of a paragraph.
const (
	Body Role = iota
	Title
	Heading
	// Aside is text of little interest, set small and faint.
	Aside
)

// Range is a part of a text, in bytes.
type Range struct{ Start, End int }

// Page is a text divided into paragraphs, ready for a Reader.
type Page struct {
	text   string
	blocks []block
}

type block struct {
	Range
	role Role
}

// NewPage divides a text at its line breaks, and asks roleOf about each
// paragraph in order. It reads the whole text, so call it off the UI thread.
func NewPage(text string, roleOf func(Range) Role) *Page {
	PreloadFonts(text)
	page := &Page{text: text}
	start := 0
	for line := range strings.Lines(text) {
		paragraph := Range{start, start + len(strings.TrimRightFunc(line, unicode.IsSpace))}
		start += len(line)
		if paragraph.Start == paragraph.End {
			continue
		}
		role := roleOf(paragraph)
		for from := paragraph.Start; from < paragraph.End; {
			to := from + blockLength(text[from:paragraph.End])
			page.blocks = append(page.blocks, block{Range{from, to}, role})
			from = to
		}
	}
	return page
}

// blockLength cuts a long paragraph after a sentence, or else a word, or else a character.
func blockLength(text string) int {
	if len(text) <= maxBlockBytes {
		return len(text)
	}
	for _, end := range []string{". ", "。", " "} {
		if i := strings.LastIndex(text[:maxBlockBytes], end); i > maxBlockBytes/2 {
			return i + len(end)
		}
	}
	length := maxBlockBytes
	for length > maxBlockBytes-utf8.UTFMax && !utf8.RuneStart(text[length]) {
		length--
	}
	return length
}

// blockAt is the block that holds an offset, or the nearest one after it.
func (p *Page) blockAt(offset int) int {
	return min(sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].End > offset }), len(p.blocks)-1)
}

// wholeWords widens the characters from one offset to another to whole words,
// and drops spaces and punctuation at the ends. It stays in the first's paragraph.
func (p *Page) wholeWords(from, to int) (selection Range) {
	b := p.blocks[p.blockAt(from)]
	low, high := min(from, to), max(from, to)
	for word := words.FromString(p.text[b.Start:b.End]); word.Next(); {
		start, end := b.Start+word.Start(), b.Start+word.End()
		if end <= low || start > high || !strings.ContainsFunc(word.Value(), isWordCharacter) {
			continue
		}
		if selection == (Range{}) {
			selection.Start = start
		}
		selection.End = end
	}
	if selection == (Range{}) {
		return selection
	}
	// The standard splits "COVID-19" and "C++", which a reader sees as one word each.
	before := strings.TrimRightFunc(p.text[b.Start:selection.Start], joinsWord)
	selection.Start = min(selection.Start, b.End-len(strings.TrimLeft(p.text[b.Start+len(before):b.End], "-+#")))
	after := strings.TrimLeftFunc(p.text[selection.End:b.End], joinsWord)
	selection.End = selection.Start + len(strings.TrimRight(p.text[selection.Start:b.End-len(after)], "-"))
	return selection
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func joinsWord(r rune) bool {
	const firstUnspacedScript = 0xe00
	return r == '-' || r == '+' || r == '#' || r < firstUnspacedScript && isWordCharacter(r)
}
