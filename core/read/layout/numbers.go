package layout

import (
	"cmp"
	"math"
	"slices"
	"unicode"
)

// dropLineNumbers removes the numbers that manuscripts print beside their lines:
// numbers outside all letters, which rise down the page by a steady step.
func dropLineNumbers(glyphs []Glyph) []Glyph {
	// A preprint server's banner is wider than the text.
	const bannerHeight = 24
	top, bottom := float32(math.MaxFloat32), float32(0)
	for i := range glyphs {
		top, bottom = min(top, glyphs[i].Baseline), max(bottom, glyphs[i].Baseline)
	}
	left, right := float32(math.MaxFloat32), float32(0)
	for i := range glyphs {
		if g := &glyphs[i]; (g.Left < left || g.Right > right) && g.Baseline > top+bannerHeight && g.Baseline < bottom-bannerHeight/2 && unicode.IsLetter(g.Rune) {
			left, right = min(left, g.Left), max(right, g.Right)
		}
	}
	for _, outside := range [...]func(Glyph) bool{
		func(g Glyph) bool { return g.Right < left-2 && g.Rune >= '0' && g.Rune <= '9' },
		func(g Glyph) bool { return g.Left > right+2 && g.Rune >= '0' && g.Rune <= '9' },
	} {
		if left < right && countsLines(glyphs, outside) {
			glyphs = slices.DeleteFunc(glyphs, outside)
		}
	}
	return glyphs
}

func countsLines(glyphs []Glyph, outside func(Glyph) bool) bool {
	type number struct {
		value    int
		baseline float32
	}
	var numbers []number
	for i, g := range glyphs {
		if !outside(g) {
			continue
		}
		// "1." is an item of a list.
		if i+1 < len(glyphs) && glyphs[i+1].Rune == '.' {
			return false
		}
		if len(numbers) == 0 || g.Baseline != numbers[len(numbers)-1].baseline {
			numbers = append(numbers, number{baseline: g.Baseline})
		}
		last := &numbers[len(numbers)-1]
		last.value = last.value%1e6*10 + int(g.Rune-'0')
	}
	slices.SortFunc(numbers, func(a, b number) int { return cmp.Compare(a.baseline, b.baseline) })
	var steps [11]int
	for i := 1; i < len(numbers); i++ {
		if step := numbers[i].value - numbers[i-1].value; step > 0 && step < len(steps) {
			steps[step]++
		}
	}
	steady := slices.Max(steps[:])
	return steady >= 4 && steady*10 >= len(numbers)*7
}
