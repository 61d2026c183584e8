package app

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"path/filepath"
	"slices"
	"sync"

	"catchword/library"
)

// Desk is an open library, with an engine to fill it and a history of what the
// user did there. It is safe for concurrent use.
type Desk struct {
	Library *library.Library
	Engine  *Engine

	history history
	once    sync.Once
	common  *common
}

// common is what the desks at one library share.
type common struct {
	shelf *Shelf
	// refining holds a token while Refine runs.
	refining chan struct{}
}

func (d *Desk) shared() *common {
	d.once.Do(func() {
		if d.common == nil {
			d.common = &common{shelf: newShelf(d.Library), refining: make(chan struct{}, 1)}
		}
	})
	return d.common
}

// Guest returns a desk at the same library for a command of another process.
// It has its own history, so undoing here never takes back what the command did.
func (d *Desk) Guest(engine *Engine) *Desk {
	engine.cores = d.Engine.cores
	return &Desk{Library: d.Library, Engine: engine, common: d.shared()}
}

// Shelf returns what the library's lists are made from.
func (d *Desk) Shelf() *Shelf { return d.shared().shelf }

// Resolve finds a document by its id, or else by the path of its file.
func (d *Desk) Resolve(name string) (library.ID, error) {
	id, err := library.ParseID(name)
	if err != nil {
		return d.Library.AtPath(d.Engine.Abs(name))
	}
	_, err = d.Library.Entry(id)
	return id, err
}

// Search yields the documents that match, best first, as Get returns them. An
// empty query yields all, oldest first.
func (d *Desk) Search(ctx context.Context, q library.Query) iter.Seq2[library.Document, error] {
	return func(yield func(library.Document, error) bool) {
		var ids []library.ID
		var err error
		if library.Fold(q.Text) == "" && len(q.Tags) == 0 {
			ids, err = d.Library.IDs()
		} else {
			ids, _, err = d.Library.Search(ctx, q)
		}
		resolve := d.Library.Policy().Resolver()
		for ; len(ids) > 0 && err == nil; ids = ids[1:] {
			doc, failure := d.Get(ids[0])
			if errors.Is(failure, library.ErrNotFound) {
				continue
			}
			lacks := func(tag string) bool { return !showsTag(&doc, tag) && !showsTag(&doc, resolve(tag)) }
			if err = cmp.Or(failure, ctx.Err()); err == nil && !slices.ContainsFunc(q.Tags, lacks) && !yield(doc, nil) {
				return
			}
		}
		if err != nil {
			yield(library.Document{}, err)
		}
	}
}

func showsTag(doc *library.Document, phrase string) bool {
	return slices.ContainsFunc(doc.Tags(), func(tag library.Tag) bool {
		return tag.State != library.Rejected && (sameSpelling(tag.Phrase, phrase) || doc.SameTag(tag.Phrase, phrase))
	})
}

// Name is a document's title, or else its file's name or its record's id.
func Name(e *library.Entry) string {
	switch {
	case e.Title != "":
		return e.Title
	case e.Source.Record != "" || e.Source.Path == "":
		return e.Source.Record
	}
	return filepath.Base(e.Source.Path)
}
