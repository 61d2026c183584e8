//go:build !headless

package gui

import (
	"time"

	"catchword/app"
)

const (
	// An update of the index takes longer than a key may. So it waits for a search, or for lateIndex,
	// unless a search is on screen or an import would leave it far behind.
	soonIndex, lateIndex = time.Second, 20 * time.Second
	// A largeLibrary takes a second to list, and its index is too dear to keep up with an import.
	largeLibrary = 20_000
)

// indexer keeps the search index up to date, out of the way of the user's keys.
type indexer struct {
	list    *documentList
	updates queue
	// While an update waits for its time, changes need no other.
	waiting bool
	running int
	// wanted cuts that wait short.
	wanted chan struct{}
}

func newIndexer(list *documentList) *indexer {
	return &indexer{list: list, updates: queue{running: &list.w.work}, wanted: make(chan struct{}, 1)}
}

func (x *indexer) changed() {
	d := x.list
	if d.view.Query != "" || d.w.imports.importing() && d.listing.Counts[app.Everything] < largeLibrary {
		x.update(soonIndex)
	} else {
		x.update(lateIndex)
	}
}

func (x *indexer) hurry() {
	if x.waiting && len(x.wanted) == 0 {
		x.wanted <- struct{}{}
	}
}

// update indexes what has changed after a delay, and then repeats any search.
func (x *indexer) update(delay time.Duration) {
	if x.waiting {
		return
	}
	x.waiting = true
	w := x.list.w
	ctx, opened := w.ctx, w.desk.Library
	x.updates.add(func() {
		select {
		case <-time.After(delay):
		case <-x.wanted:
		case <-ctx.Done():
			return
		}
		w.do(ctx, func() { x.waiting, x.running = false, x.running+1 })
		w.report(ctx, opened.UpdateIndex(ctx))
		w.do(ctx, func() {
			if x.running--; x.list.view.Query != "" {
				x.list.reload()
			}
		})
	})
}
