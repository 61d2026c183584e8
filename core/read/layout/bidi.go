package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"catchword/core/read/draft"
)

const lam = 'ل'

func isAlef(r rune) bool { return r == 'ا' || r == 'أ' || r == 'إ' || r == 'آ' }

func runsLeftwards(r rune) bool {
	return (r >= 0x590 && r <= 0x8FF || r >= 0xFB1D && r <= 0xFDFF || r >= 0xFE70 && r <= 0xFEFC) && unicode.IsLetter(r)
}

func isRightToLeft(glyphs []Glyph) bool {
	return slices.ContainsFunc(glyphs, func(g Glyph) bool { return runsLeftwards(g.Rune) })
}

// sameGlyph reports whether two characters come from one ligature.
func sameGlyph(a, b *Glyph) bool { return a.Left == b.Left && a.Right == b.Right }

// ligaturesAreReversed tells how a page spells its Arabic ligatures, which
// depends on its fonts. Lam-alef shows it, as no ligature is alef-lam.
func ligaturesAreReversed(glyphs []Glyph) bool {
	votes := 0
	for i := 1; i < len(glyphs); i++ {
		a, b := &glyphs[i-1], &glyphs[i]
		if !sameGlyph(a, b) || i+1 < len(glyphs) && sameGlyph(b, &glyphs[i+1]) || i > 1 && sameGlyph(a, &glyphs[i-2]) {
			continue
		}
		if isAlef(a.Rune) && b.Rune == lam {
			votes++
		} else if a.Rune == lam && isAlef(b.Rune) {
			votes--
		}
	}
	return votes >= 0
}

// cluster is what one glyph spells, with its vowel marks, or a gap.
type cluster struct {
	letters     []rune
	left, right float32
	first, last int32
	spaced      bool
}

func (c *cluster) middle() float32 { return (c.left + c.right) / 2 }

// logicalOrder spells a line with Arabic or Hebrew in the order of reading. Only
// positions can be trusted for that: the stream may run either way, or jump.
func logicalOrder(glyphs []Glyph, line *Line, reversedLigatures bool) string {
	visual := withGaps(findClusters(glyphs, line, reversedLigatures), line.Size)
	leftwards, rightwards := 0, 0
	for _, c := range visual {
		if runsLeftwards(c.letters[0]) {
			leftwards++
		} else if unicode.IsLetter(c.letters[0]) {
			rightwards++
		}
	}
	if leftwards*2 < rightwards {
		reverseRuns(visual, runsLeftwards, isLatin)
	} else {
		slices.Reverse(visual)
		reverseRuns(visual, isLatin, runsLeftwards)
	}
	var text []rune
	for _, c := range visual {
		text = append(text, c.letters...)
	}
	return string(faceBrackets(text))
}

func isLatin(r rune) bool { return unicode.IsLetter(r) && !runsLeftwards(r) }

// findClusters returns the clusters from left to right.
func findClusters(glyphs []Glyph, line *Line, reversedLigatures bool) (clusters []cluster) {
	for i := range glyphs {
		g := &glyphs[i]
		switch n := len(clusters); {
		case isMark(g.Rune):
		case n > 0 && g.Left == clusters[n-1].left && g.Right == clusters[n-1].right:
			c := &clusters[n-1]
			if c.last = g.Order; reversedLigatures && runsLeftwards(g.Rune) {
				c.letters = slices.Insert(c.letters, 0, g.Rune)
			} else {
				c.letters = append(c.letters, g.Rune)
			}
		case line.raises(g):
			clusters = append(clusters, cluster{[]rune{draft.RaiseDigit(g.Rune)}, g.Left, g.Right, g.Order, g.Order, g.Spaced})
		default:
			clusters = append(clusters, cluster{[]rune{g.Rune}, g.Left, g.Right, g.Order, g.Order, g.Spaced})
		}
	}
	slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(a.middle(), b.middle()) })
	for _, g := range glyphs {
		if !isMark(g.Rune) {
			continue
		}
		x := (g.Left + g.Right) / 2
		at, _ := slices.BinarySearchFunc(clusters, x, func(c cluster, x float32) int { return cmp.Compare(c.middle(), x) })
		if at == len(clusters) || at > 0 && x-clusters[at-1].right < clusters[at].left-x {
			at--
		}
		if c := &clusters[at]; abs(c.middle()-x) < line.Size && abs(g.Baseline-line.Baseline) < line.Size && runsLeftwards(c.letters[0]) {
			c.letters = append(c.letters, g.Rune)
		}
	}
	return clusters
}

func withGaps(clusters []cluster, em float32) []cluster {
	spaced := make([]cluster, 0, len(clusters)*5/4)
	for i, c := range clusters {
		if i > 0 {
			before := &clusters[i-1]
			gap := c.left - before.right
			hinted := c.first == before.last+1 && c.spaced || before.first == c.last+1 && before.spaced
			// The tails of these letters reach into the space after them.
			overhangs := strings.ContainsRune("رزوؤ", c.letters[len(c.letters)-1])
			if gap > 1.5*em {
				spaced = append(spaced, cluster{letters: []rune{'\t'}})
			} else if gap > 0.15*em || hinted && (gap > 0.03*em || overhangs) {
				spaced = append(spaced, cluster{letters: []rune{' '}})
			}
		}
		spaced = append(spaced, c)
	}
	return spaced
}

// reverseRuns reverses each stretch that runs against the line: words for which
// against is true, with whatever is between them, and numbers.
func reverseRuns(clusters []cluster, against, with func(rune) bool) {
	for start := 0; start < len(clusters); start++ {
		first := clusters[start].letters[0]
		if !against(first) && !unicode.IsNumber(first) {
			continue
		}
		end, words := start, against(first)
		for i := start + 1; i < len(clusters); i++ {
			r := clusters[i].letters[0]
			if with(r) || r == '\t' || !words && i > end+1 && !against(r) && clusters[i-1].letters[0] == ' ' {
				break
			}
			if against(r) || unicode.IsNumber(r) && i <= end+2 && clusters[i-1].letters[0] != ' ' {
				end, words = i, words || against(r)
			}
		}
		if words || against('a') {
			slices.Reverse(clusters[start : end+1])
		}
		start = end
	}
}

// faceBrackets turns each bracket towards the words that it touches, since some
// fonts name a mirrored bracket by its look and others by its meaning.
func faceBrackets(text []rune) []rune {
	const opening, closing = "([{", ")]}"
	for i, r := range text {
		kind := max(strings.IndexRune(opening, r), strings.IndexRune(closing, r))
		if kind < 0 {
			continue
		}
		before := i > 0 && !unicode.IsSpace(text[i-1])
		after := i+1 < len(text) && (unicode.IsLetter(text[i+1]) || unicode.IsDigit(text[i+1]))
		if after && !before {
			text[i] = rune(opening[kind])
		} else if before && !after {
			text[i] = rune(closing[kind])
		}
	}
	return text
}
