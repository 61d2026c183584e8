package app

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"catchword/library"
)

// One transaction reads the entries of so many ids, or so many changes.
const scanIDs, changesBatch = 250, 2000

// readers is how many goroutines read the library for one that takes the results. Four keep that busy.
func readers() int { return min(runtime.GOMAXPROCS(0), 4) }

// scan visits all that read gives for the library's ids, oldest first, and keeps none.
// It sees each document as it was at the revision that it returns, or later.
func scan[T any](l *library.Library, read func(first, last library.ID) ([]T, error), visit func(T)) (revision uint64, err error) {
	last, revision, err := l.Extent()
	if err != nil {
		return 0, err
	}
	readPart := func(_ context.Context, part int) (r Result[[]T]) {
		r.Value, r.Err = read(library.ID(part*scanIDs), library.ID((part+1)*scanIDs-1))
		return r
	}
	parts := numbers(0, int(last)/scanIDs+1)
	for part := range inOrder(context.Background(), readers(), 0, parts, func() func(context.Context, int) Result[[]T] { return readPart }) {
		if part[0].Err != nil {
			return 0, part[0].Err
		}
		for _, item := range part[0].Value {
			visit(item)
		}
	}
	return revision, nil
}

// follow visits the documents that have changed since a revision, with nil for one that
// was removed, and returns the revision reached. One that changes meanwhile may come twice.
func follow(l *library.Library, revision uint64, visit func(library.ID, *library.Entry)) (reached uint64, err error) {
	for {
		changes, err := l.Changes(revision, changesBatch)
		if err != nil || len(changes) == 0 {
			return revision, err
		}
		for _, change := range changes {
			visit(change.ID, change.Entry)
			revision = change.Revision
		}
	}
}

func (d *Desk) eachEntry(visit func(*library.Entry)) error {
	_, err := scan(d.Library, d.Library.Entries, visit)
	return err
}

// eachAmong visits those of some documents that are still there, oldest first and each once. Nil stands for all.
func (d *Desk) eachAmong(ids []library.ID, visit func(*library.Entry)) error {
	if ids == nil {
		return d.eachEntry(visit)
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if e, err := d.Library.Entry(id); err == nil {
			visit(&e)
		} else if !errors.Is(err, library.ErrNotFound) {
			return err
		}
	}
	return nil
}

// where reads the entries that pass a test, oldest first.
func (d *Desk) where(is func(*library.Entry) bool) (entries []*library.Entry, err error) {
	err = d.eachEntry(func(e *library.Entry) {
		if is(e) {
			entries = append(entries, e)
		}
	})
	return entries, err
}

// idsWhere is where, for ids alone.
func (d *Desk) idsWhere(is func(*library.Entry) bool) (ids []library.ID, err error) {
	err = d.eachEntry(func(e *library.Entry) {
		if is(e) {
			ids = append(ids, e.ID)
		}
	})
	return ids, err
}

// reviseAll changes any number of documents in short transactions, outside the history.
func (d *Desk) reviseAll(ctx context.Context, ids []library.ID, change func(*library.Document) bool) error {
	for batch := range slices.Chunk(ids, maxBatch) {
		if err := cmp.Or(d.Library.Revise(batch, change, nil), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// requestInbox leaves for Refine the unreviewed documents that have a method's phrases, or any method's.
func (d *Desk) requestInbox(methodName string) error {
	ids, err := d.idsWhere(func(e *library.Entry) bool { return !e.Reviewed && (methodName == "" || e.FinalMethod() == methodName) })
	if err != nil {
		return err
	}
	return d.reviseAll(context.Background(), ids, func(doc *library.Document) bool {
		doc.Request(doc.FinalMethod(), false)
		return true
	})
}
