package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"catchword/app"
	"catchword/core/method"
	"catchword/library"
)

type importCommand struct {
	Paths    []string `arg:"" name:"path" help:"A file, a folder, a corpus (.jsonl), or catalogue records: MARC, MARCXML, Dublin Core, DSpace or other CSV, BibTeX, RIS, Annif TSV."`
	Method   *string  `placeholder:"NAME" help:"The method: a name, a model file or a pipeline's settings (${method} for new documents). If given, documents imported before get its phrases too."`
	Style    *string  `enum:"${styles}" placeholder:"NAME" help:"The kind of phrase: ${meanings}. For new documents, the default is in \"catchword settings\"."`
	Reviewed bool     `help:"Take each record's subjects, or else its keyphrases, as your own decisions."`
	Password string   `placeholder:"TEXT" help:"The password of protected PDFs. Their text is stored in the library unencrypted."`
	computing
}

// Validate is called by the parser.
func (c *importCommand) Validate() error {
	if slices.Contains(c.Paths, app.StandardInput) {
		return errors.New("standard input cannot be imported; save it as a file first")
	}
	return nil
}

func (c *importCommand) Run(s *session) (err error) {
	c.apply(s)
	if c.Method != nil {
		if *c.Method, err = s.methodName(*c.Method); err != nil {
			return err
		}
	}
	return s.importing(c.store)
}

// importing stores documents, and then improves their phrases and indexes them.
func (s *session) importing(store func(context.Context, *session, *app.Desk) error) error {
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		err := store(ctx, s, desk)
		if err == nil {
			err = refine(ctx, s, desk)
		}
		if err == nil {
			err = s.index(desk.Library)
		}
		if ctx.Err() != nil {
			return errors.New("interrupted; what is imported stays, and the same command goes on from there")
		}
		return err
	})
}

func (c *importCommand) store(ctx context.Context, s *session, desk *app.Desk) error {
	bar := newProgress(s.Stderr, "Importing")
	done, err := desk.Import(ctx, app.ImportOptions{
		Paths: c.Paths, Password: c.Password, Reviewed: c.Reviewed,
		Method: *cmp.Or(c.Method, new("")), Style: method.Style(*cmp.Or(c.Style, new(""))),
		Report: s.printImported(bar),
		Joined: func(links []app.Link) {
			bar.clear()
			for _, link := range links {
				s.printf("%d\tjoined\t%s\n", link.File.ID, oneLine(fmt.Sprintf("record %s and %s, by %s", link.Key, link.File.Path, link.File.By)))
			}
		},
	})
	bar.clear()
	s.reportSkipped(done.Skipped)
	s.note("%d added, %d updated, %d unchanged, %d failed", done.New, done.Updated, done.Unchanged, done.Failed)
	if done.Joined > 0 {
		s.note("%s joined to files", counted(done.Joined, "record"))
	}
	if done.Doubtful > 0 {
		s.note(`%s may belong to files; "catchword records" lists them for linking`, counted(done.Doubtful, "record"))
	}
	return err
}

func (s *session) printImported(bar *progress) func([]app.Imported, app.ImportProgress) {
	outcomes := [...]string{library.New: "added", library.Updated: "updated", library.Unchanged: "unchanged"}
	return func(batch []app.Imported, so app.ImportProgress) {
		bar.clear()
		for _, doc := range batch {
			if doc.Err != nil && isNamedLikeThesaurus(doc.Path) {
				doc.Err = fmt.Errorf(`%w. If it is a thesaurus, "catchword vocabulary add" loads it as it is`, doc.Err)
			}
			if s.report(doc.Name, doc.Err, doc.Warnings...); doc.Err != nil || doc.ID == 0 {
				continue
			}
			if doc.Unlocked {
				s.note("%s: the text of this protected file is now in the library, unencrypted", doc.Name)
			}
			s.printf("%d\t%s\t%s\n", doc.ID, outcomes[doc.Outcome], oneLine(doc.Name))
		}
		_ = s.out.Flush() // Run reports the error.
		bar.set(so.Done(), so.Total)
	}
}

// isNamedLikeThesaurus knows the extensions of SKOS.
func isNamedLikeThesaurus(path string) bool {
	name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".bz2")
	return slices.Contains([]string{".ttl", ".nt", ".owl", ".skos", ".rdf"}, filepath.Ext(name))
}

func refine(ctx context.Context, s *session, desk *app.Desk) error {
	bar := newProgress(s.Stderr, "Improving phrases")
	defer bar.clear()
	return desk.Refine(ctx, func(batch []app.Refined, done, total int) {
		bar.clear()
		for _, doc := range batch {
			s.report(doc.Name, doc.Err)
		}
		bar.set(done, total)
	})
}

// index saves the next search a wait.
func (s *session) index(opened *library.Library) error {
	bar := newProgress(s.Stderr, "Indexing")
	bar.set(0, 0)
	defer bar.clear()
	return opened.UpdateIndex(s.ctx)
}
