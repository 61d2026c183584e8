//go:build !headless

package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"catchword/widgets"
)

// pane is a part of a tabbed screen.
type pane struct {
	name string
	tool
}

// tabbed is a tool of several panes, which the digits pick.
type tabbed struct {
	w     *Window
	whole fyne.CanvasObject
	tabs  *widgets.Tabs
	body  *fyne.Container
	panes []pane
}

func newTabbed(w *Window, heading fyne.CanvasObject, panes ...pane) *tabbed {
	t := &tabbed{w: w, panes: panes, body: container.NewStack(panes[0].content())}
	var names []string
	for _, p := range panes {
		names = append(names, p.name)
	}
	t.tabs = widgets.NewTabs(names, t.turnTo)
	t.whole = between(stacked(0, padded(10, 2, 20, 20, heading), inset(0, 14, t.tabs), hairline()), t.body, nothing())
	return t
}

func (t *tabbed) content() fyne.CanvasObject { return t.whole }

func (t *tabbed) refresh() { t.panes[t.tabs.Current()].refresh() }

func (t *tabbed) turnTo(i int) {
	t.w.native.Canvas().Unfocus()
	t.tabs.Select(i)
	t.refresh()
	replace(t.body, t.panes[i].content())
}

func (t *tabbed) bindings() []binding {
	all := t.panes[t.tabs.Current()].bindings()
	if page, scrolls := t.panes[t.tabs.Current()].content().(*container.Scroll); scrolls {
		all = append(all, scrollBindings(page)...)
	}
	for i, p := range t.panes {
		all = append(all, bind(p.name, string(rune('1'+i)), func() { t.turnTo(i) }))
	}
	return all
}

func scrollBindings(page *container.Scroll) []binding {
	by := func(screens float32) func() {
		return func() { page.ScrollToOffset(page.Offset.AddXY(0, 0.85*screens*page.Size().Height)) }
	}
	return []binding{bind(tr("Scroll down"), "", by(+1), fyne.KeyPageDown), bind(tr("Scroll up"), "", by(-1), fyne.KeyPageUp)}
}
