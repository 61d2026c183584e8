//go:build !headless

package widgets

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/image/vector"

	"catchword/widgets/typeset"
)

const (
	axisLeft, axisBelow, chartMargin = 44, 26, 12
	axisTextSize                     = 11
	// columnLabelRoom is the least distance between the labels of columns.
	columnLabelRoom = 48
	gridLines       = 4
)

// Series is a line of a Chart, with a share from 0 to 1 for each column.
type Series struct {
	Values []float64
	Color  fyne.ThemeColorName
}

// Chart draws shares as lines over columns that stand at whole numbers, such as years, on an axis that starts at zero.
type Chart struct {
	widget.BaseWidget
	// OnPointed is called with the column under the pointer, or -1 when that leaves.
	OnPointed func(column int)

	columns []int
	series  []Series
	format  func(float64) string
	pointed int
	surface *canvas.Raster
}

// NewChart returns an empty chart, whose axis is labelled by format.
func NewChart(format func(float64) string) *Chart {
	c := &Chart{format: format, pointed: -1}
	c.surface = newSurface(c.paint)
	c.ExtendBaseWidget(c)
	return c
}

// Set replaces the data. The columns must ascend.
func (c *Chart) Set(columns []int, series []Series) {
	c.columns, c.series, c.pointed = columns, series, -1
	c.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (c *Chart) CreateRenderer() fyne.WidgetRenderer {
	return surfaceRenderer{c, c.surface, func(size fyne.Size) { fit(c.surface, size) }}
}

// MinSize implements fyne.Widget.
func (c *Chart) MinSize() fyne.Size { return fyne.NewSize(240, 160) }

// gridStep is the least round share whose multiples reach a value within the grid's lines.
func gridStep(highest float64) float64 {
	for _, step := range []float64{0.01, 0.02, 0.05, 0.1, 0.15, 0.2} {
		if step*gridLines >= highest {
			return step
		}
	}
	return 1.0 / gridLines
}

func (c *Chart) x(column int) float32 {
	share, room := float32(0.5), c.Size().Width-axisLeft-chartMargin-columnLabelRoom
	if span := c.columns[len(c.columns)-1] - c.columns[0]; span > 0 {
		share = float32(c.columns[column]-c.columns[0]) / float32(span)
	}
	return axisLeft + columnLabelRoom/2 + share*room
}

func (c *Chart) paint(dst *image.RGBA, scale float32) {
	highest := 0.0
	for _, s := range c.series {
		highest = max(highest, slices.Max(append([]float64{0}, s.Values...)))
	}
	step, floor := gridStep(highest), c.Size().Height-axisBelow
	y := func(value float64) float32 { return floor - float32(value/step/gridLines)*(floor-chartMargin) }
	for i := range gridLines + 1 {
		value := float64(i) * step
		typeset.Fill(dst, typeset.Rect{X: axisLeft, Y: y(value), Width: c.Size().Width - axisLeft - chartMargin, Height: 1}, 0, scale, c.ink(theme.ColorNameSeparator))
		writeTick(dst, scale, c.format(value), fyne.NewPos(axisLeft-8, y(value)-8), 1, c.ink(theme.ColorNamePlaceHolder))
	}
	labelled := float32(math.MaxFloat32)
	for i, column := range slices.Backward(c.columns) {
		if c.x(i) <= labelled-columnLabelRoom {
			labelled = c.x(i)
			writeTick(dst, scale, strconv.Itoa(column), fyne.NewPos(labelled, floor+6), 0.5, c.ink(theme.ColorNamePlaceHolder))
		}
	}
	if c.pointed >= 0 {
		const width = 18
		typeset.Fill(dst, typeset.Rect{X: c.x(c.pointed) - width/2, Y: chartMargin, Width: width, Height: floor - chartMargin}, 4, scale, c.ink(theme.ColorNameHover))
	}
	for _, s := range slices.Backward(c.series) { // The first lies on top.
		points := make([]fyne.Position, len(s.Values))
		for i, value := range s.Values {
			points[i] = fyne.NewPos(c.x(i), y(value))
			typeset.Fill(dst, typeset.Rect{X: points[i].X - 3.5, Y: points[i].Y - 3.5, Width: 7, Height: 7}, 4, scale, c.ink(s.Color))
		}
		stroke(dst, scale, points, c.ink(s.Color))
	}
}

func (c *Chart) ink(name fyne.ThemeColorName) color.Color { return theme.ColorForWidget(name, c) }

// writeTick draws an axis's label with a share of its width to the left of a point.
func writeTick(dst *image.RGBA, scale float32, text string, at fyne.Position, share float32, ink color.Color) {
	p := setter.Set(text, typeset.Style{Family: fonts().sans, Size: axisTextSize, LineHeight: 16, MaxLines: 1}, 200)
	setter.Draw(dst, p, at.X-share*widthOf(p, len(text)), at.Y, scale, ink)
}

// stroke joins points with a line two units wide.
func stroke(dst *image.RGBA, scale float32, points []fyne.Position, ink color.Color) {
	path := vector.NewRasterizer(dst.Rect.Dx(), dst.Rect.Dy())
	for i := 1; i < len(points); i++ {
		from, to := points[i-1], points[i]
		length := float32(math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y)))
		dx, dy := (to.Y-from.Y)/length, (from.X-to.X)/length
		path.MoveTo((from.X+dx)*scale, (from.Y+dy)*scale)
		path.LineTo((to.X+dx)*scale, (to.Y+dy)*scale)
		path.LineTo((to.X-dx)*scale, (to.Y-dy)*scale)
		path.LineTo((from.X-dx)*scale, (from.Y-dy)*scale)
		path.ClosePath()
	}
	path.Draw(dst, dst.Rect, image.NewUniform(ink), image.Point{})
}

// MouseIn implements desktop.Hoverable.
func (c *Chart) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (c *Chart) MouseMoved(event *desktop.MouseEvent) {
	nearest := min(0, len(c.columns)-1)
	for nearest+1 < len(c.columns) && (c.x(nearest)+c.x(nearest+1))/2 < event.Position.X {
		nearest++
	}
	c.point(nearest)
}

// MouseOut implements desktop.Hoverable.
func (c *Chart) MouseOut() { c.point(-1) }

func (c *Chart) point(column int) {
	if column != c.pointed {
		c.pointed = column
		if c.Refresh(); c.OnPointed != nil {
			c.OnPointed(column)
		}
	}
}
