package library

// Outline is the part of an Entry that lists pick and sort by, under the same
// field numbers. It is much quicker to read.
type Outline struct {
	ID        ID       `cbor:"1,keyasint"`
	Source    Source   `cbor:"3,keyasint"`
	Content   uint64   `cbor:"5,keyasint"`
	Added     int64    `cbor:"6,keyasint"`
	Lang      string   `cbor:"8,keyasint"`
	Warnings  []string `cbor:"13,keyasint"`
	Missing   bool     `cbor:"15,keyasint"`
	Reviewed  bool     `cbor:"16,keyasint"`
	Decisions []Ruling `cbor:"17,keyasint"`
	Year      int      `cbor:"18,keyasint"`
	Doubt     float32  `cbor:"19,keyasint"`
}

// Ruling is the outline of a Decision.
type Ruling struct {
	Phrase string `cbor:"1,keyasint"`
	State  State  `cbor:"2,keyasint"`
}

// Outline returns what Outlines reads of the entry.
func (e *Entry) Outline() *Outline {
	o := &Outline{e.ID, e.Source, e.Content, e.Added, e.Lang, e.Warnings, e.Missing, e.Reviewed, nil, e.Year, e.Doubt}
	for _, d := range e.Decisions {
		o.Decisions = append(o.Decisions, Ruling{d.Phrase, d.State})
	}
	return o
}

// Outlines is like Entries.
func (l *Library) Outlines(first, last ID) ([]*Outline, error) {
	return between[Outline](l, first, last)
}
