// Package plain finds the paragraphs of plain text, hard-wrapped or not.
package plain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

type line struct {
	text      string
	width     int // in characters
	blanks    int // empty lines before it
	indent    int
	pageEdge  bool // next to a form feed
	furniture bool
}

// Blocks splits text into paragraphs, headings and list items, and rejoins
// wrapped lines.
func Blocks(text string) []draft.Block {
	lines := split(text)
	if len(lines) == 1 {
		return []draft.Block{{Text: lines[0].text}}
	}
	markFurniture(lines)
	page := measure(lines)
	var (
		blocks    = make([]draft.Block, 0, len(lines)/4+1)
		held      []draft.Block // furniture waits for the end of the paragraph that it interrupts
		paragraph []byte
		last      *line
		count     int
	)
	flush := func() {
		if count == 1 {
			blocks = append(blocks, draft.Block{Text: last.text})
		} else if count > 1 {
			blocks = append(blocks, draft.Block{Text: string(paragraph)})
		}
		blocks = append(blocks, held...)
		paragraph, held, count = paragraph[:0], held[:0], 0
	}
	for i := range lines {
		next := &lines[i]
		if next.furniture {
			held = append(held, draft.Block{Text: next.text, Role: draft.Furniture})
			continue
		}
		if last == nil || !page.continues(last, next, count == 1) {
			flush()
		}
		paragraph = draft.JoinLine(paragraph, next.text)
		last = next
		count++
	}
	flush()
	return blocks
}

func split(text string) []line {
	text = strings.ReplaceAll(UnixLines(text), "\f", "\n\f")
	text = strings.ReplaceAll(text, "\u2029", "\n\n")
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	var next line
	for raw := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(raw, "\f") {
			next.pageEdge = true
			if len(lines) > 0 {
				lines[len(lines)-1].pageEdge = true
			}
		}
		if stem, soft := strings.CutSuffix(raw, "\u00ad"); soft {
			raw = stem + "-"
		}
		if next.text = draft.Clean(raw); next.text == "" || isRule(next.text) {
			next.blanks++
			continue
		}
		next.width = width(next.text)
		next.indent = strings.IndexFunc(raw, func(r rune) bool { return !unicode.IsSpace(r) })
		lines = append(lines, next)
		next = line{}
	}
	return lines
}

// width counts characters, up to more than any wrapped line has.
func width(text string) int {
	return utf8.RuneCountInString(text[:min(len(text), 800)])
}

// isRule knows a heading's underline.
func isRule(text string) bool {
	return len(text) >= 3 && strings.IndexByte("=-_*~", text[0]) >= 0 && strings.Trim(text, "=-_*~ ") == ""
}

// layout is how a text is wrapped.
type layout struct {
	width  int // of a full line, or 0 if each paragraph has one line
	blanks int // between the lines of a paragraph: 1 if double-spaced
}

func measure(lines []line) layout {
	var open, runOn []int
	spaced := 0
	for i := 1; i < len(lines); i++ {
		if previous := lines[i-1]; previous.width >= 20 && previous.width <= 160 && !cue.EndsSentence(previous.text) {
			first, _ := utf8.DecodeRuneInString(lines[i].text)
			if unicode.IsLower(first) {
				runOn = append(runOn, previous.width)
				spaced += min(lines[i].blanks, 1)
			} else if unicode.Is(unicode.Lo, first) && lines[i].blanks == 0 {
				open = append(open, previous.width)
			}
		}
	}
	if len(runOn)*6 >= len(lines) && len(runOn) > 0 {
		slices.Sort(runOn)
		page := layout{width: runOn[len(runOn)*2/3]}
		if spaced*4 > len(runOn)*3 {
			page.blanks = 1
		}
		return page
	}
	// Scripts without capitals show their wrapping only by lines of even length.
	if len(open) >= 2 && len(open)*5 >= len(lines)*2 {
		slices.Sort(open)
		if width := open[len(open)*3/4]; open[len(open)/4]*5 >= width*4 {
			return layout{width: width}
		}
	}
	return layout{}
}

// continues reports whether next belongs to the paragraph that last is in.
func (l layout) continues(last, next *line, opening bool) bool {
	lower := cue.StartsLower(next.text)
	if isBroken(last.text) && (lower || next.blanks == 0 && !cue.IsListItem(next.text)) {
		return true
	}
	if strings.IndexByte(last.text, '\t') >= 0 || strings.IndexByte(next.text, '\t') >= 0 || cue.IsListItem(next.text) ||
		opening && cue.Heading(last.text) != cue.None {
		return false
	}
	ended := cue.EndsSentence(last.text)
	if lower && !ended {
		if l.width == 0 || next.blanks > l.blanks {
			return last.width >= 40 && (next.width >= 40 || cue.EndsSentence(next.text))
		}
		return last.width*3 >= l.width || !opening
	}
	if l.width == 0 || next.blanks > l.blanks || last.width > 2*l.width {
		return false
	}
	return lower || !opensPart(next.text) && l.wrapsBefore(last, next, ended, opening)
}

// wrapsBefore reports whether last ended only because it was full.
func (l layout) wrapsBefore(last, next *line, ended, opening bool) bool {
	word, _, spaced := strings.Cut(next.text, " ")
	filled := last.width + 1
	if spaced || !draft.Unspaced([]rune(word)[0]) {
		filled += utf8.RuneCountInString(word)
	}
	switch {
	case ended:
		return filled >= l.width && next.indent <= last.indent
	case opening && (cue.IsNumberedHeading(last.text) || cue.IsCapitals(last.text)):
		return cue.IsCapitals(last.text) && cue.IsCapitals(next.text) && filled >= l.width
	case opening:
		return filled*10 >= l.width*9 || strings.HasSuffix(last.text, ",")
	}
	return filled*10 >= l.width*7 || strings.HasSuffix(last.text, ",")
}

func opensPart(text string) bool {
	if cue.Heading(text) != cue.None || cue.IsNumberedHeading(text) || cue.CaptionLabel(text) > 0 {
		return true
	}
	label, _ := cue.RunIn(text, 0)
	return label == cue.Abstract || label == cue.Keywords || label == cue.Classes || label == cue.Thanks ||
		strings.HasPrefix(text, "Permission to make digital")
}

// isBroken reports whether a line ends inside a word.
func isBroken(text string) bool {
	stem, found := strings.CutSuffix(text, "-")
	last, _ := utf8.DecodeLastRuneInString(stem)
	return found && (unicode.IsLetter(last) || unicode.IsDigit(last))
}
