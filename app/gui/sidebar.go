//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/widgets"
)

// languagesShown leaves room for the tags.
const languagesShown = 4

// narrowestSidebar keeps the names of the tools whole.
const narrowestSidebar = 184

// sidebar is the left pane: the parts of the library, the tools, and the library's languages and tags.
type sidebar struct {
	w       *Window
	content fyne.CanvasObject
	list    *widgets.List[*placeRow]
	places  []place
	// allLanguages is set once the user has asked for more than the commonest.
	allLanguages bool
}

// place is a row of the sidebar. One with no view and no tool is a heading or a hint.
type place struct {
	label string
	look  widgets.Look
	icon  fyne.Resource
	count int
	view  *app.View
	tool  toolID
	// unfolds stands for the languages that are not listed.
	unfolds bool
	// folds is, for a heading, the key of the preference that hides its rows.
	folds string
}

type placeRow struct {
	widgets.Row
	icon          *widget.Icon
	label, count  *widgets.Label
	line, padding *fyne.Container
}

func libraryParts() []place {
	part := func(label string, icon fyne.Resource, status app.Status) place {
		return place{label: label, look: plain, icon: muted(icon), view: &app.View{Status: status}}
	}
	return []place{
		part(tr("All documents"), theme.ListIcon(), app.Everything),
		part(tr("Inbox"), theme.MailComposeIcon(), app.Inbox),
		part(tr("Reviewed"), theme.ConfirmIcon(), app.Reviewed),
		part(tr("Needs attention"), theme.WarningIcon(), app.NeedsAttention),
	}
}

func newSidebar(w *Window) *sidebar {
	s := &sidebar{w: w}
	s.list = widgets.NewList(newPlaceRow, s.update)
	s.list.OnTapped = func(i int) {
		if p := s.places[i]; p.view != nil {
			w.browse(*p.view)
		} else if p.tool != noTool {
			w.showTool(p.tool)
		} else if p.unfolds || p.folds != "" {
			if s.allLanguages = p.unfolds; p.folds != "" {
				w.app.Preferences().SetBool(p.folds, !s.folded(p.folds))
			}
			s.show(w.documents.listing)
			s.mark()
		}
	}
	s.list.OnMenu = func(i int, at fyne.Position) {
		if p := s.places[i]; p.view != nil && p.view.Tag != "" {
			w.popUp(at, menuOf(w.tagActions(app.Facet{Key: p.view.Tag, Label: p.label, Count: p.count}))...)
		}
	}
	add := button(tr("Add documents"), theme.ContentAddIcon(), nil)
	add.OnTapped = func() {
		w.dropDown(add, fyne.NewMenuItem(tr("Add a file…"), w.addFile), fyne.NewMenuItem(tr("Add a folder…"), w.addFolder),
			fyne.NewMenuItem(tr("Watch a folder…"), w.watchFolder))
	}
	s.content = on(colorSidebar, between(atLeast(narrowestSidebar, 0, inset(10, 10, add)), s.list, nothing()))
	return s
}

func newPlaceRow() *placeRow {
	row := &placeRow{icon: widget.NewIcon(nil), label: widgets.NewLabel("", plain), count: widgets.NewLabel("", numeral)}
	row.line = container.NewBorder(nil, nil, row.icon, row.count, row.label)
	row.padding = inset(4, 8, row.line)
	row.Content = row.padding
	row.ExtendBaseWidget(row)
	return row
}

func (s *sidebar) update(i int, row *placeRow) {
	p, count := s.places[i], ""
	if p.count > 0 {
		count = figure(p.count)
	}
	row.label.Set(p.label, leftward(p.look))
	row.count.SetText(count)
	setIcon(row.icon, p.icon)
	row.padding.Layout, row.line.Layout = layout.NewCustomPaddedLayout(4, 4, 8, 8), layout.NewBorderLayout(nil, nil, row.icon, row.count)
	if p.look == caption { // A heading belongs to the rows below it.
		row.padding.Layout, row.line.Layout = layout.NewCustomPaddedLayout(9, -1, 8, 4), layout.NewBorderLayout(nil, nil, nil, row.icon)
	}
	arrange(row.padding)
	arrange(row.line)
}

func (s *sidebar) show(listing app.Listing) {
	s.places = libraryParts()
	for i, part := range s.places {
		s.places[i].count = listing.Counts[part.view.Status]
	}
	var tools, tags []place
	for _, kind := range toolKinds() {
		tools = append(tools, place{label: kind.label, look: plain, icon: muted(kind.icon), tool: kind.id})
	}
	for _, tag := range listing.Tags {
		tags = append(tags, place{label: tag.Label, look: plain, count: tag.Count, view: &app.View{Tag: tag.Key}})
	}
	if len(tags) == 0 && s.w.documents.listed {
		tags = []place{{label: tr("None accepted yet"), look: faint}}
	}
	s.addGroup(tr("TOOLS"), foldedToolsKey, tools)
	s.addGroup(tr("LANGUAGES"), foldedLanguagesKey, s.languages(listing.Languages))
	s.places = append(append(s.places, place{label: tr("TAGS"), look: caption}), tags...)
	s.list.Reload(len(s.places))
}

func (s *sidebar) languages(all []app.Facet) (places []place) {
	for i, language := range all {
		if more := len(all) - i; i == languagesShown && more > 1 && !s.allLanguages {
			return append(places, place{label: andMore(more) + "…", look: faint, unfolds: true})
		}
		places = append(places, place{label: languageName(language.Key), look: plain, count: language.Count, view: &app.View{Lang: language.Key}})
	}
	return places
}

// addGroup adds rows under a heading that folds them away, which brings the tags into view.
func (s *sidebar) addGroup(label, key string, rows []place) {
	heading := place{label: label, look: caption, folds: key, icon: muted(theme.MenuDropDownIcon())}
	switch {
	case len(rows) == 0:
	case s.folded(key):
		heading.icon = muted(theme.MenuExpandIcon())
		s.places = append(s.places, heading)
	default:
		s.places = append(append(s.places, heading), rows...)
	}
}

func (s *sidebar) folded(key string) bool { return s.w.app.Preferences().Bool(key) }

// mark selects the row of what is on screen.
func (s *sidebar) mark() {
	shown := partOf(s.w.documents.view)
	s.list.Select(slices.IndexFunc(s.places, func(p place) bool {
		return p.tool == s.w.tool && (p.tool != noTool || p.view != nil && *p.view == shown)
	}))
}
