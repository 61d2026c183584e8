package typeset

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

const (
	// subpixels is how many horizontal positions within a pixel a glyph is drawn at.
	subpixels = 4
	maxMasks  = 20000
)

type maskKey struct {
	face     *font.Face
	id       font.GID
	size     float32
	subpixel int
}

// mask is a glyph's coverage, with its bounds relative to the pen.
type mask = image.Alpha

// Draw paints a paragraph with its top left corner at x, y, at scale pixels a unit.
func (s *Setter) Draw(dst *image.RGBA, p *Paragraph, x, y, scale float32, ink color.Color) {
	if s.masks == nil || len(s.masks) > maxMasks {
		s.masks = make(map[maskKey]*mask)
	}
	pen := color.RGBAModel.Convert(ink).(color.RGBA)
	halfPen := color.RGBA{pen.R / 2, pen.G / 2, pen.B / 2, pen.A / 2}
	size, height := float32(p.Style.Size), p.Style.LineHeight
	for n, line := range p.lines {
		top := y + float32(n)*height
		if (top+2*height)*scale < 0 || (top-height)*scale > float32(dst.Rect.Max.Y) {
			continue
		}
		// This centres a line of capitals, whatever its fonts.
		baseline := round((top + height/2 + size*0.35) * scale)
		for _, g := range line {
			whole, part := math.Modf(float64(max((x+g.x+g.offsetX)*scale, 0)))
			key := maskKey{g.face, g.id, size * scale, int(part * subpixels)}
			m, ok := s.masks[key]
			if !ok {
				m = rasterise(key)
				s.masks[key] = m
			}
			if m != nil {
				blend(dst, m, image.Pt(int(whole), baseline-round(g.offsetY*scale)), pen)
			}
			if family := p.Style.Family; m != nil && family.Bold && !slices.Contains(family.fonts, g.face.Font) {
				blend(dst, m, image.Pt(int(whole)+1, baseline-round(g.offsetY*scale)), halfPen)
			}
		}
	}
}

func round(v float32) int { return int(math.Round(float64(v))) }

func rasterise(key maskKey) *mask {
	outline := outlineOf(key.face.GlyphData(key.id))
	scale, shift := key.size/float32(key.face.Upem()), float32(key.subpixel)/subpixels
	var bounds image.Rectangle
	for _, segment := range outline {
		for _, point := range segment.ArgsSlice() {
			x, y := int(math.Floor(float64(point.X*scale+shift))), int(math.Floor(float64(-point.Y*scale)))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if bounds.Empty() {
		return nil
	}
	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline {
		var x, y [3]float32
		for i, point := range segment.ArgsSlice() {
			x[i], y[i] = point.X*scale+shift-float32(bounds.Min.X), -point.Y*scale-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.ClosePath()
			path.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			path.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	path.ClosePath()
	m := image.NewAlpha(image.Rectangle{Max: bounds.Size()})
	path.Draw(m, m.Rect, image.Opaque, image.Point{})
	m.Rect = bounds
	return m
}

func outlineOf(data font.GlyphData) []font.Segment {
	switch data := data.(type) {
	case font.GlyphOutline:
		return data.Segments
	case font.GlyphSVG:
		return data.Outline.Segments
	case font.GlyphBitmap:
		if data.Outline != nil {
			return data.Outline.Segments
		}
	}
	return nil
}

func blend(dst *image.RGBA, m *mask, at image.Point, ink color.RGBA) {
	area := m.Rect.Add(at).Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels := dst.Pix[dst.PixOffset(area.Min.X, y):]
		for i, coverage := range m.Pix[m.PixOffset(area.Min.X-at.X, y-at.Y):][:area.Dx()] {
			if coverage != 0 {
				over(pixels[4*i:], ink, uint32(coverage))
			}
		}
	}
}

// over lays premultiplied ink on a pixel.
func over(pixel []uint8, ink color.RGBA, coverage uint32) {
	rest := 255 - uint32(ink.A)*coverage/255
	pixel[0] = uint8((uint32(ink.R)*coverage + uint32(pixel[0])*rest) / 255)
	pixel[1] = uint8((uint32(ink.G)*coverage + uint32(pixel[1])*rest) / 255)
	pixel[2] = uint8((uint32(ink.B)*coverage + uint32(pixel[2])*rest) / 255)
	pixel[3] = uint8((uint32(ink.A)*coverage + uint32(pixel[3])*rest) / 255)
}

// Fill paints a rectangle with rounded corners, at scale pixels a unit.
func Fill(dst *image.RGBA, r Rect, radius, scale float32, fill color.Color) {
	ink := color.RGBAModel.Convert(fill).(color.RGBA)
	box := image.Rect(round(r.X*scale), round(r.Y*scale), round((r.X+r.Width)*scale), round((r.Y+r.Height)*scale))
	corner := min(float64(radius*scale), float64(box.Dx())/2, float64(box.Dy())/2)
	// inset is how far a pixel lies into a corner's square, along one axis.
	inset := func(at, low, high int) float64 {
		return max(float64(low)+corner-float64(at)-0.5, float64(at)+0.5-float64(high)+corner, 0)
	}
	area := box.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		dy := inset(y, box.Min.Y, box.Max.Y)
		for x := area.Min.X; x < area.Max.X; x++ {
			coverage := 1.0
			if dy > 0 {
				coverage = min(max(corner+0.5-math.Hypot(inset(x, box.Min.X, box.Max.X), dy), 0), 1)
			}
			over(dst.Pix[dst.PixOffset(x, y):], ink, uint32(coverage*255))
		}
	}
}
