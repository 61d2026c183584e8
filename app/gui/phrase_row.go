//go:build !headless

package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"catchword/widgets"
	"catchword/widgets/typeset"
)

// phraseRow shows a phrase over its confidence and some facts, beside two buttons.
type phraseRow struct {
	widgets.Row
	phrase, detail *widgets.Label
	confidence     *widgets.Meter
	// mark tells a concept from a free phrase.
	mark                *widget.Icon
	upper, lower, whole *fyne.Container
	first, second       *widgets.Button
}

func newPhraseRow(first, second *widgets.Button) *phraseRow {
	row := &phraseRow{
		phrase: widgets.NewLabel("", plain), detail: widgets.NewLabel("", faint), confidence: widgets.NewMeter(32), first: first, second: second,
	}
	row.lower = container.NewBorder(nil, nil, row.confidence, nil, row.detail)
	row.mark = widget.NewIcon(nil)
	row.mark.Hidden = true
	row.upper = container.New(markLayout{}, row.mark, row.phrase)
	row.whole = beside(stacked(0, row.upper, row.lower), first, second)
	row.Content = inset(5, 7, row.whole)
	row.ExtendBaseWidget(row)
	return row
}

// markLayout sets a small icon, if it is visible, before a label.
type markLayout struct{}

func (markLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[1].MinSize() }

func (markLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const side, gap = 14, 4
	mark, label, indent := objects[0], objects[1], float32(0)
	if mark.Visible() {
		indent = side + gap
	}
	mark.Resize(fyne.NewSquareSize(side))
	mark.Move(fyne.NewPos(0, float32(int(size.Height-side+1)/2)))
	label.Move(fyne.NewPos(indent, 0))
	label.Resize(size.SubtractWidthHeight(indent, 0))
}

func (row *phraseRow) markConcept(concept bool) {
	if setIcon(row.mark, conceptMark(concept)) {
		arrange(row.upper)
	}
}

// show mirrors the lower line for a phrase that is written from the right.
func (row *phraseRow) show(phrase string, look widgets.Look, detail string, detailLook widgets.Look, score float32, tint fyne.ThemeColorName) {
	detailLook.Align, row.lower.Layout = widgets.Left, layout.NewBorderLayout(nil, nil, row.confidence, nil)
	if typeset.RightToLeft(phrase) {
		detailLook.Align, row.lower.Layout = widgets.Right, layout.NewBorderLayout(nil, nil, nil, row.confidence)
	}
	row.phrase.Set(phrase, look)
	row.detail.Set(detail, detailLook)
	row.confidence.Set(score, tint)
	widgets.Show(row.confidence, score > 0)
	arrange(row.lower)
}

func rangesOf(spans [][2]int) []widgets.Range {
	ranges := make([]widgets.Range, len(spans))
	for i, span := range spans {
		ranges[i] = widgets.Range{Start: span[0], End: span[1]}
	}
	return ranges
}
