package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

type box struct{ left, top, right, bottom float32 }

func (b box) union(other box) box {
	return box{min(b.left, other.left), min(b.top, other.top), max(b.right, other.right), max(b.bottom, other.bottom)}
}

func (l *Line) box() box { return box{l.Left, l.top(), l.Right, l.bottom()} }

// paragraph is lines that read on, within one column of one page.
type paragraph struct {
	box
	Style
	lines []*Line
	text  []byte
	// page is where it ends, once it is rejoined across pages.
	firstPage, page int
	role            draft.Role
	// uniform is set when every line is in the paragraph's font.
	uniform bool
	// indented is about the first line, and full about the last.
	indented, full bool
	// opens and closes are set for the first and the last paragraph of a stack.
	opens, closes bool
}

func byBaseline(a, b *Line) int { return cmp.Compare(a.Baseline, b.Baseline) }

// stack is lines of one size, each directly under the one before.
type stack []*Line

func findStacks(page *Page) []stack {
	const farthest, mostCompared = 2.7, 200
	lines := make([]*Line, len(page.Lines))
	for i := range lines {
		lines[i] = &page.Lines[i]
	}
	slices.SortStableFunc(lines, byBaseline)
	above, below := make([]int, len(lines)), make([]int, len(lines))
	for i, line := range lines {
		above[i] = -1
		for j := i - 1; j >= max(0, i-mostCompared) && line.Baseline-lines[j].Baseline <= farthest*line.Size; j-- {
			other := lines[j]
			if line.Baseline-other.Baseline < 0.6*line.Size || min(line.Right, other.Right) <= max(line.Left, other.Left) || isScrap(other, line) {
				continue
			}
			if above[i] < 0 {
				above[i] = j
			} else if lines[above[i]].Baseline-other.Baseline < 0.4*line.Size { // it spans two columns
				above[i] = -1
				break
			}
		}
		if above[i] >= 0 && !isScrap(line, lines[above[i]]) {
			below[above[i]]++
		}
	}
	var stacks []stack
	stackOf := make([]int, len(lines))
	for i, line := range lines {
		if j := above[i]; j >= 0 && below[j] == 1 && sameSize(line.Size, lines[j].Size) && !isScrap(line, lines[j]) {
			stackOf[i] = stackOf[j]
			stacks[stackOf[i]] = append(stacks[stackOf[i]], line)
		} else {
			stackOf[i] = len(stacks)
			stacks = append(stacks, stack{line})
		}
	}
	return stacks
}

// isScrap knows a piece of a formula, such as a numerator, between lines of text.
func isScrap(piece, text *Line) bool {
	return piece.width() < 3*text.Size && text.width() > 10*text.Size && piece.Left > text.Left+2*text.Size && len(piece.Text) < 12
}

// untab removes the tabs that are only the wide spaces of a justified line, or
// the gap after an item's number.
func (s stack) untab() {
	for _, line := range s {
		if label, rest, found := strings.Cut(line.Text, "\t"); found && utf8.RuneCountInString(label) <= 7 && !strings.Contains(rest, "\t") &&
			(cue.IsListItem(label+" X") || cue.Numbering(line.Text) > 0) && !cue.IsFigures(rest) {
			line.Text = label + " " + rest
		}
	}
	for i, line := range s {
		if !strings.Contains(line.Text, "\t") {
			continue
		}
		flush := func(j int) bool {
			return j >= 0 && j < len(s) && !strings.Contains(s[j].Text, "\t") && abs(s[j].Right-line.Right) < 0.3*line.Size && s[j].width() < line.width()+3*line.Size
		}
		if (flush(i-1) || flush(i+1)) && !cue.IsFigures(line.Text) && !cue.IsContentsEntry(line.Text) {
			line.Text = strings.ReplaceAll(line.Text, "\t", " ")
		}
	}
}

// edges returns the margins of the column around line i.
func (s stack) edges(i int) (left, right float32) {
	const reach = 3
	left, right = s[i].Left, s[i].Right
	for _, line := range s[max(0, i-reach):min(len(s), i+reach+2)] {
		left, right = min(left, line.Left), max(right, line.Right)
	}
	// Text that flows round a figure has a nearer margin for a while.
	for _, j := range [...]int{i - 1, i + 1} {
		if j >= 0 && j < len(s) && abs(s[j].Right-s[i].Right) < 0.1*s[i].Size && s[i].width() > 10*s[i].Size {
			return left, s[i].Right
		}
	}
	return left, right
}

// leading returns the usual distance between the lines around line i.
func (s stack) leading(i int) float32 {
	const reach = 2
	least := 2.2 * s[i].Size
	if len(s) <= 3 {
		least = 1.45 * s[i].Size
	}
	for j := max(1, i-reach); j < min(len(s), i+reach+1); j++ {
		least = min(least, s[j].Baseline-s[j-1].Baseline)
	}
	return max(least, 1.1*s[i].Size)
}

func (s stack) paragraphs(page int, bodySize float32) (found []*paragraph) {
	s.untab()
	start, list := 0, s.keywordLines()
	for i := 1; i <= len(s); i++ {
		if i < len(s) && i < list && !s.breaksBefore(i, start, bodySize) || i < len(s) && i >= list && strings.HasSuffix(s[i-1].Text, "-") {
			continue
		}
		p := &paragraph{box: s[start].box(), Style: s[start].Style, lines: s[start:i], firstPage: page, page: page, uniform: true, opens: start == 0, closes: i == len(s)}
		if len(p.lines) > 1 {
			p.Style = s[start+1].Style
		}
		for _, line := range p.lines {
			p.box = p.union(line.box())
			p.text = draft.JoinLine(p.text, line.Text)
			p.uniform = p.uniform && line.Uniform && (line.Font == p.Font || line.Bold && p.Bold)
		}
		left, _ := s.edges(start)
		_, right := s.edges(i - 1)
		p.indented = s[start].Left > left+0.6*p.Size
		p.full = s[i-1].width() > 8*p.Size && right-s[i-1].Right < max(2*p.Size, (right-left)/7)
		found, start = append(found, p), i
	}
	return found
}

// keywordLines returns where a stack ends in a label and a keyword a line, or
// else its length.
func (s stack) keywordLines() int {
	const mostKeywords = 12
	for i := len(s) - 1; i >= max(0, len(s)-mostKeywords) && len(s[i].Text) < 60 && !strings.ContainsAny(s[i].Text, ",;·.،"); i-- {
		if cue.Heading(s[i].Text) == cue.Keywords {
			return i
		}
	}
	return len(s)
}

// breaksBefore reports whether line i ends the paragraph that began at start.
func (s stack) breaksBefore(i, start int, bodySize float32) bool {
	a, b := s[i-1], s[i]
	em := b.Size
	left, right := s.edges(i - 1)
	ended, lower := endsSentence(a.Text), cue.StartsLower(b.Text)
	slack := right - a.Right
	spaced := b.Baseline-a.Baseline > 1.22*s.leading(i)+0.3
	switch {
	case strings.Contains(a.Text, "\t") && !lower, strings.Contains(b.Text, "\t") && cue.IsFigures(b.Text):
		return true
	case lower && !cue.IsListItem(b.Text) && !ended && slack < (right-left)/4 && (!spaced || a.Bold == b.Bold):
		return false
	case spaced, opensPart(b, ended || slack > 2*em), i == start+1 && cue.Heading(a.Text) != cue.None, changesType(a, b, i == start+1):
		return true
	case strings.Contains(b.Text, "\t"), cue.IsContentsEntry(a.Text) && strings.Contains(a.Text, ".."):
		return true
	case !ended && isDisplayed(a, b, bodySize):
		return false
	case slack > firstWordWidth(b)+em && (ended || slack > (right-left)/4 && (!lower || a.width() <= 6*em)):
		return true
	case b.Left > a.Left+0.6*em:
		return ended && (i+1 == len(s) || s[i+1].Left < b.Left-0.3*em || i > start+1 && !lower)
	}
	// An entry with a hanging indent begins.
	return b.Left < a.Left-0.6*em && i > start+1 && !lower && (ended || slack > em)
}

// endsSentence looks past the marks of footnotes.
func endsSentence(text string) bool {
	return cue.EndsSentence(strings.TrimRight(text, "⁰¹²³⁴⁵⁶⁷⁸⁹,–"+" ")) && !strings.HasSuffix(text, ",")
}

// opensPart reports whether a line's wording starts something new.
func opensPart(line *Line, afterEnd bool) bool {
	if cue.Heading(line.Text) != cue.None && afterEnd {
		return true
	}
	if label, _ := cue.RunIn(line.Text, line.Lead); label == cue.Keywords || label == cue.Classes || label != cue.None && afterEnd {
		return true
	}
	first, _ := utf8.DecodeRuneInString(line.Text)
	return afterEnd && strings.ContainsRune("¹²³⁴⁵⁶⁷⁸⁹", first) || cue.IsListItem(line.Text) && (afterEnd || first > 0x2021) || afterEnd && (cue.CaptionLabel(line.Text) > 0 || cue.IsNotice(line.Text))
}

// changesType reports whether a heading in bold or another font starts or ends.
func changesType(a, b *Line, aOpens bool) bool {
	if a.Bold != b.Bold {
		return a.Bold && a.Uniform || b.Bold && b.Uniform && endsSentence(a.Text)
	}
	return aOpens && a.Uniform && b.Uniform && a.Font != b.Font && a.Right < b.Right-2*a.Size
}

// isDisplayed knows two lines of a title or a heading, which break where their
// sense does.
func isDisplayed(a, b *Line, bodySize float32) bool {
	centred := abs(a.Left+a.Right-b.Left-b.Right) < a.Size && abs(a.Left-b.Left) > 0.3*a.Size
	return a.Font == b.Font && cue.Numbering(b.Text) == 0 && (a.Size > 1.2*bodySize || centred && (a.Bold || cue.IsCapitals(a.Text) && cue.IsCapitals(b.Text)))
}

func firstWordWidth(line *Line) float32 {
	word, _, _ := strings.Cut(line.Text, " ")
	if first, _ := utf8.DecodeRuneInString(word); draft.Unspaced(first) {
		return line.Size
	}
	return line.width() * float32(len(word)+1) / float32(len(line.Text))
}
