package app

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"catchword/library"
)

// tags returns the table, up to date.
func (d *Desk) tags() (*tagTable, error) {
	shelf := d.Shelf()
	shelf.mu.Lock()
	defer shelf.mu.Unlock()
	return shelf.tags, shelf.catchUp()
}

// AllTags lists the user's tags, the commonest first.
func (d *Desk) AllTags() ([]Facet, error) {
	t, err := d.tags()
	t.mu.Lock()
	all := slices.Collect(t.inUse)
	t.mu.Unlock()
	slices.SortFunc(all, byCount)
	return all, err
}

// Lookalikes lists the groups of tags that are variants of one phrase, the commonest first.
func (d *Desk) Lookalikes() (groups [][]Facet, err error) {
	t, err := d.tags()
	t.indexVariants()
	t.mu.Lock()
	defer t.mu.Unlock()
	for tags := range maps.Values(t.variants) {
		if group := facetsOf(tags); len(group) > 1 {
			groups = append(groups, group)
		}
	}
	slices.SortFunc(groups, func(a, b []Facet) int { return byCount(a[0], b[0]) })
	return groups, err
}

// Complete lists the user's tags that typed text may stand for: first those that
// it starts, by their own name or an alias, then those with a later word that it starts.
func (d *Desk) Complete(prefix string, limit int) ([]Facet, error) {
	t, err := d.tags()
	prefix = library.Fold(prefix)
	policy, aliased := d.Library.Policy(), map[string]string{}
	resolve := policy.Resolver()
	for _, alias := range policy.Aliases {
		if strings.HasPrefix(library.Fold(alias.From), prefix) {
			to := resolve(alias.To)
			aliased[library.Fold(to)] = to
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	pairs := pairsIn(prefix)
	matching := func(is func(key string) bool) iter.Seq[Facet] {
		return func(yield func(Facet) bool) {
			for _, tag := range t.all {
				if tag.pairs&pairs == pairs && tag.Count > 0 && is(tag.Key) && aliased[tag.Key] == "" && !yield(tag.Facet) {
					return
				}
			}
		}
	}
	found := best(matching(func(key string) bool { return strings.HasPrefix(key, prefix) }), limit, byCount)
	for key, label := range aliased {
		facet := Facet{Key: key, Label: label}
		if tag := t.named[key]; tag != nil {
			facet.Count = tag.Count
		}
		found = append(found, facet)
	}
	if found = best(slices.Values(found), limit, byCount); len(found) < limit {
		found = append(found, best(matching(func(key string) bool { return library.StartsLaterWord(key, prefix) }), limit-len(found), byCount)...)
	}
	return found, err
}
