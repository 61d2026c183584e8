//go:build !headless

package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	pageGap    = 14
	widestPage = 1100
	// keptPictures is how many pages on each side of the view stay in memory.
	keptPictures = 2
)

// Pager shows pictures of pages, one below the other. It asks only for those in
// view, one at a time, so a long book costs no more than a leaflet.
type Pager struct {
	widget.BaseWidget
	// OnWanted asks for a page, counted from 0, at a width in pixels. The answer is a call of Deliver.
	OnWanted func(page, width int)
	// OnMoved is called when another page comes to the top.
	OnMoved func()

	top    int
	hidden float32 // how much of the top page and its gap is above the view
	shapes []float32
	// pictures holds nil for a page that could not be drawn.
	pictures map[int]*picture
	asked    bool
	onBar    bool

	blanks  []*Fill
	thumb   *Fill
	objects []fyne.CanvasObject
}

type picture struct {
	*canvas.Image
	width int
}

// NewPager returns a pager with no pages.
func NewPager() *Pager {
	p := &Pager{thumb: NewFill(theme.ColorNameScrollBar, 3)}
	p.ExtendBaseWidget(p)
	p.Reset(nil)
	return p
}

// Reset starts on another document, given each page's height over its width.
// An answer that is still awaited must not be delivered.
func (p *Pager) Reset(shapes []float32) {
	p.shapes, p.pictures, p.top, p.hidden, p.asked = shapes, map[int]*picture{}, 0, 0, false
	p.arrange()
}

// Deliver answers OnWanted, with nil for a page that cannot be drawn.
func (p *Pager) Deliver(page, width int, drawn *image.RGBA) {
	p.asked, p.pictures[page] = false, nil
	if drawn != nil && !drawn.Rect.Empty() {
		p.pictures[page] = &picture{&canvas.Image{Image: drawn, ScaleMode: canvas.ImageScaleFastest}, width}
	}
	p.arrange()
}

// Page is the page that the upper part of the view shows, counted from 0.
func (p *Pager) Page() int {
	if p.top+1 < len(p.shapes) && p.height(p.top)-p.hidden < p.Size().Height/3 {
		return p.top + 1
	}
	return p.top
}

// Pages is the number of pages.
func (p *Pager) Pages() int { return len(p.shapes) }

// Drawn is the number of pictures in memory.
func (p *Pager) Drawn() int { return len(p.pictures) }

// GoTo brings a page to the top.
func (p *Pager) GoTo(page int) {
	p.top, p.hidden = max(min(page, len(p.shapes)-1), 0), 0
	p.arrange()
}

// ScrollBy moves the pages up by a distance.
func (p *Pager) ScrollBy(distance float32) {
	p.hidden += distance
	p.arrange()
}

func (p *Pager) width() float32 {
	return float32(int(max(min(p.Size().Width-2*pageGap-4, widestPage), 50)))
}

// height is a page's, with the gap above it.
func (p *Pager) height(page int) float32 {
	return pageGap + float32(math.Round(float64(p.width()*p.shapes[page])))
}

// settle brings the position back within the pages.
func (p *Pager) settle() {
	for p.top < len(p.shapes)-1 && p.hidden >= p.height(p.top) {
		p.hidden -= p.height(p.top)
		p.top++
	}
	spare := p.Size().Height + p.hidden - pageGap
	for page := p.top; page < len(p.shapes) && spare > 0; page++ {
		spare -= p.height(page)
	}
	for p.hidden -= max(spare, 0); p.hidden < 0 && p.top > 0; p.hidden += p.height(p.top) {
		p.top--
	}
	p.hidden = float32(int(max(p.hidden, 0)))
}

func (p *Pager) arrange() {
	view := p.Size()
	if p.objects = nil; view.Height <= 0 || len(p.shapes) == 0 {
		return
	}
	p.settle()
	left, end := float32(int(view.Width-p.width())/2), p.top
	for y := -p.hidden; end < len(p.shapes) && y < view.Height; end++ {
		if end-p.top == len(p.blanks) {
			p.blanks = append(p.blanks, NewFill(theme.ColorNameSeparator, 0))
		}
		// The blank is a little larger than the picture, and so frames it.
		blank, size := p.blanks[end-p.top], fyne.NewSize(p.width(), p.height(end)-pageGap)
		blank.Move(fyne.NewPos(left-1, y+pageGap-1))
		blank.Resize(size.AddWidthHeight(2, 2))
		p.objects = append(p.objects, blank)
		if picture := p.pictures[end]; picture != nil {
			picture.Move(fyne.NewPos(left, y+pageGap))
			picture.Resize(size)
			p.objects = append(p.objects, picture.Image)
		}
		y += p.height(end)
	}
	p.placeThumb()
	canvas.Refresh(p.thumb) // The cheapest way to ask for a frame.
	p.fetch(end)
	if p.OnMoved != nil {
		p.OnMoved()
	}
}

func (p *Pager) placeThumb() {
	view, total := p.Size().Height, float32(len(p.shapes))*p.height(p.top)+pageGap
	if total > view {
		height := max(view*view/total, shortestThumb)
		p.thumb.Resize(fyne.NewSize(6, height))
		p.thumb.Move(fyne.NewPos(p.Size().Width-9, (view-height)*min((float32(p.top)*p.height(p.top)+p.hidden)/(total-view), 1)))
		p.objects = append(p.objects, p.thumb)
	}
}

// fetch forgets distant pages, and asks for the first that is missing or blurred, up to the one after the view.
func (p *Pager) fetch(end int) {
	for page := range p.pictures {
		if page < p.top-keptPictures || page >= end+keptPictures {
			delete(p.pictures, page)
		}
	}
	width := screenPixels(p.width())
	for page := p.top; page < min(end+1, len(p.shapes)) && !p.asked && p.OnWanted != nil; page++ {
		if picture, tried := p.pictures[page]; !tried || picture != nil && picture.width != width {
			p.asked = true
			p.OnWanted(page, width)
		}
	}
}

// Scrolled implements fyne.Scrollable, which also makes Fyne clip the pages.
func (p *Pager) Scrolled(event *fyne.ScrollEvent) { p.ScrollBy(-event.Scrolled.DY * wheelSpeed) }

// Dragged moves the scroll bar, or the pages.
func (p *Pager) Dragged(event *fyne.DragEvent) {
	if len(p.shapes) == 0 {
		return
	}
	if p.onBar = p.onBar || event.Position.X-event.Dragged.DX >= p.Size().Width-scrollbarWidth; !p.onBar {
		p.ScrollBy(-event.Dragged.DY)
		return
	}
	page, part := math.Modf(float64(min(max(event.Position.Y/p.Size().Height, 0), 0.9999) * float32(len(p.shapes))))
	p.top, p.hidden = int(page), float32(part)*p.height(int(page))
	p.arrange()
}

// DragEnd implements fyne.Draggable.
func (p *Pager) DragEnd() { p.onBar = false }

// CreateRenderer implements fyne.Widget.
func (p *Pager) CreateRenderer() fyne.WidgetRenderer { return pagerRenderer{p} }

type pagerRenderer struct{ pager *Pager }

func (r pagerRenderer) Destroy()                     {}
func (r pagerRenderer) Layout(fyne.Size)             { r.pager.arrange() }
func (r pagerRenderer) MinSize() fyne.Size           { return fyne.NewSize(240, 160) }
func (r pagerRenderer) Objects() []fyne.CanvasObject { return r.pager.objects }

func (r pagerRenderer) Refresh() {
	r.pager.arrange()
	for _, blank := range append(r.pager.blanks, r.pager.thumb) {
		blank.Refresh()
	}
}
