//go:build !headless

package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// newSurface returns a raster that paint fills, on a clear image of the screen's resolution.
func newSurface(paint func(dst *image.RGBA, scale float32)) *canvas.Raster {
	var pixels *image.RGBA
	surface := &canvas.Raster{ScaleMode: canvas.ImageScalePixels} // It is never scaled, and this costs a software renderer least.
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

// attached must be called for a surface in every frame. While it draws frames, Fyne 2.7 forgets the canvas of
// whatever has not been refreshed for a minute, and drops a refresh that comes before the next frame.
// The surface would go on showing its old text. Asking for the canvas keeps it known.
func attached(surface *canvas.Raster) *canvas.Raster {
	fyne.CurrentApp().Driver().CanvasForObject(surface)
	return surface
}

// surfaceRenderer shows a widget that is one surface.
type surfaceRenderer struct {
	owner   fyne.Widget
	surface *canvas.Raster
	place   func(fyne.Size)
}

func (r surfaceRenderer) Destroy()              {}
func (r surfaceRenderer) Layout(size fyne.Size) { r.place(size) }
func (r surfaceRenderer) MinSize() fyne.Size    { return r.owner.MinSize() }
func (r surfaceRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{attached(r.surface)}
}

func (r surfaceRenderer) Refresh() {
	r.place(r.owner.Size())
	r.surface.Refresh()
}

// scaleOf rounds away the error of a width in whole pixels, so that all widgets share glyphs.
func scaleOf(pixels int, size fyne.Size) float32 {
	return max(float32(int(float32(pixels)/size.Width*20+0.5))/20, 0.05)
}

// fit sizes a surface to whole pixels. At a scale such as 130%, Fyne would
// otherwise stretch it by one, and blur the text.
func fit(surface *canvas.Raster, size fyne.Size) {
	scale := screenScale()
	whole := func(length float32) float32 { return float32(math.Floor(float64(length*scale)+0.01)) / scale }
	surface.Resize(fyne.NewSize(whole(size.Width), whole(size.Height)))
}

func screenScale() float32 {
	if windows := fyne.CurrentApp().Driver().AllWindows(); len(windows) > 0 {
		return windows[0].Canvas().Scale()
	}
	return 1
}

// screenPixels is the number of the screen's own pixels in a length, which on a Retina display is more than the scale says.
func screenPixels(length float32) int {
	if windows := fyne.CurrentApp().Driver().AllWindows(); len(windows) > 0 {
		pixels, _ := windows[0].Canvas().PixelCoordinateForPosition(fyne.NewPos(length, 0))
		return pixels
	}
	return int(length)
}
