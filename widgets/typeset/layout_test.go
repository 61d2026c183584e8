package typeset

import (
	"flag"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"catchword/assets"
)

const width = 600

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line, which is parsed later, can ask for another.
	m.Run()
}

func style(t *testing.T) Style {
	family, err := NewFamily(assets.Serif, assets.NaskhArabic)
	if err != nil {
		t.Fatal(err)
	}
	return Style{Family: family, Size: 16, LineHeight: 24}
}

func TestMixedDirectionsAreInOrderAndAligned(t *testing.T) {
	for _, c := range []struct {
		text        string
		fromTheLeft []string
		right       bool
	}{
		{"قانون GDPR لعام 2018", []string{"2018", "لعام", "GDPR", "قانون"}, true},
		{"GDPR قانون أوروبي", []string{"أوروبي", "قانون", "GDPR"}, true},
		{"صيغة MARC 21 (جديدة)", []string{")", "جديدة", "(", "MARC", "21", "صيغة"}, true},
		{"The long title قانون 2018 جديد comes here", []string{"title", "جديد", "2018", "قانون", "comes"}, false},
		{"The long title قانون 2018 comes here", []string{"title", "2018", "قانون", "comes"}, false},
	} {
		p := new(Setter).Set(c.text, style(t), width)
		edge := float32(-1)
		for _, word := range c.fromTheLeft {
			at := strings.Index(c.text, word)
			rects := p.Rects(at, at+len(word))
			if len(rects) != 1 || rects[0].X < edge-0.01 {
				t.Fatalf("%s: %q is at %v, before %v", c.text, word, rects, edge)
			}
			edge = rects[0].X + rects[0].Width
			if offset, exact := p.OffsetAt(rects[0].X+rects[0].Width/2, 10); !exact || offset < at || offset >= at+len(word) {
				t.Errorf("%s: the middle of %q is offset %d", c.text, word, offset)
			}
		}
		if line := p.Rects(0, len(c.text))[0]; (line.X+line.Width > width-1) != c.right || (line.X == 0) == c.right {
			t.Errorf("%s: the line is at %v", c.text, line)
		}
	}
}

func TestArabicLettersJoin(t *testing.T) {
	var s Setter
	alone, joined := s.Set("ع", style(t), width).lines[0], s.Set("ععع", style(t), width).lines[0]
	ids := []int{int(alone[0].id), int(joined[0].id), int(joined[1].id), int(joined[2].id)}
	if slices.Sort(ids); ids[0] == 0 || len(slices.Compact(ids)) != 4 {
		t.Errorf("the four forms are the glyphs %v", ids)
	}
}

func TestALongLineEndsInAnEllipsis(t *testing.T) {
	one := style(t)
	one.MaxLines = 1
	var s Setter
	for text, end := range map[string]int{strings.Repeat("word ", 50): -1, strings.Repeat("كلمة ", 50): 0} {
		p := s.Set(text, one, 100)
		line := p.lines[0]
		dots, _ := line[0].face.NominalGlyph('…')
		if last := line[(end+len(line))%len(line)]; len(p.lines) != 1 || last.id != dots {
			t.Errorf("%d lines, ending in glyph %d", len(p.lines), last.id)
		}
	}
}

func TestEveryLetterIsSetWithinTheWidth(t *testing.T) {
	var s Setter
	st, canvas := style(t), image.NewRGBA(image.Rect(0, 0, 90, 60))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("ab fi é\u0301 قانون لا َ 12٣.,()\t\n\x00\u200f\u202e\u2029"))).Draw(t, "text")
		p := s.Set(text, st, 120)
		for i, r := range text {
			if rects := p.Rects(i, i+1); unicode.IsLetter(r) && (len(rects) == 0 || rects[0].X < -20 || rects[0].X+rects[0].Width > 140) {
				t.Fatalf("%q at %d is at %v", r, i, rects)
			}
		}
		s.Draw(canvas, p, -5, -5, 1.5, color.Black)
	})
}
