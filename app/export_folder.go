package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"catchword/library"
	"catchword/library/catalogue"
	"catchword/library/catalogue/pdfcopy"
)

// wantsFolder knows the formats that can have a file for each document, and when they do.
func (run *exportRun) wantsFolder() bool {
	if run.Output == "" || run.Format != catalogue.Annif && run.Format != catalogue.DublinCore {
		return false
	}
	if info, err := os.Stat(run.Engine.Abs(run.Output)); err == nil {
		return info.IsDir()
	}
	return os.IsPathSeparator(run.Output[len(run.Output)-1]) || run.Format == catalogue.Annif && filepath.Ext(run.Output) == ""
}

func (run *exportRun) openFolder(dir string) (*originals, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("%s: %w", run.Output, withoutPath(err))
	}
	return run.originals()
}

// writeFolder names each file by its document's id, so that a later export replaces it.
func (run *exportRun) writeFolder(ctx context.Context) error {
	dir := run.Engine.Abs(run.Output)
	o, err := run.openFolder(dir)
	if err != nil {
		return err
	}
	encoder := catalogue.NewEncoder(run.Format, catalogue.Options{Single: true})
	return run.each(ctx, func(doc *library.Document, item *catalogue.Item) (failure, err error) {
		save := func(ending string, data []byte) error {
			name := "catchword-" + doc.ID.String() + ending
			if err := o.write(filepath.Join(dir, name), writing(data)); err != nil {
				return fmt.Errorf("%s: %w", filepath.Join(run.Output, name), withoutPath(err))
			}
			return nil
		}
		if run.Format == catalogue.Annif {
			if failure = save(".txt", []byte(item.Text+"\n")); failure == nil {
				failure = save(".tsv", catalogue.SubjectFile(item))
			}
			return failure, nil
		}
		data, failure := encoder.Append(encoder.Head(), item)
		if failure == nil {
			failure = save(".xml", data)
		}
		return failure, nil
	})
}

func (run *exportRun) writePDFs(ctx context.Context) error {
	if run.Output == "" {
		return errors.New("copies of PDFs need a folder to go to")
	}
	dir, single := run.Engine.Abs(run.Output), ""
	if info, err := os.Stat(dir); strings.EqualFold(filepath.Ext(dir), ".pdf") && (err != nil || !info.IsDir()) {
		if len(run.ids) > 1 {
			return fmt.Errorf("%s: %d PDFs need a folder to go to", run.Output, len(run.ids))
		}
		dir, single = filepath.Dir(dir), dir
	}
	o, err := run.openFolder(dir)
	if err != nil {
		return err
	}
	return run.each(ctx, func(doc *library.Document, item *catalogue.Item) (failure, err error) {
		defer contain(&failure)
		if doc.Source.Record != "" {
			return errors.New("it is a record without a file"), nil
		} else if FileIsMissing(doc.Source) && !doc.MoveToCopy() {
			return errors.New("its file is missing"), nil
		}
		target, failure := placeCopy(ctx, doc.Source.Path, dir, single)
		if failure == nil {
			failure = o.write(target, func(w io.Writer) error { return pdfcopy.Write(ctx, w, doc.Source.Path, run.Password, item) })
		}
		return withoutPath(failure), nil
	})
}

// placeCopy finds a name that is free, or is that of an earlier copy of the same
// file. Any other PDF is someone's original.
func placeCopy(ctx context.Context, source, dir, single string) (string, error) {
	original, err := os.Stat(source)
	if err != nil {
		return "", err
	}
	name := filepath.Base(source)
	for n := 2; ctx.Err() == nil; n++ {
		path := single
		if path == "" {
			path = filepath.Join(dir, name)
		}
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil
		case err != nil:
			return "", err
		case os.SameFile(info, original):
			return "", ErrOriginal
		case info.Size() > original.Size() && pdfcopy.IsCopy(path) && startsAlike(ctx, path, source, original.Size()):
			return path, nil
		case single != "":
			return "", ErrOriginal
		}
		name = fmt.Sprintf("%s (%d).pdf", strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)), n)
	}
	return "", ctx.Err()
}

func startsAlike(ctx context.Context, longer, shorter string, size int64) bool {
	a, err := digestOf(ctx, longer, size)
	b, failure := digestOf(ctx, shorter, math.MaxInt64)
	return a == b && err == nil && failure == nil
}
