package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"catchword/core/method"
	"catchword/library"
	"catchword/library/catalogue"
)

// LoneRecord is a catalogue record that is joined to no file.
type LoneRecord struct {
	ID         library.ID
	Key, Title string
	Year       int
	// Candidates are the files that it may describe, the likeliest first.
	Candidates []FileChoice
	// sure says that the first candidate is the one.
	sure bool
}

// FileChoice is a file that a record may describe.
type FileChoice struct {
	ID          library.ID
	Title, Path string
	Year        int
	// By says what they share, such as "DOI".
	By string
	// Taken is the key of the record that the file has already, if any.
	Taken string
}

// Link is a record that was joined to its file.
type Link struct {
	// Former is the id that the record had as a document of its own.
	Former library.ID
	Key    string
	File   FileChoice
}

// Unlinked is what is left to link by hand.
type Unlinked struct {
	// Ambiguous records have candidates, and Unmatched ones have none.
	Ambiguous, Unmatched []LoneRecord
	// Files are those that have no record.
	Files []FileChoice
}

// Unlinked lists the records without a file and the files without a record.
func (d *Desk) Unlinked(ctx context.Context) (u Unlinked, err error) {
	records, files, err := d.recordsAndFiles()
	if err != nil {
		return u, err
	}
	lone, err := d.match(ctx, records, files)
	for _, record := range lone {
		if len(record.Candidates) > 0 {
			u.Ambiguous = append(u.Ambiguous, record)
		} else {
			u.Unmatched = append(u.Unmatched, record)
		}
	}
	for _, file := range files {
		if file.Card == nil {
			u.Files = append(u.Files, choiceOf(file, ""))
		}
	}
	return u, err
}

func (d *Desk) recordsAndFiles() (records, files []*library.Entry, err error) {
	err = d.eachEntry(func(e *library.Entry) {
		if e.Source.Record == "" {
			files = append(files, e)
		} else if c := e.Card; c != nil && !e.Joined() && (e.Title != "" || c.ID != "" || c.DOI != "" || len(c.Paths) > 0) {
			records = append(records, e)
		}
	})
	return records, files, err
}

func choiceOf(file *library.Entry, by string) FileChoice {
	choice := FileChoice{ID: file.ID, Title: Name(file), Path: file.Source.Path, Year: file.Year, By: by}
	if file.Joined() {
		choice.Taken = file.Card.Source.Record
	}
	return choice
}

func (d *Desk) match(ctx context.Context, records, files []*library.Entry) ([]LoneRecord, error) {
	defer collector.working()()
	recordClues, fileClues := make([]catalogue.Clues, len(records)), make([]catalogue.Clues, len(files))
	for i, e := range records {
		if !e.Card.Apart {
			recordClues[i] = catalogue.Clues{Paths: e.Card.Paths, ID: e.Card.ID, DOI: e.Card.DOI, Title: e.Title, Year: e.Year}
		}
	}
	for i, e := range files {
		doi, err := d.doiOf(e)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		fileClues[i] = catalogue.Clues{Paths: append([]string{e.Source.Path}, e.Copies...), DOI: doi, Title: e.Title, Year: e.Year}
	}
	lone := make([]LoneRecord, len(records))
	for i, m := range catalogue.Join(recordClues, fileClues) {
		e := records[i]
		lone[i] = LoneRecord{ID: e.ID, Key: e.Source.Record, Title: e.Title, Year: e.Year}
		lone[i].sure = m.Sure && files[m.Candidates[0].File].Card == nil
		for _, c := range m.Candidates {
			if c.Evidence > catalogue.Hint || files[c.File].Card == nil {
				lone[i].Candidates = append(lone[i].Candidates, choiceOf(files[c.File], c.Evidence.String()))
			}
		}
	}
	return lone, nil
}

// doiOf prefers a record's DOI to the one that a file prints.
func (d *Desk) doiOf(e *library.Entry) (string, error) {
	switch {
	case e.Card != nil && e.Card.DOI != "":
		return e.Card.DOI, nil
	case e.DOI != nil:
		return *e.DOI, nil
	case e.Source.Record != "":
		return "", nil
	}
	doc, err := d.Library.GetWithText(e.ID)
	if errors.Is(err, library.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return doc.Text.DOI, nil
}

// join looks at the whole library, so that it does not matter whether records or
// files came first, and an import that was cut short is made up for.
func (run *importRun) join(ctx context.Context) error {
	if has, err := run.Library.HasRecords(); !has {
		return err
	}
	records, files, err := run.recordsAndFiles()
	if err != nil || len(records) == 0 || len(files) == 0 {
		return err
	}
	lone, err := run.match(ctx, records, files)
	if err != nil {
		return err
	}
	var links []Link
	given := map[library.ID]bool{}
	for _, record := range lone {
		if record.sure {
			links, given[record.Candidates[0].ID] = append(links, Link{record.ID, record.Key, record.Candidates[0]}), true
		}
	}
	for _, record := range lone {
		if !record.sure && slices.ContainsFunc(record.Candidates, func(c FileChoice) bool { return c.Taken == "" && !given[c.ID] }) {
			run.progress.Doubtful++
		}
	}
	for batch := range slices.Chunk(links, maxBatch) {
		if err := run.link(batch); errors.Is(err, library.ErrNotFound) || errors.Is(err, library.ErrNotJoinable) {
			// One of them was removed or linked meanwhile. The others still can be.
			batch = slices.DeleteFunc(batch, func(link Link) bool { return run.link([]Link{link}) != nil })
		} else if err != nil {
			return err
		}
		if run.progress.Joined += len(batch); run.Joined != nil {
			run.Joined(batch)
		}
	}
	return ctx.Err()
}

func (d *Desk) link(links []Link) error {
	pairs, former := make([]library.Pair, len(links)), make([]library.ID, len(links))
	for i, link := range links {
		pairs[i], former[i] = library.Pair{Record: link.Former, File: link.File.ID}, link.Former
	}
	err := d.Library.Join(pairs)
	if err == nil {
		d.history.forget(former)
	}
	return err
}

// LinkRecord joins a record to a file by hand. The file's document stays, and gets
// the record's title, year, subjects and decisions. The record's own id goes.
func (d *Desk) LinkRecord(record, file library.ID) error {
	return d.link([]Link{{Former: record, File: FileChoice{ID: file}}})
}

// KeepApart says that a record describes none of its candidates. It is then joined only by hand.
func (d *Desk) KeepApart(record library.ID) error {
	return d.Library.Revise([]library.ID{record}, func(doc *library.Document) bool {
		if doc.Card == nil || doc.Joined() {
			return false
		}
		card := *doc.Card
		card.Apart, doc.Card = true, &card
		return true
	}, nil)
}

// UnlinkRecord makes a file's record a document of its own again, which is then
// joined only by hand. Its phrases are left for Refine.
func (d *Desk) UnlinkRecord(file library.ID) (record library.ID, err error) {
	doc, err := d.Library.Get(file)
	if err != nil {
		return 0, err
	}
	stored, err := d.Library.Record(file)
	if err != nil {
		return 0, err
	} else if stored == nil || doc.Source.Record != "" {
		return 0, fmt.Errorf("document %d is not a file with a record", file)
	}
	text := stored.Text().Document()
	return d.Library.Separate(file, library.Item{
		Document: text, Lang: languageOf(text), Style: doc.Style, Method: method.Quick, Pending: d.Engine.DefaultMethod,
	})
}
