// Package layout reads pages as a person does. It turns positioned glyphs into
// lines, and lines into paragraphs in reading order, each with the role that its
// place and type suggest.
package layout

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
	// Uniform is set when nearly all of the line is in one style.
	Uniform bool
	// Turned is set for text at an angle, such as a stamp in the margin.
	Turned bool
}

// Style is a font at a size.
type Style struct {
	Size float32
	// Font is equal for glyphs of the same font.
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
