//go:build !headless

package widgets

import (
	"image"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestAPagerDrawsAndKeepsOnlyThePagesNearTheView(t *testing.T) {
	test.NewTempApp(t)
	pager, asked, width := NewPager(), []int(nil), 0
	window := test.NewTempWindow(t, pager)
	window.Resize(fyne.NewSize(500, 600))
	pager.OnWanted = func(page, pixels int) { asked, width = append(asked, page), pixels }
	answered := 0
	answer := func() {
		for ; answered < len(asked); answered++ {
			var drawn *image.RGBA
			if asked[answered] != 1 { // That one is damaged.
				drawn = image.NewRGBA(image.Rect(0, 0, 2, 3))
			}
			pager.Deliver(asked[answered], width, drawn)
		}
	}
	pager.Reset(slices.Repeat([]float32{1.5}, 2000))
	answer()
	pager.GoTo(500) // The answer comes after the user has gone on.
	pager.GoTo(1000)
	answer()
	if want := []int{0, 1, 500, 1000, 1001}; !slices.Equal(asked, want) || pager.Drawn() != 2 {
		t.Errorf("asked for %v, want %v, and keeps %d", asked, want, pager.Drawn())
	}
	narrow := width
	if window.Resize(fyne.NewSize(700, 600)); width <= narrow || asked[len(asked)-1] != 1000 {
		t.Errorf("a wider view asked for page %d at %d pixels", asked[len(asked)-1], width)
	}
	if pager.ScrollBy(1e7); pager.Page() != 1999 {
		t.Errorf("the end is page %d", pager.Page())
	}
	if pager.ScrollBy(-1e7); pager.Page() != 0 {
		t.Errorf("the start is page %d", pager.Page())
	}
}
