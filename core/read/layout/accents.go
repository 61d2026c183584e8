package layout

import "unicode"

// combining returns the mark that a free-standing accent stands for, or 0.
func combining(accent rune) rune {
	const accents, marks = "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛,ˊˋ", "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0326\u0301\u0300"
	if accent > 0x2DD || accent >= 'a' && accent <= 'z' {
		return 0
	}
	index := 0
	for _, r := range accents {
		if r == accent {
			return []rune(marks)[index]
		}
		index++
	}
	return 0
}

// placeAccents turns an accent that is drawn over or under a letter, as TeX does
// it, into a combining mark after that letter.
func placeAccents(glyphs []Glyph) []Glyph {
	for i := 0; i < len(glyphs); i++ {
		accent := glyphs[i]
		mark := combining(accent.Rune)
		if mark == 0 {
			continue
		}
		base := findBase(glyphs, i)
		if base < 0 {
			continue
		}
		accent.Rune = mark
		switch letter := &glyphs[base]; letter.Rune {
		case 'ı':
			letter.Rune = 'i'
		case 'ȷ':
			letter.Rune = 'j'
		}
		if base > i {
			copy(glyphs[i:base], glyphs[i+1:base+1])
			glyphs[base], i = accent, base
		} else {
			copy(glyphs[base+2:i+1], glyphs[base+1:i])
			glyphs[base+1] = accent
		}
	}
	return glyphs
}

// findBase returns the place of the letter that the accent at i overlaps, or -1.
func findBase(glyphs []Glyph, i int) int {
	// PDFium may move an accent to the end of its line.
	const reach = 150
	accent := &glyphs[i]
	middle := (accent.Left + accent.Right) / 2
	under := func(at int) bool {
		if at < 0 || at >= len(glyphs) {
			return false
		}
		g := &glyphs[at]
		margin := (g.Right - g.Left) / 8
		if middle < g.Left+margin || middle > g.Right-margin || abs(accent.Baseline-g.Baseline) > 0.6*g.Style.Size || !unicode.IsLetter(g.Rune) {
			return false
		}
		// A comma on the baseline is only kerned under its neighbour.
		return accent.Rune != ',' || accent.Baseline > g.Baseline+0.08*g.Style.Size
	}
	for distance := 1; distance <= reach; distance++ {
		if under(i + distance) {
			return i + distance
		}
		if under(i - distance) {
			return i - distance
		}
		if accent.Rune == ',' && distance == 2 && (i == 0 || glyphs[i-1].Baseline == accent.Baseline) {
			break
		}
	}
	return -1
}
