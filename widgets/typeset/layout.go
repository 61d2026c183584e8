package typeset

import (
	"iter"
	"math"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// Style is how a paragraph is set. Lengths are in the caller's units; only
// drawing knows about pixels.
type Style struct {
	Family *Family
	// Size must be a whole number, which is all that the shaper takes.
	Size       int
	LineHeight float32
	// MaxLines, if not 0, ends a longer text with an ellipsis.
	MaxLines int
}

// Paragraph is a text set to a width. Offsets count bytes of that text.
type Paragraph struct {
	Style       Style
	RightToLeft bool
	// Truncated says that the last line ends with an ellipsis.
	Truncated bool
	lines     [][]glyph // each from left to right
}

type glyph struct {
	face             *font.Face
	id               font.GID
	x, advance       float32
	offsetX, offsetY float32
	start, end       int
}

// Rect is a part of one line.
type Rect struct{ X, Y, Width, Height float32 }

// Setter sets and draws paragraphs. The zero value is ready; it is for one goroutine.
type Setter struct {
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	faces     map[*font.Font]*font.Face
	masks     map[maskKey]*mask
}

type faceResolver struct {
	setter *Setter
	family *Family
}

func (r faceResolver) ResolveFace(char rune) *font.Face {
	found := r.family.fontFor(char)
	face := r.setter.faces[found]
	if face == nil {
		face = font.NewFace(found)
		r.setter.faces[found] = face
	}
	return face
}

// Set wraps one paragraph to a width, aligned to the side where it starts.
func (s *Setter) Set(text string, style Style, width float32) *Paragraph {
	if s.faces == nil {
		s.faces = make(map[*font.Font]*font.Face)
		s.shaper.SetFontCacheSize(32)
	}
	p := &Paragraph{Style: style, RightToLeft: RightToLeft(text)}
	runes, offsets := printable(text)
	if len(runes) == 0 {
		return p
	}
	config := shaping.WrapConfig{Direction: di.DirectionLTR, TruncateAfterLines: style.MaxLines}
	if p.RightToLeft {
		config.Direction = di.DirectionRTL
	}
	shaped, levels := s.shape(runes, style, config.Direction)
	if style.MaxLines > 0 {
		ellipsis, _ := s.shape([]rune{'…'}, style, config.Direction)
		config.Truncator = ellipsis[0]
	}
	lines, truncated := s.wrapper.WrapParagraph(config, max(int(width), style.Size), runes, shaping.NewSliceIterator(shaped))
	p.Truncated = truncated > 0
	for n, line := range lines {
		runs := make([]levelledRun, len(line))
		for i, run := range line {
			runs[i] = levelledRun{run, levels[run.Runes.Offset]}
		}
		if truncated > 0 && n == len(lines)-1 {
			runs[len(runs)-1].level = 0
			if p.RightToLeft {
				runs[len(runs)-1].level = 1
			}
		}
		reorder(runs)
		p.lines = append(p.lines, place(runs, offsets, p.RightToLeft, width))
	}
	return p
}

// printable returns a text's runes with spaces for controls, and each one's byte offset.
func printable(text string) (runes []rune, offsets []int) {
	for i, r := range text {
		if r == '\t' {
			r = '\u2003'
		} else if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			r = ' '
		}
		runes, offsets = append(runes, r), append(offsets, i)
	}
	return runes, append(offsets, len(text))
}

func (s *Setter) shape(runes []rune, style Style, direction di.Direction) ([]shaping.Output, []uint8) {
	whole := shaping.Input{Text: runes, RunEnd: len(runes), Direction: direction, Size: fixed.I(style.Size)}
	runs, levels := withLevels(s.segmenter.Split(whole, faceResolver{s, style.Family}), direction == di.DirectionRTL)
	shaped := make([]shaping.Output, len(runs))
	for i, run := range runs {
		shaped[i] = s.shaper.Shape(run)
	}
	return shaped, levels
}

func place(runs []levelledRun, offsets []int, rightToLeft bool, width float32) []glyph {
	var glyphs []glyph
	var x float32
	for _, run := range runs {
		for _, g := range run.Glyphs {
			glyphs = append(glyphs, glyph{
				face: run.Face, id: g.GlyphID, x: x, advance: units(g.Advance),
				offsetX: units(g.XOffset), offsetY: units(g.YOffset),
				start: offsets[g.TextIndex()], end: offsets[min(g.TextIndex()+g.RunesCount(), len(offsets)-1)],
			})
			x += units(g.Advance)
		}
	}
	if rightToLeft {
		for i := range glyphs {
			glyphs[i].x += width - x
		}
	}
	return glyphs
}

func units(n fixed.Int26_6) float32 { return float32(n) / 64 }

// Height is the height of all lines.
func (p *Paragraph) Height() float32 { return float32(len(p.lines)) * p.Style.LineHeight }

// Line is the text of one line, and its distance from the paragraph's top.
type Line struct {
	Start, End int
	Y          float32
}

// Lines yields the lines from the top.
func (p *Paragraph) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for n, glyphs := range p.lines {
			line := Line{Start: math.MaxInt, Y: float32(n) * p.Style.LineHeight}
			for _, g := range glyphs {
				line.Start, line.End = min(line.Start, g.start), max(line.End, g.end)
			}
			if len(glyphs) > 0 && !yield(line) {
				return
			}
		}
	}
}

// Rects covers the text from start to end: one rectangle for each line that it
// touches, or more where the direction changes.
func (p *Paragraph) Rects(start, end int) []Rect {
	var rects []Rect
	for n, line := range p.lines {
		open := false
		for _, g := range line {
			inside := g.start < end && g.end > start
			if inside && !open {
				rects = append(rects, Rect{X: g.x, Y: float32(n) * p.Style.LineHeight, Height: p.Style.LineHeight})
			}
			if open = inside; inside {
				rects[len(rects)-1].Width += g.advance
			}
		}
	}
	return rects
}

// OffsetAt returns the character nearest to a point, and whether the point is on it.
func (p *Paragraph) OffsetAt(x, y float32) (offset int, exact bool) {
	if len(p.lines) == 0 {
		return 0, false
	}
	nearest := float32(math.MaxFloat32)
	for _, g := range p.lines[min(max(int(y/p.Style.LineHeight), 0), len(p.lines)-1)] {
		if distance := max(g.x-x, x-g.x-g.advance, 0); distance < nearest {
			nearest, offset = distance, g.start
		}
	}
	return offset, nearest == 0 && y >= 0 && y < p.Height()
}
