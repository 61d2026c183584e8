package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"catchword/app"
	"catchword/library"
	"catchword/library/catalogue"
)

type exportCommand struct {
	IDs          []string `arg:"" optional:"" name:"id" help:"The documents, by id or path. The default is every document with a decision."`
	Format       *string  `enum:"marc,marcxml,dspace,dc,bibtex,ris,csv,jsonl,annif,zotero,pdf" placeholder:"NAME" help:"marc, marcxml, dspace, dc, bibtex, ris, csv, jsonl, annif, zotero or pdf. The default goes by the name of the output, or is jsonl."`
	Output       string   `short:"o" placeholder:"PATH" help:"The file; the default is standard output. A folder for pdf, and for a file a document with dc and annif."`
	Query        string   `placeholder:"WORDS" help:"Only the documents that this search finds."`
	Tag          []string `sep:"none" placeholder:"PHRASE" help:"Only the documents that have this tag. Repeatable."`
	All          bool     `help:"Documents without a decision too."`
	Reviewed     bool     `help:"Only documents marked as reviewed."`
	Changed      bool     `help:"Only documents whose terms have changed since they last went out in this format."`
	Suggested    bool     `help:"Add the recommended phrases that nobody has decided on."`
	DropRejected bool     `help:"Take the subjects that you rejected out of the records that came with them."`
	Collection   string   `placeholder:"HANDLE" help:"The DSpace collection for new items."`
	Password     string   `placeholder:"TEXT" help:"The password of protected PDFs. Their copies keep it."`
}

func (c *exportCommand) format() catalogue.Format {
	if c.Format != nil {
		return catalogue.Format(*c.Format)
	}
	ending := strings.ToLower(filepath.Ext(c.Output))
	for _, f := range app.ExportFormats() {
		if ending != "" && (ending == f.Extension || ending == "."+string(f.Name)) {
			return f.Name
		}
	}
	return app.FormatJSONL
}

// Validate is called by the parser.
func (c *exportCommand) Validate() error {
	if c.Output == app.StandardInput {
		c.Output = ""
	}
	if c.format() == app.FormatPDF && c.Output == "" {
		return errors.New("--format pdf needs --output, the folder for the copies")
	}
	return nil
}

func (c *exportCommand) Run(s *session) error {
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		selection, err := c.selection(s, desk)
		if err != nil {
			return err
		}
		bar := newProgress(s.Stderr, "Exporting")
		// Nothing buffers the output after Export, so what it notes as exported has really been written.
		done, err := desk.Export(ctx, app.ExportOptions{
			Format: c.format(), Output: c.Output, Writer: s.Stdout, Selection: selection,
			Suggested: c.Suggested, DropRejected: c.DropRejected, Collection: c.Collection, Password: c.Password, Progress: bar.set,
			Problem: func(name string, err error, warnings ...string) {
				bar.clear()
				s.report(name, err, warnings...)
			},
		})
		if bar.clear(); err == nil {
			s.note("%s exported, %d failed", counted(done.Written, "document"), done.Failed)
			c.advise(s, done)
		}
		return err
	})
}

// advise speaks up where the defaults may not be what was meant.
func (c *exportCommand) advise(s *session, done app.Exported) {
	if done == (app.Exported{}) && c.IDs == nil && !c.All && !c.Suggested && !c.Changed && !c.Reviewed {
		s.note(`only documents with a decision are exported; "catchword tag" decides, and --suggested takes the recommended phrases`)
	}
	if c.Format == nil && c.format() == app.FormatJSONL && c.Output != "" && !strings.Contains(strings.ToLower(filepath.Ext(c.Output)), "json") {
		s.note("%s is in JSON Lines; --format picks another", c.Output)
	}
}

func (c *exportCommand) selection(s *session, desk *app.Desk) (app.Selection, error) {
	ids, err := resolve(desk, c.IDs...)
	selection := app.Selection{IDs: ids, All: c.All || c.Suggested, Reviewed: c.Reviewed, Changed: c.Changed}
	if err != nil || c.Query == "" && len(c.Tag) == 0 {
		return selection, err
	}
	chosen, err := desk.Exportable(c.format(), selection)
	if err != nil {
		return selection, err
	}
	wanted := make(map[library.ID]bool, len(chosen))
	for _, id := range chosen {
		wanted[id] = true
	}
	selection.IDs = []library.ID{}
	for doc, err := range desk.Search(s.ctx, library.Query{Text: c.Query, Tags: c.Tag}) {
		if err != nil {
			return selection, err
		} else if wanted[doc.ID] {
			selection.IDs = append(selection.IDs, doc.ID)
		}
	}
	return selection, nil
}
