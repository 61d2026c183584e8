package app

import (
	"slices"

	"catchword/library"
)

// Verdict is all that the user has decided about a document.
type Verdict struct {
	ID          library.ID
	Decisions   []library.Decision
	Order       []string
	Reviewed    bool
	Corrections library.Facts
}

// VerdictOf returns an entry's verdict.
func VerdictOf(e *library.Entry) Verdict {
	return Verdict{e.ID, e.Decisions, e.Order, e.Reviewed, e.Corrections}
}

// Equal reports whether two verdicts say the same.
func (v Verdict) Equal(w Verdict) bool {
	return v.ID == w.ID && v.Reviewed == w.Reviewed && v.Corrections == w.Corrections &&
		slices.Equal(v.Decisions, w.Decisions) && slices.Equal(v.Order, w.Order)
}

// Apply gives an entry this verdict.
func (v Verdict) Apply(e *library.Entry) {
	e.Decisions, e.Order, e.Reviewed = v.Decisions, v.Order, v.Reviewed
	e.Correct(v.Corrections)
}

// patcher carries the difference between two states over to a third, which may
// have changed in other ways meanwhile.
type patcher struct {
	// force lets the difference win where both have changed the same thing.
	force bool
	// spared says that some of the difference gave way.
	spared bool
}

func patchValue[T comparable](p *patcher, current *T, from, to T) {
	switch {
	case from == to || *current == to:
	case *current == from || p.force:
		*current = to
	default:
		p.spared = true
	}
}

// patchList treats items that rival each other as states of one thing.
func patchList[T comparable](p *patcher, current, from, to []T, rivals func(a, b T) bool) []T {
	if slices.Equal(current, from) {
		return to
	}
	current = slices.Clone(current)
	// contested has the items that the difference drops, and that were changed meanwhile.
	var contested []T
	for _, item := range from {
		if slices.Contains(to, item) {
			continue
		}
		i := slices.IndexFunc(current, func(other T) bool { return other == item || p.force && rivals(other, item) })
		if i >= 0 {
			current = slices.Delete(current, i, i+1)
		} else if !p.force {
			contested, p.spared = append(contested, item), true
		}
	}
	for at, item := range to {
		rival := func(other T) bool { return rivals(other, item) }
		switch {
		case slices.Contains(from, item) || slices.Contains(current, item):
		case !p.force && (slices.ContainsFunc(current, rival) || slices.ContainsFunc(contested, rival)):
			p.spared = true
		default:
			current = slices.DeleteFunc(current, rival)
			current = slices.Insert(current, min(at, len(current)), item)
		}
	}
	return current
}

func (p *patcher) entry(e *library.Entry, from, to Verdict) {
	v := VerdictOf(e)
	v.Decisions = patchList(p, v.Decisions, from.Decisions, to.Decisions, func(a, b library.Decision) bool {
		return (&library.Entry{Lang: e.Lang, Decisions: []library.Decision{a}}).DecisionOn(b) == 0
	})
	if !slices.Equal(from.Order, to.Order) && (p.force || slices.Equal(v.Order, from.Order)) {
		v.Order = to.Order
	}
	patchValue(p, &v.Reviewed, from.Reviewed, to.Reviewed)
	patchValue(p, &v.Corrections.Title, from.Corrections.Title, to.Corrections.Title)
	patchValue(p, &v.Corrections.Lang, from.Corrections.Lang, to.Corrections.Lang)
	patchValue(p, &v.Corrections.Style, from.Corrections.Style, to.Corrections.Style)
	patchValue(p, &v.Corrections.Year, from.Corrections.Year, to.Corrections.Year)
	v.Apply(e)
}

func (p *patcher) policy(current *library.Policy, from, to library.Policy) {
	current.Aliases = patchList(p, current.Aliases, from.Aliases, to.Aliases, func(a, b library.Alias) bool { return sameSpelling(a.From, b.From) })
	current.Blocked = patchList(p, current.Blocked, from.Blocked, to.Blocked, sameSpelling)
	current.Rules = patchList(p, current.Rules, from.Rules, to.Rules, sameRule)
	patchValue(p, &current.OnlyMyTags, from.OnlyMyTags, to.OnlyMyTags)
	patchValue(p, &current.FolderTags, from.FolderTags, to.FolderTags)
	patchValue(p, &current.Style, from.Style, to.Style)
	patchValue(p, &current.Control.Vocabulary, from.Control.Vocabulary, to.Control.Vocabulary)
	patchValue(p, &current.Control.Only, from.Control.Only, to.Control.Only)
	patchValue(p, &current.Control.Off, from.Control.Off, to.Control.Off)
	current.Control.Excluded = patchList(p, current.Control.Excluded, from.Control.Excluded, to.Control.Excluded, func(a, b string) bool { return a == b })
}

// sameSpelling ignores case, accents and spacing.
func sameSpelling(a, b string) bool { return library.Fold(a) == library.Fold(b) }

func sameRule(a, b library.Rule) bool {
	return sameSpelling(a.Query, b.Query) && sameSpelling(a.Tag, b.Tag)
}
