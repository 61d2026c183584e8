package app

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"catchword/library"
)

// linkDecisions gives every decision on a concept its URI and preferred label, unless that is done for these vocabularies.
func (d *Desk) linkDecisions(count *Loaded) error {
	infos, err := d.Library.Vocabularies()
	var state strings.Builder
	for _, info := range infos {
		fmt.Fprintln(&state, info.Number, info.Checksum)
	}
	done, doneErr := d.Library.DoneFor(library.Linking)
	if err = cmp.Or(err, doneErr); err != nil || done == state.String() {
		return err
	}
	defer collector.working()()
	terms, err := d.Terms()
	if err != nil {
		return err
	}
	l := linker{terms, map[termKey]library.Decision{}}
	stale, err := d.idsWhere(func(e *library.Entry) bool { return l.link(e, &Loaded{}) })
	if err == nil {
		err = d.reviseAll(context.Background(), stale, func(doc *library.Document) bool { return l.link(&doc.Entry, count) })
	}
	if err != nil {
		return err
	}
	return d.Library.MarkDone(library.Linking, state.String())
}

// linker remembers what each tag became, since most recur.
type linker struct {
	terms *Terms
	known map[termKey]library.Decision
}

// link reports whether it changed the entry. It never makes two decisions one.
func (l linker) link(e *library.Entry, count *Loaded) (changed bool) {
	var taken map[termKey]int // decisions by their concept, and by their concept and label
	take := func(d library.Decision, by int) {
		taken[termKey{uri: d.URI}] += by
		taken[termKey{phrase: d.Phrase, uri: d.URI}] += by
	}
	for i, old := range e.Decisions {
		key := termKey{old.Phrase, old.URI, e.Lang}
		linked, known := l.known[key]
		if !known {
			linked = l.terms.Link(old, e.Lang)
			l.known[key] = linked
		}
		if linked.Phrase == old.Phrase && linked.URI == old.URI {
			continue
		}
		if taken == nil {
			taken = map[termKey]int{}
			for _, d := range e.Decisions {
				take(d, 1)
			}
		}
		if taken[termKey{phrase: linked.Phrase, uri: linked.URI}] > 0 || linked.URI != "" && linked.URI != old.URI && taken[termKey{uri: linked.URI}] > 0 {
			continue
		}
		take(old, -1)
		take(linked, 1)
		e.Decisions[i].Phrase, e.Decisions[i].URI, changed = linked.Phrase, linked.URI, true
		if e.KeepPlace(old.Phrase, linked.Phrase); old.URI == "" && linked.URI != "" {
			count.Linked++
		} else {
			count.Relabelled++
		}
	}
	return changed
}
