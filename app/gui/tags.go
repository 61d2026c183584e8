//go:build !headless

package gui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// The lists of the tags screen.
const (
	ownTags = iota
	lookalikeTags
	aliasTags
	blockedTags
)

// tagsScreen manages tags across the library.
type tagsScreen struct {
	w                  *Window
	whole              fyne.CanvasObject
	bearers            *widgets.List[*documentRow]
	onlyMine           *widgets.Check
	filter             *widgets.Field
	tabs               *widgets.Tabs
	list               *widgets.List[*facetRow]
	body, detail, pane *fyne.Container

	// all is the current list, and entries are those of it that the filter leaves.
	all, entries []tagEntry
	keys         []string
	picks        widgets.Picks[string]
	cursor       int
	drawn        drawn
	// documents have the picked tags.
	documents                 []app.Proposed
	loading, sifting, listing latest
}

// tagEntry is a row of any of the lists.
type tagEntry struct {
	label, folded string
	// tags has one tag, or a group of lookalikes.
	tags  []app.Facet
	alias library.Alias
}

func newTagsScreen(w *Window) tool {
	s := &tagsScreen{w: w, body: container.NewStack(), detail: container.NewStack()}
	s.onlyMine = widgets.NewCheck(tr("Suggest only my tags"), func(only bool) {
		news := tr("Any phrase may be suggested")
		if only {
			news = tr("Only your tags are suggested")
		}
		w.apply(news, func(desk *app.Desk) (app.Step, error) { return desk.SetOnlyMyTags(only) })
	})
	s.filter = widgets.NewField(tr("Filter"))
	s.filter.SetIcon(theme.SearchIcon())
	s.filter.OnChanged = func(string) { s.sift() }
	s.filter.OnSubmitted = func(string) { w.native.Canvas().Unfocus() }
	s.tabs = widgets.NewTabs([]string{tr("Your tags"), tr("Lookalikes"), tr("Aliases"), tr("Blocked")}, func(int) {
		s.cursor = 0
		s.picks.Set()
		s.refresh()
	})
	s.list = widgets.NewList(newFacetRow, s.update)
	s.list.Picked = func(i int) bool { return s.picks.Has(s.keys[i]) }
	s.list.OnTapped, s.list.OnExtended = s.moveTo, s.extend
	s.list.OnToggled = func(i int) { s.pick(i, func() { s.picks.Toggle(s.keys[i]) }) }
	side := between(stacked(0, inset(10, 10, s.filter), inset(0, 8, s.tabs), hairline()), inset(6, 0, s.body),
		stacked(0, hairline(), inset(10, 10, container.NewGridWithColumns(2,
			button(tr("Block a phrase…"), nil, w.askBlock), button(tr("Accept suggestions…"), nil, func() { w.askAccept(nil) })))))
	s.bearers = widgets.NewList(newDocumentRow, func(i int, row *documentRow) {
		row.show(s.documents[i].Name, leftward(plain), dotted(s.documents[i].Phrases...), leftward(faint), nil)
	})
	s.bearers.OnTapped = func(i int) { w.documents.reveal(s.documents[i].ID) }
	s.pane = between(s.detail, inset(0, 7, s.bearers), nothing())
	s.whole = between(
		banner(tr("Manage tags"), widgets.NewLabel(tr("Changes here apply to the whole library, and can be undone."), faint), s.onlyMine),
		w.dock("tags", 380, false, side, on(colorPaper, s.pane)), nothing())
	return s
}

func (s *tagsScreen) content() fyne.CanvasObject { return s.whole }

func (s *tagsScreen) bindings() []binding {
	return []binding{
		bind(tr("Next tag"), "", func() { s.moveTo(s.cursor + 1) }, fyne.KeyDown),
		bind(tr("Previous tag"), "", func() { s.moveTo(s.cursor - 1) }, fyne.KeyUp),
		bind(tr("Also select the next tag"), "", func() { s.extend(s.cursor + 1) }, fyne.KeyDown).withShift(),
		bind(tr("Also select the previous tag"), "", func() { s.extend(s.cursor - 1) }, fyne.KeyUp).withShift(),
		bind(tr("Rename or merge"), "em", func() {
			if tags := s.pickedTags(); len(tags) > 0 {
				s.w.askMerge(tags)
			}
		}, fyne.KeyF2),
	}
}

func (s *tagsScreen) refresh() {
	s.onlyMine.Mirror(s.w.desk.Library.Policy().OnlyMyTags)
	kind := s.tabs.Current()
	fetch(s.loading.next(s.w.ctx), s.w, func(desk *app.Desk) ([]tagEntry, error) { return tagEntries(desk, kind) }, func(all []tagEntry) {
		s.all = all
		s.sift()
	})
}

// sift applies the filter, and asks the library nothing: it can have hundreds of thousands of tags.
func (s *tagsScreen) sift() {
	all, wanted := s.all, library.Fold(s.filter.Text)
	fetch(s.sifting.next(s.w.ctx), s.w, func(*app.Desk) (left []tagEntry, _ error) {
		if wanted == "" {
			return all, nil
		}
		for _, e := range all {
			if strings.Contains(e.folded, wanted) {
				left = append(left, e)
			}
		}
		return left, nil
	}, s.show)
}

func tagEntries(desk *app.Desk, kind int) (entries []tagEntry, err error) {
	var groups [][]app.Facet
	switch kind {
	case ownTags:
		var all []app.Facet
		all, err = desk.AllTags()
		entries = make([]tagEntry, len(all))
		for i, tag := range all {
			entries[i] = tagEntry{label: tag.Label, folded: tag.Key, tags: all[i : i+1]}
		}
	case lookalikeTags:
		groups, err = desk.Lookalikes()
	case aliasTags:
		for _, alias := range desk.Library.Policy().Aliases {
			entries = append(entries, tagEntry{label: alias.From, folded: library.Fold(alias.From), alias: alias})
		}
	case blockedTags:
		for _, phrase := range desk.Library.Policy().Blocked {
			entries = append(entries, tagEntry{label: phrase, folded: library.Fold(phrase)})
		}
	}
	for _, group := range groups {
		label := dotted(labelsOf(group)...)
		entries = append(entries, tagEntry{label: label, folded: library.Fold(label), tags: group})
	}
	return entries, err
}

func (s *tagsScreen) show(entries []tagEntry) {
	s.entries, s.keys = entries, make([]string, len(entries))
	for i, e := range entries {
		s.keys[i] = e.label
	}
	s.cursor = max(min(s.cursor, len(entries)-1), 0)
	if picked := s.picks.Among(s.keys); len(picked) == 1 {
		s.cursor = slices.Index(s.keys, picked[0])
	} else if len(picked) == 0 && len(entries) > 0 {
		s.picks.Set(s.keys[s.cursor])
	}
	if s.list.Reload(len(entries)); len(entries) > 0 {
		replace(s.body, s.list)
	} else {
		replace(s.body, s.emptyState())
	}
	s.describe()
}

func (s *tagsScreen) emptyState() fyne.CanvasObject {
	icon := glyph(ownIcon("tag"))
	switch kind := s.tabs.Current(); {
	case s.filter.Text != "":
		return message(glyph(theme.SearchIcon()), tr("Nothing found"), "")
	case kind == lookalikeTags:
		return message(icon, tr("No lookalikes"), tr("Tags that differ only in spelling or number are listed here, ready to merge."))
	case kind == aliasTags:
		return message(icon, tr("No aliases"), tr("An alias makes one phrase stand for a tag. Pick a tag to give it one."))
	case kind == blockedTags:
		return message(icon, tr("Nothing is blocked"), tr("Press B on a suggestion that you never want to see again."))
	}
	return message(icon, tr("No tags yet"), tr("The phrases that you accept or add are listed here."))
}

func (s *tagsScreen) update(i int, row *facetRow) {
	e, count := s.entries[i], 0
	for _, tag := range e.tags {
		count += tag.Count
	}
	row.show(e.label, cmp.Or(e.alias.To, unlessZero(count, figure(count))))
}

func (s *tagsScreen) moveTo(i int) { s.pick(i, func() { s.picks.Set(s.keys[i]) }) }
func (s *tagsScreen) extend(i int) { s.pick(i, func() { s.picks.Extend(s.keys, i) }) }

// pick changes the selection at a row. Only the user's own tags can be selected together.
func (s *tagsScreen) pick(i int, change func()) {
	if i < 0 || i >= len(s.keys) {
		return
	}
	if change(); s.tabs.Current() != ownTags {
		s.picks.Set(s.keys[i])
	}
	s.cursor = i
	s.list.Reveal(i)
	s.describe()
}

func (s *tagsScreen) pickedTags() (tags []app.Facet) {
	if s.picks.Len() == 1 && s.cursor < len(s.entries) && s.picks.Has(s.keys[s.cursor]) {
		return s.entries[s.cursor].tags
	}
	for _, e := range s.entries {
		if s.picks.Has(e.label) {
			tags = append(tags, e.tags...)
		}
	}
	return tags
}

func (s *tagsScreen) describe() {
	title, about, actions := s.details()
	if s.drawn.differs(fmt.Sprint(s.tabs.Current(), title, about, s.pickedTags())) {
		replace(s.detail, inset(18, 22, stacked(14, stacked(2, widgets.NewLabel(title, headline), widgets.NewLabel(about, leftward(faint))), actionTable(actions))))
		arrange(s.pane)
		s.bearers.Reveal(0)
	}
	ctx, find := s.listing.next(s.w.ctx), bearers(s.pickedTags())
	fetch(ctx, s.w, func(desk *app.Desk) ([]app.Proposed, error) { return find(ctx, desk) }, func(documents []app.Proposed) {
		s.documents = documents
		s.bearers.Reload(len(documents))
	})
}

func (s *tagsScreen) details() (title, about string, actions []action) {
	w, tags := s.w, s.pickedTags()
	switch {
	case len(s.entries) == 0:
		return "", "", nil
	case len(tags) == 1:
		return tags[0].Label, dotted(documentCount(tags[0].Count), s.aliasesOf(tags[0])), w.tagActions(tags[0])
	case len(tags) > 1:
		return counted(len(tags), "1 tag", "{{.N}} tags"), dotted(labelsOf(tags[:min(len(tags), 20)])...),
			[]action{{tr("Merge…"), tr("They become one tag, and the other names its aliases."), func() { w.askMerge(tags) }}}
	}
	e := s.entries[s.cursor]
	if e.alias.To != "" {
		return e.label, tr("An alias for “{{.Tag}}”", values{"Tag": e.alias.To}), []action{{tr("Remove the alias"), tr("Documents keep their tags."), func() {
			w.apply(tr("The alias is removed"), func(desk *app.Desk) (app.Step, error) { return desk.Unalias(e.alias.From) })
		}}}
	}
	return e.label, tr("It is no longer suggested."), []action{{tr("Unblock"), "", func() {
		w.apply(tr("Unblocked “{{.Tag}}”", values{"Tag": e.label}), func(desk *app.Desk) (app.Step, error) { return desk.Unblock(e.label) })
	}}}
}

func (s *tagsScreen) aliasesOf(tag app.Facet) string {
	var aliases []string
	for _, alias := range s.w.desk.Library.Policy().Aliases {
		if library.Fold(alias.To) == tag.Key {
			aliases = append(aliases, alias.From)
		}
	}
	return unlessZero(len(aliases), tr("also for {{.Aliases}}", values{"Aliases": strings.Join(aliases, ", ")}))
}
