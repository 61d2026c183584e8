//go:build !headless

// Package widgets has Fyne widgets that show text in any script and direction.
// They know nothing of the library.
package widgets

import (
	"image"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"catchword/assets"
	"catchword/widgets/typeset"
)

type families struct{ sans, bold, serif *typeset.Family }

var fonts = sync.OnceValue(func() families {
	family := func(files ...[]byte) *typeset.Family {
		parsed, err := typeset.NewFamily(files...)
		if err != nil {
			panic("a bundled font is unreadable: " + err.Error())
		}
		return parsed
	}
	all := families{
		sans:  family(theme.DefaultTextFont().Content(), assets.SansArabic),
		bold:  family(theme.DefaultTextBoldFont().Content(), assets.SansArabicBold),
		serif: family(assets.Serif, assets.NaskhArabic),
	}
	all.bold.Bold = true
	return all
})

// setter is shared by all widgets, which only use it on the UI thread.
var setter typeset.Setter

// PreloadFonts loads the fonts that a text needs. Call it off the UI thread,
// and showing the text will not stall.
func PreloadFonts(text string) { fonts().sans.Preload(text) }

// newSurface returns a raster that paint fills, on a clear image of the screen's resolution.
func newSurface(paint func(dst *image.RGBA, scale float32)) *canvas.Raster {
	var pixels *image.RGBA
	surface := &canvas.Raster{ScaleMode: canvas.ImageScalePixels}
	surface.Generator = func(width, height int) image.Image {
		if bounds := image.Rect(0, 0, max(width, 1), max(height, 1)); pixels == nil || pixels.Rect != bounds {
			pixels = image.NewRGBA(bounds)
		} else {
			clear(pixels.Pix)
		}
		if size := surface.Size(); size.Width > 0 && size.Height > 0 {
			paint(pixels, scaleOf(width, size))
		}
		return pixels
	}
	return surface
}

// scaleOf rounds away the error of a width in whole pixels, so that all widgets share glyphs.
func scaleOf(pixels int, size fyne.Size) float32 {
	return max(float32(int(float32(pixels)/size.Width*20+0.5))/20, 0.05)
}
