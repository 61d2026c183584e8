package app

import "catchword/library"

// row is the little that the shelf keeps of a document: what lists pick and sort by.
// A hundred thousand whole entries would take five times the memory.
type row struct {
	id    library.ID
	added int64
	lang  string
	year  int32
	doubt float32
	// tags are the user's, as they are spelled.
	tags []string
	// file is nil for a record.
	file               *File
	reviewed, troubled bool

	// These are worked out on first use. The topics are as topicsLens shows them.
	sortTitle  string
	topics     []*Facet
	topicsLens *lens
}

// File is what the library knows of a document's file.
type File struct {
	ID     library.ID
	Source library.Source
	// Missing says that it was seen to be gone, and WithoutText that its stored text is lost.
	Missing, WithoutText bool
}

func rowOf(e *library.Outline) *row {
	r := &row{
		id: e.ID, added: e.Added, lang: e.Lang, year: int32(e.Year), doubt: e.Doubt,
		reviewed: e.Reviewed, troubled: e.Missing || e.Content == 0 || len(e.Warnings) > 0,
	}
	if e.Source.Record == "" {
		r.file = &File{e.ID, e.Source, e.Missing, e.Content == 0}
	}
	r.tags = make([]string, 0, len(e.Decisions))
	for _, d := range e.Decisions {
		if d.State.Kept() {
			r.tags = append(r.tags, d.Phrase)
		}
	}
	return r
}

func (r *row) isIn(status Status) bool {
	switch status {
	case Inbox:
		return !r.reviewed
	case Reviewed:
		return r.reviewed
	case NeedsAttention:
		return r.troubled
	}
	return true
}

func idsOf(rows []*row) []library.ID {
	ids := make([]library.ID, len(rows))
	for i, r := range rows {
		ids[i] = r.id
	}
	return ids
}
