package layout

import (
	"math"
	"slices"
	"unicode"
)

// dropLineNumbers removes the numbers that manuscripts print beside their lines:
// numbers outside all letters, which rise down the page by a steady step.
func dropLineNumbers(glyphs []Glyph) []Glyph {
	left, right := float32(math.MaxFloat32), float32(0)
	for i := range glyphs {
		if g := &glyphs[i]; (g.Left < left || g.Right > right) && unicode.IsLetter(g.Rune) {
			left, right = min(left, g.Left), max(right, g.Right)
		}
	}
	for _, outside := range [...]func(Glyph) bool{
		func(g Glyph) bool { return g.Right < left-2 && unicode.IsDigit(g.Rune) },
		func(g Glyph) bool { return g.Left > right+2 && unicode.IsDigit(g.Rune) },
	} {
		if countsLines(glyphs, outside) {
			glyphs = slices.DeleteFunc(glyphs, outside)
		}
	}
	return glyphs
}

func countsLines(glyphs []Glyph, outside func(Glyph) bool) bool {
	var numbers []int
	var baseline float32
	for i, g := range glyphs {
		if g.Rune > '9' || !outside(g) {
			continue
		}
		// "1." is an item of a list.
		if i+1 < len(glyphs) && glyphs[i+1].Rune == '.' {
			return false
		}
		if len(numbers) == 0 || g.Baseline != baseline {
			numbers, baseline = append(numbers, 0), g.Baseline
		}
		numbers[len(numbers)-1] = numbers[len(numbers)-1]%1e6*10 + int(g.Rune-'0')
	}
	steady := 0
	for i := 1; i < len(numbers); i++ {
		if step := numbers[i] - numbers[i-1]; step == 1 || step == 5 {
			steady++
		}
	}
	return steady >= 4 && steady*10 >= len(numbers)*7
}
