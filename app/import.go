package app

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sync"
	"time"

	"catchword/core/method"
	"catchword/core/read"
	"catchword/library"
	"catchword/library/catalogue"
)

// ImportOptions say what to import and how.
type ImportOptions struct {
	Paths    []string
	Password string
	// Method and Style, if set, also apply to documents imported before. A
	// corrected style stays.
	Method string
	Style  method.Style
	// Reviewed takes a record's subjects, or else its keyphrases, as the user's decisions.
	Reviewed bool
	// Unasked passes over the files of documents that the user removed.
	Unasked bool
	// Patience, if set, is how long a slow file may hold up those after it.
	// Otherwise documents get their ids in the order of the inputs.
	Patience time.Duration
	// Report is called before the first document, and after each batch is stored.
	Report func(batch []Imported, so ImportProgress)
	// Joined is told at the end of the records that became one document with their files.
	Joined func([]Link)
}

// Imported is what became of one file or record.
type Imported struct {
	library.Stored
	// Path is the file's, and Name identifies the input in a message.
	Path, Name string
	Warnings   []string
	// Unlocked says that the text of a password-protected file was stored.
	Unlocked bool
	Err      error
}

// ImportProgress counts an import so far.
type ImportProgress struct {
	New, Updated, Unchanged, Failed int
	// Joined counts the records that were joined to files, and Doubtful those that await a choice of file.
	Joined, Doubtful int
	// Total is 0 when a corpus makes it unknown.
	Total   int
	Skipped read.Skipped
}

// Done is the number of inputs dealt with.
func (p ImportProgress) Done() int { return p.New + p.Updated + p.Unchanged + p.Failed }

type importRun struct {
	*Desk
	ImportOptions
	// plain is for what comes reviewed, which need not wait for vocabularies and retrained models.
	crew, plain crew
	terms       *Terms
	began       int64
	progress    ImportProgress
	detached    []string
}

type prepared struct {
	item library.Item
	Imported
}

// Import stores documents with the quick method's phrases. Where another method
// is wanted, it is left pending for Refine. An input that fails is reported and
// the rest go on; the error is for cancellation or a library that cannot be written.
func (d *Desk) Import(ctx context.Context, options ImportOptions) (ImportProgress, error) {
	var skipped read.Skipped
	files := withSubjectFiles(slices.Collect(d.Engine.walk(ctx, options.Paths, &skipped)), &skipped)
	return d.importFiles(ctx, files, skipped, options)
}

func (d *Desk) importFiles(ctx context.Context, files []input, skipped read.Skipped, options ImportOptions) (_ ImportProgress, err error) {
	run := &importRun{Desk: d, ImportOptions: options, began: time.Now().Unix(), progress: ImportProgress{Skipped: skipped}}
	if !slices.ContainsFunc(files, func(in input) bool { return in.corpus }) {
		run.progress.Total = len(files)
	}
	run.report(nil)
	first, _ := run.methods(false, options.Reviewed)
	crewFor := d.crewFor
	if first != cmp.Or(options.Method, d.Engine.DefaultMethod) {
		crewFor = d.Engine.crewFor // These phrases only stand in, so they do not wait for a retrained model.
	}
	if run.terms, err = d.Terms(); err != nil {
		return run.progress, err
	}
	if options.Reviewed {
		if run.plain, err = d.Engine.crewFor(ctx, first, piecesIn(slices.Values(files))); err != nil {
			return run.progress, err
		}
	}
	if run.crew, err = crewFor(ctx, first, piecesIn(slices.Values(files))); err != nil {
		return run.progress, err
	}
	err = run.store(ctx, func(yield func([]input) bool) {
		out := chunker{yield, run.crew.chunk}
		for _, file := range files {
			if !out.file(file) {
				return
			}
		}
	})
	if again := run.detachedAmong(files); err == nil && len(again) > 0 {
		run.progress.Unchanged = max(run.progress.Unchanged-len(again), 0)
		err = run.store(ctx, slices.Chunk(again, 1))
	}
	if err == nil {
		err = run.join(ctx)
	}
	return run.progress, err
}

// detachedAmong finds the files that passed as copies of a document which then
// changed, and so have no document now.
func (run *importRun) detachedAmong(files []input) []input {
	if len(run.detached) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(files), func(file input) bool {
		if !slices.Contains(run.detached, file.file) {
			return true
		}
		_, err := run.Library.AtPath(file.file)
		return err == nil
	})
}

func (run *importRun) store(ctx context.Context, chunks iter.Seq[[]input]) error {
	return inBatches(ctx, func(ctx context.Context) iter.Seq[[]prepared] {
		return inOrder(ctx, run.crew.workers, run.Patience, chunks, func() func(context.Context, input) prepared {
			usual, plain := sync.OnceValue(run.crew.newExtractor), sync.OnceValue(run.plain.newExtractor)
			extractor := func(reviewed bool) Extractor {
				if reviewed {
					return plain()
				}
				return usual()
			}
			return func(ctx context.Context, in input) (p prepared) {
				p.Path, p.Name = in.path, in.name()
				defer contain(&p.Err)
				p.Err = run.prepare(ctx, extractor, in, &p)
				return p
			}
		})
	}, run.commit)
}

func (run *importRun) prepare(ctx context.Context, extractor func(reviewed bool) Extractor, in input, p *prepared) (err error) {
	item := &p.item
	if item.Source, err = identify(ctx, in); err != nil {
		return err
	}
	if run.Reviewed {
		item.Subjects = in.decisions()
		item.Reviewed = len(item.Subjects) > 0
	}
	item.Folders, item.Unasked, item.Namesake, item.Record = in.folders, run.Unasked, in.namesake, in.original
	known, current, err := run.Library.Find(item.Source)
	if err != nil {
		return err
	}
	if run.Unasked && known.ID == 0 {
		if dismissed, err := run.Library.Dismissed(item.Source); dismissed || err != nil {
			return err
		}
	}
	l, err := run.lens()
	if err != nil {
		return err
	}
	if p.Warnings = known.Warnings; !current || run.wantsMore(&known) {
		p.Warnings = nil
		if item.Document, err = run.Engine.read(ctx, in, run.Password); err != nil {
			return err
		}
		p.Warnings, p.Unlocked = item.Document.Warnings, item.Document.Locked
		if labels := (&catalogue.Record{Subjects: in.subjects}).Labels(); len(labels) > 0 {
			item.Document.Keywords = append(labels, item.Document.Keywords...)
		}
		err = run.suggest(ctx, extractor(item.Reviewed), item, &known, l.policy.Style)
	}
	for i, subject := range item.Subjects {
		item.Subjects[i] = run.terms.Link(subject, cmp.Or(item.Lang, known.Lang))
	}
	p.Warnings = slices.Concat(in.warnings, p.Warnings)
	item.Given = l.given(item, known)
	return err
}

func (run *importRun) suggest(ctx context.Context, extractor Extractor, item *library.Item, known *library.Entry, usualStyle string) error {
	item.Style = cmp.Or(known.Corrections.Style, string(run.Style), known.Style, usualStyle, string(method.Author))
	item.Method, item.Pending = run.methods(known.Reviewed, item.Reviewed)
	result, err := extractor.Extract(ctx, item.Document, method.Request{
		Method: item.Method, Style: method.Style(item.Style), Top: storedPhrases, Lang: known.Corrections.Lang,
	})
	item.Suggestions, item.Lang, item.Added = suggestionsOf(result), result.Lang, run.began
	return err
}

// wantsMore reports whether a document that is stored already is worth reading
// again: for another method or style, or for pages that could not be read before.
func (run *importRun) wantsMore(e *library.Entry) bool {
	return run.Method != "" && run.Method != e.FinalMethod() ||
		run.Style != "" && string(run.Style) != e.Style && e.Corrections.Style == "" ||
		len(e.Warnings) > 0 && (!e.Protected || run.Password != "")
}

// methods picks the method to run now, and the one to leave for Refine.
func (run *importRun) methods(wasReviewed, comesReviewed bool) (now, later string) {
	wanted := cmp.Or(run.Method, run.Engine.DefaultMethod)
	switch {
	case comesReviewed: // Nobody will read the suggestions.
		return cmp.Or(run.Method, method.Quick), ""
	case wasReviewed || wanted == method.Quick: // Refine passes over what is reviewed.
		return wanted, ""
	}
	return method.Quick, wanted
}

func (run *importRun) commit(batch []prepared) error {
	var items []library.Item
	for _, p := range batch {
		if errors.Is(p.Err, library.ErrDamaged) {
			return p.Err
		} else if p.Err == nil {
			items = append(items, p.item)
		}
	}
	stored, err := run.Library.Put(items)
	if err != nil {
		return err
	}
	results := make([]Imported, len(batch))
	for i, p := range batch {
		count := &run.progress.Failed
		if p.Err == nil {
			p.Stored, stored = stored[0], stored[1:]
			run.detached = append(run.detached, p.Detached...)
			count = [...]*int{
				library.Unchanged: &run.progress.Unchanged, library.New: &run.progress.New, library.Updated: &run.progress.Updated,
			}[p.Outcome]
		}
		*count++
		results[i] = p.Imported
	}
	run.report(results)
	return nil
}

func (run *importRun) report(batch []Imported) {
	if run.Report != nil {
		run.Report(batch, run.progress)
	}
}
