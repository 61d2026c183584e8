package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"catchword/core/read/draft"
)

// line spells out a run.
func (r *run) line(reversedLigatures bool) Line {
	line := Line{Left: r.left, Right: r.right}
	line.Style, line.Baseline, line.Uniform = mainStyle(r.glyphs)
	for i := range r.glyphs {
		if isLost(r.glyphs[i].Rune) {
			line.Lost++
		}
	}
	if isRightToLeft(r.glyphs) {
		line.Text = draft.Clean(logicalOrder(r.glyphs, &line, reversedLigatures))
		return line
	}
	text := make([]byte, 0, len(r.glyphs)*5/4)
	opening := r.glyphs[0].Style
	var previous *Glyph
	for i := range r.glyphs {
		g := &r.glyphs[i]
		if isMark(g.Rune) {
			text = utf8.AppendRune(text, g.Rune)
			continue
		}
		if isLost(g.Rune) && i > 0 {
			continue
		}
		if line.Lead == 0 && g.Style.Font != opening.Font {
			line.Lead = len(draft.Clean(string(text)))
		}
		char := g.Rune
		if previous != nil {
			if gap := separator(previous, g, line.Size, i > 1 && r.glyphs[i-2].Rune == 'f' && sameGlyph(&r.glyphs[i-2], previous)); gap != 0 {
				text = append(text, gap)
			} else if line.raises(g) != line.raises(previous) && unicode.IsLetter(char) && unicode.IsLetter(previous.Rune) && line.partsMark(r.glyphs, i) {
				text = append(text, ' ') // a note's letter is no part of the word
			}
		}
		if line.raises(g) {
			char = draft.RaiseDigit(char)
			line.Marks++
		} else {
			line.Marks = 0
		}
		text = utf8.AppendRune(text, visible(char, i == 0))
		previous = g
	}
	line.Text = draft.Clean(string(text))
	return line
}

// partsMark reports whether the change of height before glyph i parts a word from
// the letters of a note, which stand before or after it.
func (l *Line) partsMark(glyphs []Glyph, i int) bool {
	if l.raises(&glyphs[i-1]) {
		return i == 1 || glyphs[i-1].Spaced
	}
	if strings.ContainsRune("IVX", glyphs[i-1].Rune) && strings.ContainsRune("eè", glyphs[i].Rune) { // "XIXe siècle"
		return false
	}
	end := i + 1
	for end < len(glyphs) && l.raises(&glyphs[end]) && !glyphs[end].Spaced {
		end++
	}
	return end == len(glyphs) || glyphs[end].Spaced || !unicode.IsLetter(glyphs[end].Rune)
}

func isLost(r rune) bool {
	return r < ' ' || r >= 0x7F && r < 0xA0 || r >= 0xE000 && r <= 0xF8FF || r == utf8.RuneError
}

// visible knows that symbol fonts give bullets private codes.
func visible(r rune, opensLine bool) rune {
	if opensLine && r >= 0xF000 && r <= 0xF0FF {
		return '•'
	}
	return r
}

func (l *Line) raises(g *Glyph) bool {
	return g.Style.Size < 0.86*l.Size && g.Baseline < l.Baseline-0.15*l.Size
}

// separator returns what stands between two glyphs: nothing, a space or a tab.
// Some programs draw an invisible space after each ligature.
func separator(left, right *Glyph, em float32, ligature bool) byte {
	gap := right.Left - left.Right
	adjacent := right.Order == left.Order+1
	switch {
	case gap > cellGap*em, gap > runGap*em && unicode.IsDigit(right.Rune) && !left.Style.Mono:
		return '\t'
	case draft.Unspaced(left.Rune) && draft.Unspaced(right.Rune) && gap < 0.45*em:
		return 0
	case adjacent && right.Spaced && (gap > 0.02*em || !ligature):
		return ' '
	case adjacent && gap > 0.6*em && !left.Style.Mono, !adjacent && gap > wordGap*em*0.7:
		return ' '
	}
	return 0
}

// mainStyle returns the style and the baseline of most glyphs, and whether nearly
// all letters share that font.
func mainStyle(glyphs []Glyph) (main Style, baseline float32, uniform bool) {
	type tally struct {
		style    *Style
		baseline float32
		count    int
	}
	var room [12]tally
	tallies, total := room[:0], 0
	for i := range glyphs {
		g := &glyphs[i]
		weight := 1
		if unicode.IsLetter(g.Rune) {
			weight = 8
		}
		total += weight
		at := 0
		for at < len(tallies) && tallies[at].style != g.Style && *tallies[at].style != *g.Style {
			at++
		}
		if at < len(tallies) {
			tallies[at].count += weight
		} else if at < len(room) {
			tallies = append(tallies, tally{g.Style, g.Baseline, weight})
		}
	}
	best, alike := tallies[0], 0
	for _, t := range tallies {
		if t.count > best.count {
			best = t
		}
	}
	main = *best.style
	for _, t := range tallies {
		if t.style.Font == main.Font || t.style.Bold && main.Bold {
			alike += t.count
		}
		// Small capitals are set at the size of their initials.
		if t.style.Font == main.Font && t.style.Size > main.Size && t.style.Size < 1.4*best.style.Size && t.baseline == best.baseline && t.count*20 > total {
			main.Size = t.style.Size
		}
	}
	return main, best.baseline, alike*10 >= total*9
}
