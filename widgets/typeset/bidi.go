package typeset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/text/unicode/bidi"
)

// RightToLeft reports whether a paragraph starts with, or is mostly in, a
// right-to-left script. The second test keeps an Arabic sentence that opens with
// a Latin acronym the right way round.
func RightToLeft(text string) bool {
	var left, right int
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			left++
		case bidi.R, bidi.AL:
			if left == 0 {
				return true
			}
			right++
		}
	}
	return right > left
}

// withLevels gives each run its embedding level (UAX #9), by rune. The segmenter
// keeps only directions, which lose one case: in a left-to-right paragraph, a
// number after right-to-left text belongs to that text (rules W7 and I1).
func withLevels(runs []shaping.Input, rightToLeft bool) (split []shaping.Input, levels []uint8) {
	for _, run := range runs {
		level := uint8(0)
		switch {
		case run.Direction == di.DirectionRTL:
			level = 1
		case rightToLeft:
			level = 2
		case len(levels) > 0 && levels[len(levels)-1] == 1:
			if n := numberLength(run.Text[run.RunStart:run.RunEnd]); n > 0 {
				number := run
				number.RunEnd, run.RunStart = run.RunStart+n, run.RunStart+n
				split, levels = append(split, number), append(levels, slices.Repeat([]uint8{2}, n)...)
			}
		}
		if run.RunStart < run.RunEnd {
			split, levels = append(split, run), append(levels, slices.Repeat([]uint8{level}, run.RunEnd-run.RunStart)...)
		}
	}
	return split, levels
}

func numberLength(text []rune) (length int) {
	for i, r := range text {
		if unicode.IsDigit(r) {
			length = i + 1
		} else if !strings.ContainsRune(".,:/%+-٫٬", r) {
			break
		}
	}
	return length
}

type levelledRun struct {
	shaping.Output
	level uint8
}

// reorder puts a line's runs in order from left to right (rule L2).
func reorder(runs []levelledRun) {
	for level := uint8(2); level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
