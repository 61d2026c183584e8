package pdfium

import (
	"fmt"
	"image"
	"math"

	"catchword/core/read/draft"
)

// mostPixels is enough for an A3 page at 300 dpi, twice over.
const mostPixels = 36e6

// bitmapKind is a pixel format, with the flags to draw in it.
type bitmapKind struct{ format, bytes, flags uint64 }

const withAnnotations, redFirst = 0x01, 0x10

var (
	grey   = bitmapKind{format: 1, bytes: 1}
	colour = bitmapKind{format: 4, bytes: 4, flags: withAnnotations | redFirst}
)

// Scan draws a page, counted from 0, for text recognition. It returns a PGM
// image with the resolution that it used: dpi, or less for a huge page.
func (d *Document) Scan(index int, dpi float64) (pgm []byte, usedDPI float64, err error) {
	pixels, size, scale, err := d.draw(index, grey, func(float64) float64 { return dpi / 72 })
	return append(fmt.Appendf(nil, "P5 %d %d 255\n", size.X, size.Y), pixels...), scale * 72, err
}

// Picture draws a page, counted from 0, as a viewer shows it. It is so many
// pixels wide, or fewer if that would be huge.
func (d *Document) Picture(index, width int) (*image.RGBA, error) {
	pixels, size, _, err := d.draw(index, colour, func(points float64) float64 { return float64(width) / points })
	if err != nil {
		return nil, err
	}
	return &image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}, nil
}

// draw asks scaleFor how many pixels a point is, given the page's width.
func (d *Document) draw(index int, kind bitmapKind, scaleFor func(width float64) float64) (pixels []byte, size image.Point, scale float64, err error) {
	const white = math.MaxUint32
	e := d.engine
	page := d.loadPage(index)
	if page == 0 {
		return nil, size, 0, draft.ErrDamaged
	}
	defer e.call("FPDF_ClosePage", page)
	wide, high := e.pageSize(page)
	scale = min(scaleFor(float64(wide)), math.Sqrt(mostPixels/float64(wide*high)))
	width, height := uint64(max(1, math.Round(float64(wide)*scale))), uint64(max(1, math.Round(float64(high)*scale)))
	bitmap := e.call("FPDFBitmap_CreateEx", width, height, kind.format, 0, 0)
	if bitmap == 0 {
		return nil, size, 0, draft.ErrDamaged
	}
	defer e.call("FPDFBitmap_Destroy", bitmap)
	e.call("FPDFBitmap_FillRect", bitmap, 0, 0, width, height, white)
	e.call("FPDF_RenderPageBitmap", bitmap, page, 0, 0, width, height, 0, kind.flags)
	stride := e.call("FPDFBitmap_GetStride", bitmap)
	drawn := e.view(e.call("FPDFBitmap_GetBuffer", bitmap), stride*height)
	pixels = make([]byte, 0, width*height*kind.bytes)
	for row := range height {
		pixels = append(pixels, drawn[row*stride:][:width*kind.bytes]...)
	}
	return pixels, image.Pt(int(width), int(height)), scale, nil
}

// Shapes returns each page's height divided by its width, without loading any.
func (d *Document) Shapes() []float32 {
	const a4 = math.Sqrt2
	e := d.engine
	shapes := make([]float32, d.Pages)
	for i := range shapes {
		shapes[i] = a4
		if e.call("FPDF_GetPageSizeByIndexF", d.handle, uint64(i), e.scratch) != 0 {
			size := e.view(e.scratch, 8)
			shapes[i] = float32At(size, 1) / max(float32At(size, 0), 1)
		}
	}
	return shapes
}
