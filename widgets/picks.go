//go:build !headless

package widgets

import "slices"

// Picks is a choice of several rows of a list. It holds their keys, so it
// outlasts sorting and reloading. The zero value is empty.
type Picks[K comparable] struct {
	picked map[K]bool
	// anchor is where a range starts.
	anchor K
}

// Has reports whether a row is picked.
func (p *Picks[K]) Has(key K) bool { return p.picked[key] }

// Len is the number of picked rows.
func (p *Picks[K]) Len() int { return len(p.picked) }

// Set picks only these rows.
func (p *Picks[K]) Set(keys ...K) {
	p.picked = make(map[K]bool, len(keys))
	for _, key := range keys {
		p.picked[key] = true
	}
	if len(keys) > 0 {
		p.anchor = keys[0]
	}
}

// Toggle picks a row, or lets it go unless it is the last.
func (p *Picks[K]) Toggle(key K) {
	switch {
	case len(p.picked) == 0:
		p.Set(key)
	case !p.picked[key]:
		p.picked[key], p.anchor = true, key
	case len(p.picked) > 1:
		delete(p.picked, key)
	}
}

// Extend picks the rows from the last one that was set or toggled up to row i.
func (p *Picks[K]) Extend(rows []K, i int) {
	from := slices.Index(rows, p.anchor)
	if from < 0 {
		from = i
	}
	p.Set(rows[min(from, i) : max(from, i)+1]...)
	p.anchor = rows[from]
}

// Among returns the picked rows in the list's order, and lets go of any that it lacks.
func (p *Picks[K]) Among(rows []K) []K {
	kept, anchor := slices.DeleteFunc(slices.Clone(rows), func(key K) bool { return !p.picked[key] }), p.anchor
	p.Set(kept...)
	p.anchor = anchor
	return kept
}
