package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Gaps, in ems.
const (
	// wordGap is wider than any kerning.
	wordGap = 0.18
	// runGap may part two columns.
	runGap = 0.85
	// cellGap parts the cells of a row.
	cellGap = 1.1
)

// run is glyphs that follow each other closely on one baseline.
type run struct {
	glyphs                      []Glyph
	left, right, baseline, size float32
	first, last                 int32 // in the page's stream
}

// Lines sets glyphs, given in the order of the page's stream, into lines. It
// changes the glyphs.
func Lines(glyphs []Glyph) []Line {
	if len(glyphs) == 0 {
		return nil
	}
	reversed := ligaturesAreReversed(glyphs)
	rows := findRows(findRuns(placeAccents(dropLineNumbers(glyphs))))
	gutters := findGutters(rows)
	var lines []Line
	spans := spansOf(rows)
	for i, row := range rows {
		for len(row) > 0 {
			joined, n := row[0], 1
			for ; n < len(row) && joined.accepts(&row[n], gutters, spans[max(0, i-2):min(len(spans), i+3)]); n++ {
				joined.absorb(&row[n])
			}
			if line := joined.line(reversed); (line.Text != "" || line.Lost > 0) && !isShadow(&line, lines) {
				lines = append(lines, line)
			}
			row = row[n:]
		}
	}
	return joinDropCaps(lines)
}

// isShadow reports whether a line was just drawn, in nearly the same place.
func isShadow(line *Line, drawn []Line) bool {
	return slices.ContainsFunc(drawn[max(0, len(drawn)-4):], func(l Line) bool {
		return l.Text == line.Text && abs(l.Left-line.Left) < 0.5*l.Size && abs(l.Baseline-line.Baseline) < 0.5*l.Size
	})
}

func isMark(r rune) bool { return r >= 0x300 && unicode.Is(unicode.Mn, r) }

func findRuns(glyphs []Glyph) (runs []run) {
	start := 0
	for i := range glyphs {
		g := &glyphs[i]
		if len(runs) == 0 || !isMark(g.Rune) && !runs[len(runs)-1].continuesWith(g) {
			start = i
			runs = append(runs, run{left: g.Left, right: g.Right, baseline: g.Baseline, size: g.Style.Size, first: g.Order})
		}
		r := &runs[len(runs)-1]
		r.glyphs, r.last = glyphs[start:i+1:i+1], g.Order
		if isMark(g.Rune) {
			continue
		}
		r.left, r.right = min(r.left, g.Left), max(r.right, g.Right)
		if g.Style.Size > r.size*1.05 {
			r.size, r.baseline = g.Style.Size, g.Baseline
		}
	}
	return runs
}

func (r *run) continuesWith(g *Glyph) bool {
	em := max(r.size, g.Style.Size)
	isDropCap := len(r.glyphs) <= 2 && r.size > 1.9*g.Style.Size && unicode.IsLetter(g.Rune)
	return abs(g.Baseline-r.baseline) < 0.55*em && !isDropCap &&
		g.Left < r.right+runGap*min(em, 1.3*g.Style.Size) && g.Right > r.left-runGap*em
}

// findRows groups runs by baseline, from the top, each row from the left.
func findRows(runs []run) (rows [][]run) {
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.baseline, b.baseline) })
	for len(runs) > 0 {
		n := 1
		for n < len(runs) && runs[n].baseline-runs[n-1].baseline < 0.3*runs[n].size && runs[n].baseline-runs[0].baseline < 0.6*runs[n].size {
			n++
		}
		slices.SortStableFunc(runs[:n], func(a, b run) int { return cmp.Compare(a.left, b.left) })
		rows, runs = append(rows, runs[:n]), runs[n:]
	}
	return rows
}

// gutter is the white space between two columns of text.
type gutter struct {
	left, right, top, bottom float32
	rows                     int
}

// findGutters matters on pages that are drawn row by row, across their columns.
func findGutters(rows [][]run) (gutters []gutter) {
	const columnWidth, leastRows, mostGutters = 10, 2, 64
	for _, row := range rows {
		for i := 1; i < len(row); i++ {
			a, b := &row[i-1], &row[i]
			if a.right-a.left < columnWidth*a.size || b.right-b.left < columnWidth*b.size || b.left-a.right < runGap*a.size {
				continue
			}
			at := slices.IndexFunc(gutters, func(g gutter) bool {
				return min(g.right, b.left)-max(g.left, a.right) > 0.6*a.size && (g.rows > 1 || a.baseline < g.bottom)
			})
			if at >= 0 {
				g := &gutters[at]
				g.left, g.right, g.bottom = max(g.left, a.right), min(g.right, b.left), a.baseline+4*a.size
				g.rows++
			} else if len(gutters) < mostGutters {
				gutters = append(gutters, gutter{left: a.right, right: b.left, top: a.baseline - 4*a.size, bottom: a.baseline + 4*a.size, rows: 1})
			}
		}
	}
	return slices.DeleteFunc(gutters, func(g gutter) bool { return g.rows < leastRows })
}

// accepts reports whether next, the run to the right, is in the same line.
func (r *run) accepts(next *run, gutters []gutter, nearby [][]span) bool {
	em := min(r.size, next.size)
	gap := next.left - r.right
	if max(r.size, next.size) > 1.9*em || abs(r.baseline-next.baseline) > 0.5*max(r.size, next.size) {
		return false
	}
	if gap < 0.6*em {
		return gap > -em || isRightToLeft(next.glyphs) || next.right-next.left < 2*em
	}
	drawnTogether := next.first <= r.last+3 && r.first <= next.last+3
	return (drawnTogether || r.isBridged(next, nearby)) && !slices.ContainsFunc(gutters, func(g gutter) bool {
		return r.right < g.right && next.left > g.left && r.baseline > g.top && r.baseline < g.bottom
	})
}

// span is where a run was before any was joined.
type span struct{ left, right, baseline float32 }

func spansOf(rows [][]run) [][]span {
	spans := make([][]span, len(rows))
	for i, row := range rows {
		for _, r := range row {
			spans[i] = append(spans[i], span{r.left, r.right, r.baseline})
		}
	}
	return spans
}

// isBridged reports whether the lines around the gap before next run across it,
// so that it is a wide space and no gutter. Arabic is often drawn out of order,
// and for it one such line is enough.
func (r *run) isBridged(next *run, nearby [][]span) bool {
	above, below := false, false
	for _, row := range nearby {
		for _, s := range row {
			if distance := s.baseline - r.baseline; s.left < r.right && s.right > next.left && abs(distance) < 2.2*r.size && abs(distance) > 0.7*r.size {
				above, below = above || distance < 0, below || distance > 0
			}
		}
	}
	return next.left-r.right < 3*r.size && (above && below || (above || below) && isRightToLeft(next.glyphs) && next.right-next.left < 15*r.size)
}

func (r *run) absorb(next *run) {
	if len(next.glyphs) > len(r.glyphs) {
		r.size, r.baseline = next.size, next.baseline
	}
	r.glyphs = append(r.glyphs, next.glyphs...)
	r.right, r.first, r.last = max(r.right, next.right), min(r.first, next.first), max(r.last, next.last)
}

// joinDropCaps gives a paragraph's large initial back to its first line.
func joinDropCaps(lines []Line) []Line {
	const reach = 24
	for i := range lines {
		initial := &lines[i]
		if letters := []rune(strings.TrimLeft(initial.Text[:min(len(initial.Text), 8)], `“"‘`)); len(letters) != 1 || !unicode.IsUpper(letters[0]) {
			continue
		}
		for j := max(i-reach, 0); j < min(i+4, len(lines)); j++ {
			if l := &lines[j]; initial.Size > 1.8*l.Size && len(l.Text) > 10 && l.Baseline > initial.top() && l.Baseline < initial.bottom() &&
				abs(l.Left-initial.Right) < 1.5*l.Size {
				l.Text, l.Left, l.Lead, initial.Text = initial.Text+l.Text, initial.Left, 0, ""
				break
			}
		}
	}
	return slices.DeleteFunc(lines, func(l Line) bool { return l.Text == "" && l.Lost == 0 })
}
