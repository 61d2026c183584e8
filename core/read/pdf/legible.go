package pdf

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/layout"
)

// isPicture reports whether a page shows text that it does not hold: it is a
// scan, or its letters are drawn as outlines.
func isPicture(p *page, stamped bool) bool {
	const outlinedLine, outlinedPage = 400, 20000
	if p.Covered == 0 && p.Shapes == 0 {
		return false
	}
	if letters(p.Page.Page) == 0 {
		return p.Covered > 0.1 || p.Shapes > outlinedLine
	}
	return stamped && p.Covered > 0.6 || p.Shapes > outlinedPage
}

func letters(page layout.Page) (count int) {
	for _, line := range page.Lines {
		count += utf8.RuneCountInString(cue.Key(line.Text))
	}
	return count
}

// stampedOnly reports whether the little text on a file's pictured pages is a
// stamp, such as a scanner's name or a library's notice, and not what slides
// say about their pictures.
func stampedOnly(pages []page) bool {
	texts := map[string]bool{}
	pictured := 0
	for i := range pages {
		if p := &pages[i]; p.Covered > 0.6 && len(p.Lines) > 0 {
			if p.Width > p.Height {
				texts[cue.Key(p.Lines[0].Text+p.Lines[len(p.Lines)-1].Text)] = true
			}
			pictured++
		}
	}
	return len(texts) == 0 || len(texts) == 1 && pictured*2 > len(pages)
}

// dropGarbled removes the lines whose characters are not the letters that the
// page shows, because their font has no character map or a wrong one. It reports
// whether they matter, as stray signs of a formula do not, and the title on
// the first page does.
func dropGarbled(p *page, first bool) bool {
	// Many fonts without a map use ASCII codes and read well, so only the words tell.
	tallies := map[uint32]*wordTally{}
	for _, line := range p.Lines {
		t := tallies[line.Font]
		if t == nil {
			t = &wordTally{unmapped: p.Unmapped[line.Font]}
			tallies[line.Font] = t
		}
		t.addLine(line.Text, line.Lost)
	}
	dropped, inLongLines, largestDropped, largestKept := 0, 0, float32(0), float32(0)
	p.Lines = slices.DeleteFunc(p.Lines, func(line layout.Line) bool {
		glyphs := utf8.RuneCountInString(line.Text) + line.Lost
		garbled := tallies[line.Font].isGarbled()
		if garbled && line.Uniform && line.Right-line.Left > 3*line.Size {
			if dropped += glyphs; glyphs >= 25 {
				inLongLines += glyphs
			}
			largestDropped = max(largestDropped, line.Size)
		} else if !garbled {
			largestKept = max(largestKept, line.Size)
		}
		return garbled
	})
	const twoLines = 120
	return inLongLines > twoLines || dropped*4 > p.Glyphs || len(p.Lines) == 0 && p.Glyphs > 10 || first && dropped >= 10 && largestDropped > 1.2*largestKept
}

// misspeltPercent of Arabic words is far above what typing errors cause.
const misspeltPercent = 7

// wordTally is the evidence about one font on one page.
type wordTally struct {
	unmapped            bool
	kept, lost          int
	sound, odd, symbols int
	arabic, misspelt    int
}

func (t *wordTally) addLine(text string, lost int) {
	t.lost += lost
	for word := range strings.FieldsSeq(text) {
		t.kept += utf8.RuneCountInString(word)
		if t.unmapped || word[0] >= utf8.RuneSelf {
			t.add(word)
		} else {
			t.sound++
		}
	}
}

func (t *wordTally) isGarbled() bool {
	return t.lost > t.kept || t.odd >= 10 && t.odd > t.sound || t.arabic >= 20 && t.misspelt*100 > t.arabic*misspeltPercent ||
		t.unmapped && (t.lost*5 > t.kept && t.lost > 2*t.sound || t.odd >= 3 && t.odd > t.sound || t.symbols >= 10 && t.symbols > 4*t.sound)
}

func (t *wordTally) add(word string) {
	word = strings.Trim(word, `.,;:!?()[]"'“”‘’«»،؛؟`)
	letters, accented, vowels, others := 0, 0, 0, 0
	for _, r := range word {
		switch {
		case r >= 0xC0 && r <= 0xFF:
			accented++
		case r >= 0x620 && r <= 0x64A:
			t.addArabic(word)
			return
		case r >= 'ﬀ' && r <= 'ﬄ':
			letters++
		case r > 0xFF && unicode.IsLetter(r), strings.ContainsRune("aeiouyAEIOUY", r):
			vowels++
		case unicode.IsLetter(r):
			letters++
		case r != '-' && r != '\'' && r != '’' && !unicode.IsDigit(r):
			others++
		}
	}
	switch all := letters + accented + vowels; {
	case all < 3 && others == 0:
	case all < 3:
		t.symbols++
	case accented*4 > all*3, others*3 > all, (vowels+accented)*6 < all:
		t.odd++
	default:
		t.sound++
	}
}

// addArabic counts spellings that Arabic does not have: a final form inside a
// word, or a letter three times, which is how a wrongly mapped kashida looks.
func (t *wordTally) addArabic(word string) {
	t.sound++
	t.arabic++
	var previous, beforeThat rune
	for _, r := range word {
		if r == 'ـ' || unicode.IsMark(r) {
			continue
		}
		if !unicode.IsLetter(r) {
			r = 0
		}
		if r != 0 && (r == previous && (r == beforeThat || r == 'و' || r == 'ا') || previous == 'ة' || previous == 0 && (r == 'ة' || r == 'ى')) {
			t.misspelt++
			return
		}
		previous, beforeThat = r, previous
	}
}
