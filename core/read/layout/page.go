// Package layout reads pages as a person does. It turns positioned glyphs into
// lines, and lines into paragraphs in reading order, each with the role that its
// place and type suggest.
package layout

import "slices"

// Page is the text of one page. Lengths are in points, from the top left corner
// of the page turned so that most of its text is upright.
type Page struct {
	Width, Height float32
	Lines         []Line
}

// Line is a line of one column, or a table's row with tabs between its cells.
type Line struct {
	Text                  string
	Left, Right, Baseline float32
	// Style is that of most of the line.
	Style
	// Lead is the length in bytes of an opening in another style.
	Lead int
	// Marks counts the raised characters that end it.
	Marks int
	// Lost counts the glyphs that are control codes or private characters.
	Lost int
	// Uniform is set when nearly all of the line is in one style.
	Uniform bool
	// Turned is set for text at an angle, such as a stamp in the margin.
	Turned bool
}

// Style is a font at a size.
type Style struct {
	Size float32
	// Font is equal for glyphs of the same font, and 0 for recognised text.
	Font               uint32
	Bold, Italic, Mono bool
}

// Glyph is a character where the page draws it.
type Glyph struct {
	Rune                  rune
	Left, Right, Baseline float32
	Style                 *Style
	// Spaced is set when a space precedes it in the page's stream.
	Spaced bool
	// Order is its place in the page's stream.
	Order int32
}

func (l *Line) top() float32    { return l.Baseline - 0.8*l.Size }
func (l *Line) bottom() float32 { return l.Baseline + 0.2*l.Size }
func (l *Line) width() float32  { return l.Right - l.Left }

func abs(x float32) float32 { return max(x, -x) }

// sameSize allows for rounding, and for fonts stretched to fill a line.
func sameSize(a, b float32) bool { return abs(a-b) <= 0.045*max(a, b) }

// Complete adds the lines that text recognition found where the page has none of
// its own, and reports whether there were any.
func (p *Page) Complete(recognised Page) bool {
	own := p.Lines
	if len(recognised.Lines) > 0 && abs(recognised.Width-p.Width) > 2 { // the page was turned
		*p = recognised
		return true
	}
	for _, line := range recognised.Lines {
		covered := float32(0)
		for i := range own {
			if o := &own[i]; !o.Turned && abs(o.Baseline-line.Baseline) < 0.6*line.Size {
				covered += max(0, min(o.Right, line.Right)-max(o.Left, line.Left))
			}
		}
		if covered > 0.6*line.width() {
			continue
		}
		// The odd readable word or formula of a garbled line is in the new line too.
		p.Lines = slices.DeleteFunc(slices.Clone(p.Lines), func(o Line) bool {
			return o.Font != 0 && abs(o.Baseline-line.Baseline) < 0.6*line.Size && o.Left > line.Left-line.Size && o.Right < line.Right+line.Size
		})
		p.Lines = append(p.Lines, line)
	}
	return slices.ContainsFunc(p.Lines, func(l Line) bool { return l.Font == 0 })
}
