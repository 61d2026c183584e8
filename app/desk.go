package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"catchword/assets"
	"catchword/library"
)

// Desk is an open library, with an engine to fill it.
type Desk struct {
	Library *library.Library
	Engine  *Engine
}

// Resolve finds a document by its id, or else by the path of its file.
func (d *Desk) Resolve(name string) (library.ID, error) {
	if id, err := strconv.ParseUint(name, 10, 64); err == nil {
		return library.ID(id), nil
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return 0, err
	}
	return d.Library.AtPath(path)
}

// Tag accepts and rejects phrases of a document, suggested or not, and returns the result.
func (d *Desk) Tag(id library.ID, accept, reject []string) (library.Document, error) {
	if len(accept)+len(reject) > 0 {
		err := d.Library.Edit([]library.ID{id}, func(doc *library.Document) {
			for _, phrase := range reject {
				doc.Decide(doc.Offers, library.Decision{Phrase: phrase, State: library.Rejected})
			}
			for _, phrase := range accept {
				doc.Decide(doc.Offers, library.Decision{Phrase: phrase, State: library.Accepted})
			}
		})
		if err != nil {
			return library.Document{}, err
		}
	}
	return d.Library.Get(id)
}

// Search lists the documents that match, best first. An empty query lists all, oldest first.
func (d *Desk) Search(ctx context.Context, q library.Query) ([]library.ID, error) {
	if library.Fold(q.Text) == "" && len(q.Tags) == 0 {
		return d.Library.IDs()
	}
	ids, _, err := d.Library.Search(ctx, q)
	return ids, err
}

// Revisit looks at documents that are files. It marks those that have gone or come
// back, and returns the sources that have changed, as they are now, to be
// imported again.
func (d *Desk) Revisit(ctx context.Context, entries []*library.Entry) (changed []library.Source, err error) {
	var gone, back []library.ID
	for _, e := range entries {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		switch now, err := describe(e.Source.Path); {
		case err != nil:
			if !e.Missing {
				gone = append(gone, e.ID)
			}
		case now.Size != e.Source.Size || now.Modified != e.Source.Modified || e.Content == 0:
			changed = append(changed, now)
		case e.Missing:
			back = append(back, e.ID)
		}
	}
	for ids := range slices.Chunk(slices.Concat(gone, back), maxBatch) {
		err := d.Library.Edit(ids, func(doc *library.Document) { doc.Missing = FileIsMissing(doc.Source) && !doc.MoveToCopy() })
		if err != nil && !errors.Is(err, library.ErrNotFound) {
			return nil, err
		}
	}
	return changed, ctx.Err()
}

// FileIsMissing reports whether a document's file cannot be found now.
func FileIsMissing(source library.Source) bool {
	if source.Record != "" {
		return false
	}
	_, err := os.Stat(source.Path)
	return err != nil
}

// WriteSamples puts the sample documents in the library's folder, and returns their paths.
func (d *Desk) WriteSamples() ([]string, error) {
	folder := filepath.Join(d.Library.Dir(), "samples")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	var paths []string
	for name, text := range assets.Samples() {
		path := filepath.Join(folder, name)
		paths = append(paths, path)
		if _, err := os.Stat(path); err == nil {
			continue // The user may have edited it.
		}
		if err := os.WriteFile(path, text, 0o600); err != nil {
			return nil, fmt.Errorf("cannot write the samples: %w", err)
		}
	}
	return paths, nil
}

// Name is a document's title, or else its file's name or its record's id.
func Name(e *library.Entry) string {
	switch {
	case e.Title != "":
		return e.Title
	case e.Source.Record != "":
		return e.Source.Record
	}
	return filepath.Base(e.Source.Path)
}
