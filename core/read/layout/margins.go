package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// marginLine is a line that stands apart at the top or the bottom of its page.
type marginLine struct {
	*Line
	page int
	// level is its distance from the nearer edge, negative at the bottom.
	level int
	marks []string
}

// takeFurniture removes running heads, page numbers and stamps from the pages.
// It returns, for each page, those that no earlier page has shown.
func takeFurniture(pages []Page, bodySize float32) [][]draft.Block {
	var candidates []marginLine
	for i := range pages {
		candidates = append(candidates, marginLines(&pages[i], i, bodySize)...)
	}
	type place struct {
		mark  string
		level int
	}
	onPages := map[place][]int{}
	for _, c := range candidates {
		for _, mark := range c.marks {
			for level := c.level - 1; level <= c.level+1; level++ {
				if seen := onPages[place{mark, level}]; len(seen) == 0 || seen[len(seen)-1] != c.page {
					onPages[place{mark, level}] = append(seen, c.page)
				}
			}
		}
	}
	furniture, atLevel := map[*Line]bool{}, map[int]int{}
	for _, c := range candidates {
		repeated := slices.ContainsFunc(c.marks, func(mark string) bool { return len(onPages[place{mark, c.level}]) >= 2 })
		// In a short paper, each running head may stand only once.
		lone := len(pages) <= 4 && c.page > 0 && c.level > 0 && c.Baseline < 0.075*pages[c.page].Height && c.Size < 1.02*bodySize && !c.Bold &&
			!endsSentence(c.Text) && !cue.StartsLower(c.Text) && cue.Numbering(c.Text) == 0 && cue.Heading(c.Text) == cue.None
		if cue.IsPageNumber(c.Text) || lone || repeated && c.Size < 1.25*bodySize {
			furniture[c.Line] = true
			atLevel[c.level]++
		}
	}
	// A head that changes with each section shares its place with ones that repeat.
	for _, c := range candidates {
		if atLevel[c.level] >= max(2, len(pages)/3) && c.Size < 1.25*bodySize {
			furniture[c.Line] = true
		}
	}
	return remove(pages, furniture)
}

func remove(pages []Page, furniture map[*Line]bool) [][]draft.Block {
	firsts := make([][]draft.Block, len(pages))
	shown := map[string]bool{"": true}
	for i := range pages {
		kept := make([]Line, 0, len(pages[i].Lines))
		for j, line := range pages[i].Lines {
			if line.Text == "" {
				continue
			}
			if !line.Turned && !furniture[&pages[i].Lines[j]] {
				kept = append(kept, line)
			} else if key := cue.Key(line.Text); !shown[key] && !cue.IsPageNumber(line.Text) {
				shown[key] = true
				role := draft.Furniture
				if line.Turned && line.width() < pages[i].Height/3 {
					role = draft.Aside
				}
				firsts[i] = append(firsts[i], draft.Block{Text: line.Text, Role: role, Page: i + 1})
			}
		}
		pages[i].Lines = kept
	}
	return firsts
}

func marginLines(page *Page, index int, bodySize float32) (found []marginLine) {
	var lines []*Line
	for i := range page.Lines {
		if !page.Lines[i].Turned {
			lines = append(lines, &page.Lines[i])
		}
	}
	slices.SortStableFunc(lines, byBaseline)
	zone := float32(0.2)
	if page.Width > page.Height { // slides repeat their content, and have thin margins
		zone = 0.1
	}
	top := outermost(lines, bodySize, zone, func(l *Line) float32 { return l.Baseline / page.Height })
	for _, line := range lines[:top] {
		found = append(found, marginLine{line, index, int(math.Round(float64(line.Baseline / 3))), marksOf(line.Text, index)})
	}
	lines = lines[top:]
	slices.Reverse(lines)
	for _, line := range lines[:outermost(lines, bodySize, zone, func(l *Line) float32 { return 1 - l.Baseline/page.Height })] {
		found = append(found, marginLine{line, index, int(math.Round(float64((line.Baseline-page.Height)/3))) - 2, marksOf(line.Text, index)})
	}
	return found
}

// outermost counts the first lines that are near the edge and have white space
// after them. depth gives a line's distance from the edge, in page heights.
func outermost(lines []*Line, bodySize, zone float32, depth func(*Line) float32) (count int) {
	const mostRows = 4
	rows := 0
	for i, line := range lines {
		if depth(line) > zone || rows == mostRows {
			break
		}
		gap := float32(math.MaxFloat32)
		if i+1 < len(lines) {
			gap = abs(lines[i+1].Baseline - line.Baseline)
		}
		if gap > 0.5*line.Size {
			// A sentence runs on here, so the page's text has begun.
			if gap <= 1.6*line.Size && sameSize(line.Size, bodySize) && len(line.Text) > 40 && (cue.StartsLower(line.Text) || cue.StartsLower(lines[i+1].Text)) {
				break
			}
			rows++
		}
		if gap > 1.6*line.Size {
			count = i + 1
		}
	}
	return count
}

// marksOf returns what would show a line to be furniture if it recurred: its
// letters, and any number at either end that keeps step with the pages.
func marksOf(text string, page int) (marks []string) {
	if key := cue.Key(text); len(key) > 1 && cue.CaptionLabel(text) == 0 {
		marks = append(marks, key)
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '|' || r == '/' })
	if len(words) == 0 {
		return marks
	}
	for _, word := range [...]string{words[0], words[len(words)-1]} {
		if number, err := strconv.Atoi(word); err == nil && (strings.Contains(text, "\t") || strings.Contains(text, "|")) {
			marks = append(marks, strconv.Itoa(number-page))
		}
	}
	return marks
}
