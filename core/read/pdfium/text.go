package pdfium

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"strings"
	"unicode/utf16"

	"github.com/tetratelabs/wazero/api"

	"catchword/core/read/draft"
	"catchword/core/read/layout"
)

// Page is a page's text, with the evidence of whether there is more to read.
type Page struct {
	layout.Page
	// Glyphs counts the characters.
	Glyphs int
	// Unmapped holds the fonts that give no meaning for some of their characters.
	Unmapped map[uint32]bool
	// Covered is the share of the page under images, and Shapes counts the
	// segments of its drawings. Both are 0 on a page with plenty of text.
	Covered float32
	Shapes  int
}

// Text runs in one of four directions, a quarter turn apart, or at a slant.
const (
	slanted    = 4
	directions = 5
)

// fewGlyphs is what a stamp or a running head on a scanned page may hold.
const fewGlyphs = 300

// Page reads a page, counted from 0.
func (d *Document) Page(index int) (Page, error) {
	e := d.engine
	handle := d.loadPage(index)
	if handle == 0 {
		return Page{}, draft.ErrDamaged
	}
	defer e.call("FPDF_ClosePage", handle)
	text := e.call("FPDFText_LoadPage", handle)
	defer e.call("FPDFText_ClosePage", text)
	e.call("FPDF_GetPageBoundingBox", handle, e.scratch)
	c := collector{engine: e, text: text, page: rectangleAt(e.view(e.scratch, 16)), fonts: map[uint64]layout.Style{}, unmapped: map[uint32]bool{}}
	for direction := range d.glyphs {
		c.glyphs[direction] = d.glyphs[direction][:0]
	}
	page := c.collect()
	d.glyphs = c.glyphs
	if page.Glyphs < fewGlyphs {
		page.Covered, page.Shapes = e.artwork(handle)
	}
	return page, nil
}

// rectangle is PDFium's FS_RECTF, whose y grows upwards.
type rectangle struct{ left, top, right, bottom float32 }

func rectangleAt(data []byte) rectangle {
	return rectangle{float32At(data, 0), float32At(data, 1), float32At(data, 2), float32At(data, 3)}
}

// collector gathers the glyphs of one page.
type collector struct {
	engine   *Engine
	text     uint64
	page     rectangle
	fonts    map[uint64]layout.Style
	glyphs   [directions][]layout.Glyph
	unmapped map[uint32]bool

	// These hold for all glyphs of the current text object.
	object    uint64
	style     *layout.Style
	direction int
	baseline  float32
}

func (c *collector) collect() (page Page) {
	e := c.engine
	unicodeOf, objectOf, boxOf := e.function("FPDFText_GetUnicode"), e.function("FPDFText_GetTextObject"), e.function("FPDFText_GetLooseCharBox")
	count := uint64(max(api.DecodeI32(e.call("FPDFText_CountChars", c.text)), 0))
	spaced, jumps := false, int32(0)
	for i := uint64(0); i < count; i++ {
		r := api.DecodeI32(e.invoke(unicodeOf, c.text, i))
		switch r {
		case ' ', '\t', 0xA0:
			spaced = true
			continue
		case '\r':
			continue
		case '\n': // PDFium also breaks lines at raised letters, so positions must decide
			jumps++
			continue
		}
		if utf16.IsSurrogate(r) && i+1 < count {
			i++
			r = utf16.DecodeRune(r, api.DecodeI32(e.invoke(unicodeOf, c.text, i)))
		}
		if r == 0xAD || r == 0xFFFE || r == 2 && e.call("FPDFText_IsHyphen", c.text, i) == 1 {
			r = '-'
		} else if r == draft.Break {
			r = 0
		}
		if object := e.invoke(objectOf, c.text, i) & math.MaxUint32; object != c.object || c.style == nil {
			c.enter(object, i)
		}
		page.Glyphs++
		e.invoke(boxOf, c.text, i, e.scratch)
		box := rectangleAt(e.view(e.scratch, 16))
		if ligature := texLigature(r); ligature != 0 && c.unmapped[c.style.Font] && c.style.Size < 3*(box.right-box.left) {
			r = ligature
		}
		c.add(layout.Glyph{Rune: r, Spaced: spaced, Order: int32(page.Glyphs) + jumps}, box)
		spaced = false
	}
	page.Page, page.Unmapped = c.lines(), c.unmapped
	return page
}

// texLigature returns the ligature that TeX's old fonts, which have no character
// map, keep at a control code, or 0.
func texLigature(code rune) rune {
	switch {
	case code >= 0x0B && code <= 0x0F: // OT1
		return 'ﬀ' + code - 0x0B
	case code >= 0x1B && code <= 0x1F: // T1
		return 'ﬀ' + code - 0x1B
	}
	return 0
}

// enter notes the style, direction and baseline of the text object that the
// character at index belongs to.
func (c *collector) enter(object, index uint64) {
	e := c.engine
	c.object = object
	font := e.call("FPDFTextObj_GetFont", object)
	style, known := c.fonts[font]
	if !known {
		style = c.describeFont(index)
		c.fonts[font] = style
	}
	if e.call("FPDFText_HasUnicodeMapError", c.text, index) == 1 {
		c.unmapped[style.Font] = true
	}
	size := float32(api.DecodeF64(e.invoke(e.function("FPDFText_GetFontSize"), c.text, index)))
	e.call("FPDFText_GetMatrix", c.text, index, e.scratch)
	matrix := e.view(e.scratch, 24)
	dx, dy := float64(float32At(matrix, 0)*size), float64(float32At(matrix, 1)*size)
	area := float64(float32At(matrix, 0)*float32At(matrix, 3)-float32At(matrix, 1)*float32At(matrix, 2)) * float64(size*size)
	style.Size = float32(math.Abs(area) / max(math.Hypot(dx, dy), 1e-6))
	quarters := math.Atan2(dy, dx) / (math.Pi / 2)
	c.direction = (int(math.Round(quarters)) + 4) % 4
	if math.Abs(quarters-math.Round(quarters)) > 0.1 {
		c.direction = slanted
	}
	if c.style == nil || style != *c.style {
		c.style = new(style)
	}
	e.call("FPDFText_GetCharOrigin", c.text, index, e.scratch, e.scratch+8)
	origin := e.view(e.scratch, 16)
	_, c.baseline = c.upright(float64At(origin, 0), float64At(origin, 1))
}

func (c *collector) describeFont(index uint64) layout.Style {
	const italicFlag, forceBoldFlag, room = 1 << 6, 1 << 18, scratchSize - 4
	e := c.engine
	clear(e.view(e.scratch, scratchSize))
	e.call("FPDFText_GetFontInfo", c.text, index, e.scratch+4, room, e.scratch)
	flags := binary.LittleEndian.Uint32(e.view(e.scratch, 4))
	name := strings.ToLower(strings.TrimRight(string(e.view(e.scratch+4, room)), "\x00"))
	name = name[strings.IndexByte(name, '+')+1:]
	has := func(marks ...string) bool {
		for _, mark := range marks {
			if strings.Contains(name+"$", mark) {
				return true
			}
		}
		return false
	}
	return layout.Style{
		Font:   crc32.ChecksumIEEE([]byte(name)) | 1,
		Bold:   flags&forceBoldFlag != 0 || has("bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", "ssbx", "sfsx", ".b$", ".bi$", "-b$", "-bd", "tb$", "simhei"),
		Italic: flags&italicFlag != 0 || has("ital", "obli", "cmti", "sfti", ".i$", ".bi$", "-it$"),
		Mono:   has("courier", "mono", "consol", "cmtt", "sftt", "menlo", "nimbusmon", "txtt") && !has("monotype"),
	}
}

// upright maps a point of the page to where it is once the current direction
// runs from left to right, with y growing downwards.
func (c *collector) upright(x, y float32) (along, down float32) {
	switch c.direction {
	case 1:
		return y - c.page.bottom, x - c.page.left
	case 2:
		return c.page.right - x, y - c.page.bottom
	case 3:
		return c.page.top - y, c.page.right - x
	}
	return x - c.page.left, c.page.top - y
}

func (c *collector) add(glyph layout.Glyph, box rectangle) {
	// Printers' marks and the facing page of a spread lie outside the crop box.
	if box.right < c.page.left || box.left > c.page.right || box.top < c.page.bottom || box.bottom > c.page.top {
		return
	}
	start, high := c.upright(box.left, box.top)
	end, low := c.upright(box.right, box.bottom)
	glyph.Left, glyph.Right, glyph.Baseline, glyph.Style = min(start, end), max(start, end), c.baseline, c.style
	// Bitmap fonts state no true size.
	if height := max(high-low, low-high); c.style.Size < 2 && height > 3*c.style.Size {
		c.style.Size = -1
	}
	if c.style.Size < 0 {
		glyph.Style = &layout.Style{Size: max(high-low, low-high), Font: c.style.Font}
	}
	c.glyphs[c.direction] = append(c.glyphs[c.direction], glyph)
}

func (c *collector) lines() layout.Page {
	main := 0
	for direction := range slanted {
		if len(c.glyphs[direction]) > len(c.glyphs[main]) {
			main = direction
		}
	}
	page := layout.Page{Width: c.page.right - c.page.left, Height: c.page.top - c.page.bottom}
	if main%2 == 1 {
		page.Width, page.Height = page.Height, page.Width
	}
	page.Lines = layout.Lines(c.glyphs[main])
	for direction, glyphs := range c.glyphs {
		if direction == main {
			continue
		}
		for _, line := range layout.Lines(glyphs) {
			line.Turned = true
			page.Lines = append(page.Lines, line)
		}
	}
	return page
}
