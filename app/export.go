package app

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"catchword/core/vocab"
	"catchword/library"
	"catchword/library/catalogue"
)

// ExportFormat is a kind of file that Export writes.
type ExportFormat struct {
	Name catalogue.Format
	// Label is for a menu, and Extension has its dot. PDFs, which go to a folder, have none.
	Label, Extension string
}

// The formats that are not a catalogue's.
const (
	FormatJSONL catalogue.Format = "jsonl"
	FormatPDF   catalogue.Format = "pdf"
)

// ExportFormats lists the formats. Of two with one extension, the first is the usual one.
func ExportFormats() []ExportFormat {
	return []ExportFormat{
		{catalogue.MARC, "MARC 21", ".mrc"},
		{catalogue.MARCXML, "MARCXML", ".xml"},
		{catalogue.DublinCore, "Dublin Core", ".xml"},
		{catalogue.CSV, "Spreadsheet (CSV)", ".csv"},
		{catalogue.DSpace, "DSpace batch CSV", ".csv"},
		{catalogue.BibTeX, "BibTeX", ".bib"},
		{catalogue.RIS, "RIS", ".ris"},
		{catalogue.Zotero, "Zotero script", ".js"},
		{catalogue.Annif, "Annif corpus", ".tsv"},
		{FormatJSONL, "JSON Lines", ".jsonl"},
		{FormatPDF, "PDF copies with keywords", ""},
	}
}

// Selection picks documents to export. Its zero value is every document with a decision.
type Selection struct {
	// IDs, if not nil, are the documents, decided or not. All stands for the whole library.
	IDs []library.ID
	All bool
	// Reviewed and Changed narrow the choice. A document has changed if it never went
	// out in this format, or with other terms; so has one whose last term was taken off.
	Reviewed, Changed bool
}

// ExportOptions say what to export and how.
type ExportOptions struct {
	Format catalogue.Format
	// Output is a file, or a folder for PDFs and perhaps for Dublin Core and Annif. If it is empty, Writer is used.
	Output string
	Writer io.Writer
	Selection
	// Suggested adds the recommended phrases that nobody has decided on.
	Suggested bool
	// DropRejected takes out of imported records the subjects that the user has rejected.
	// Those imported as reviewed always lose them.
	DropRejected bool
	// Collection is the handle of the DSpace collection for new items.
	Collection string
	Password   string
	Progress   func(done, total int)
	// Problem is told of each document that fails or has warnings, and of warnings about the whole file.
	Problem func(name string, err error, warnings ...string)
}

// Exported counts an export's documents.
type Exported struct{ Written, Failed int }

type exportRun struct {
	*Desk
	ExportOptions
	terms *Terms
	// headings remembers look-ups, since most terms recur. A free term has nil.
	headings    map[termKey]*vocab.Heading
	remembering sync.Mutex
	ids         []library.ID
	done        []library.Export
	tally       Exported
}

// Export writes documents with their accepted and added terms. A document that
// fails is reported and the rest go on. A file appears whole or not at all, and
// never in the place of one that the library was filled from.
func (d *Desk) Export(ctx context.Context, options ExportOptions) (_ Exported, err error) {
	defer collector.working()()
	run := &exportRun{Desk: d, ExportOptions: options, headings: map[termKey]*vocab.Heading{}}
	if !slices.ContainsFunc(ExportFormats(), func(f ExportFormat) bool { return f.Name == options.Format }) {
		return Exported{}, fmt.Errorf("there is no format %q", options.Format)
	}
	if run.Problem == nil {
		run.Problem = func(string, error, ...string) {}
	}
	if run.terms, err = d.Terms(); err != nil {
		return Exported{}, err
	}
	if run.ids, err = d.Exportable(options.Format, options.Selection); err != nil {
		return Exported{}, err
	}
	switch {
	case run.Format == FormatPDF:
		err = run.writePDFs(ctx)
	case run.wantsFolder():
		err = run.writeFolder(ctx)
	default:
		err = d.writeOut(run.Output, run.Writer, func(w io.Writer) error { return run.writeAll(ctx, w) })
	}
	for batch := range slices.Chunk(run.done, 20*maxBatch) {
		if err == nil {
			err = d.Library.NoteExported(ledger(run.Format), batch)
		}
	}
	return run.tally, err
}

// Exportable lists the documents that Export would write.
func (d *Desk) Exportable(format catalogue.Format, s Selection) (ids []library.ID, err error) {
	var last map[library.ID]uint64
	if s.Changed {
		if last, err = d.Library.Exported(ledger(format)); err != nil {
			return nil, err
		}
	}
	err = d.eachAmong(s.IDs, func(e *library.Entry) {
		was, wentOut := last[e.ID]
		picked := s.IDs != nil || (s.All || s.Reviewed || wentOut || len(e.Decisions) > 0) && (format != FormatPDF || isPDF(e))
		if picked && (e.Reviewed || !s.Reviewed) && (!wentOut || was != fingerprint(e)) {
			ids = append(ids, e.ID)
		}
	})
	return ids, err
}

func isPDF(e *library.Entry) bool {
	return e.Source.Record == "" && strings.EqualFold(filepath.Ext(e.Source.Path), ".pdf")
}

// ledger names what an export is noted under. A catalogue takes either MARC.
func ledger(format catalogue.Format) string { return strings.TrimSuffix(string(format), "xml") }

// fingerprint changes with what an export may say of a document. A rejection
// matters only where it can take a subject out of a record.
func fingerprint(e *library.Entry) uint64 {
	var terms []string
	for _, d := range e.Decisions {
		if d.State.Kept() || e.Card != nil {
			terms = append(terms, fmt.Sprint(d.Phrase, d.State.Kept(), d.URI))
		}
	}
	slices.Sort(terms)
	sum := fnv.New64a()
	fmt.Fprintf(sum, "%q %q %d %t", terms, e.Corrections.Title, e.Corrections.Year, e.Joined())
	return sum.Sum64()
}

func (run *exportRun) writeAll(ctx context.Context, w io.Writer) error {
	encoder := catalogue.NewEncoder(run.Format, catalogue.Options{
		Single: len(run.ids) == 1, Collection: run.Collection, Marked: run.Output != "",
		Warn: func(warning string) { run.Problem(cmp.Or(run.Output, string(run.Format)), nil, warning) },
	})
	if encoder == nil {
		return run.each(ctx, func(doc *library.Document, _ *catalogue.Item) (failure, err error) {
			_, err = w.Write(DocumentJSON(doc, run.tags(doc)))
			return nil, err
		})
	}
	if surveyor, ok := encoder.(catalogue.Surveyor); ok {
		err := run.eachLoaded(ctx, func(_ *library.Document, item *catalogue.Item) error {
			surveyor.Survey(item)
			return nil
		})
		if err != nil {
			return err
		}
	}
	out := encoder.Head()
	err := run.each(ctx, func(_ *library.Document, item *catalogue.Item) (failure, err error) {
		out, failure = encoder.Append(out, item)
		_, err = w.Write(out)
		out = out[:0]
		return failure, err
	})
	if err == nil {
		_, err = w.Write(append(out, encoder.Foot()...))
	}
	return err
}

// each writes the documents in turn. A failure is one document's, and an error ends the export.
func (run *exportRun) each(ctx context.Context, write func(*library.Document, *catalogue.Item) (failure, err error)) error {
	return run.eachLoaded(ctx, func(doc *library.Document, item *catalogue.Item) error {
		if done := run.tally.Written + run.tally.Failed; run.Progress != nil && (done%100 == 0 || run.Format == FormatPDF) {
			run.Progress(done, len(run.ids))
		}
		failure, err := write(doc, item)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if failure != nil || len(item.Warnings) > 0 {
			run.Problem(fmt.Sprintf("%d (%s)", doc.ID, Name(&doc.Entry)), failure, item.Warnings...)
		}
		if failure != nil {
			run.tally.Failed++
		} else {
			run.tally.Written++
			run.done = append(run.done, library.Export{ID: doc.ID, Fingerprint: fingerprint(&doc.Entry)})
		}
		return nil
	})
}
