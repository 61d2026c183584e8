package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"catchword/core/read/cue"
)

// isPicture reports whether a page shows text that it does not hold: it is a
// scan, or its letters are drawn as outlines.
func isPicture(p *page, stamped bool) bool {
	const outlinedLine, outlinedPage = 400, 20000
	letters := 0
	for _, line := range p.Lines {
		letters += len(cue.Key(line.Text))
	}
	if letters == 0 {
		return p.Covered > 0.1 || p.Shapes > outlinedLine
	}
	return stamped && p.Covered > 0.6 || p.Shapes > outlinedPage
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

// isGarbled reports whether a page's characters are not the letters that it
// shows, because its fonts have no character map or a wrong one. Many fonts
// without a map use ASCII codes and read well, so the text itself must show it.
func isGarbled(p *page) bool {
	var t wordTally
	kept := 0
	for _, line := range p.Lines {
		for word := range strings.FieldsSeq(line.Text) {
			kept += utf8.RuneCountInString(word)
			if p.Unmapped*5 > p.Glyphs || word[0] >= utf8.RuneSelf {
				t.add(word)
			} else {
				t.sound++
			}
		}
	}
	// Control codes and private characters are gone from the lines.
	if p.Glyphs >= 20 && kept*2 < p.Glyphs {
		return true
	}
	if p.Unmapped*5 > p.Glyphs && t.sound+t.odd+t.symbols >= 10 && (t.odd > t.sound || t.symbols > 4*t.sound) {
		return true
	}
	return t.odd >= 10 && t.odd > t.sound || t.arabic >= 20 && t.misspelt*100 > t.arabic*misspeltPercent
}

// misspeltPercent of Arabic words is far above what typing errors cause.
const misspeltPercent = 7

type wordTally struct {
	sound, odd, symbols int
	arabic, misspelt    int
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
