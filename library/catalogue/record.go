// Package catalogue reads and writes the files that catalogues, repositories and
// reference managers exchange. A record keeps the form in which it came, so that
// it goes back with new subjects and nothing else changed.
package catalogue

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"catchword/core/marc"
	"catchword/core/read"
	"catchword/core/read/cue"
)

// Record describes one work. The field numbers are the library's storage format.
type Record struct {
	// ID is the record's own identifier, and Origin who gave it, if the record says.
	ID     string `cbor:"1,keyasint,omitempty"`
	Origin string `cbor:"2,keyasint,omitempty"`
	// Unique says that no other catalogue can have the identifier.
	Unique   bool     `cbor:"3,keyasint,omitempty"`
	Title    string   `cbor:"4,keyasint,omitempty"`
	Abstract string   `cbor:"5,keyasint,omitempty"`
	Authors  []string `cbor:"6,keyasint,omitempty"`
	Year     int      `cbor:"7,keyasint,omitempty"`
	Lang     string   `cbor:"8,keyasint,omitempty"`
	DOI      string   `cbor:"9,keyasint,omitempty"`
	// URL is a public address of the work.
	URL string `cbor:"10,keyasint,omitempty"`
	// Files are the paths and addresses of its files, as the record has them.
	Files    []string  `cbor:"11,keyasint,omitempty"`
	Subjects []Subject `cbor:"12,keyasint,omitempty"`
	// Originals has the record as it came, once for each format.
	Originals []Original `cbor:"13,keyasint,omitempty"`
}

// Subject is a term that a record has. Subdivisions follow " -- ".
type Subject struct {
	Label string `cbor:"1,keyasint,omitempty"`
	URI   string `cbor:"2,keyasint,omitempty"`
}

// Original is a record in one format. Which fields are set depends on that.
type Original struct {
	Format Format       `cbor:"1,keyasint"`
	MARC   *marc.Record `cbor:"2,keyasint,omitempty"`
	// Text is a BibTeX entry or a RIS record, and Macros the @string commands that it needs.
	Text   string   `cbor:"3,keyasint,omitempty"`
	Macros []string `cbor:"4,keyasint,omitempty"`
	// Table and Cells are a row of either kind of CSV.
	Table    *Table    `cbor:"5,keyasint,omitempty"`
	Cells    []string  `cbor:"6,keyasint,omitempty"`
	Elements []Element `cbor:"7,keyasint,omitempty"`
}

// Key tells a record from the others. One with no identifier goes by its DOI, or
// else by all that describes it but its subjects, which an export changes.
func (r *Record) Key() string {
	switch {
	case r.ID != "" && r.Origin != "":
		return "(" + r.Origin + ")" + r.ID
	case r.ID != "":
		return r.ID
	case r.DOI != "":
		return strings.ToLower(r.DOI)
	}
	facts := []string{oneLine(r.Title), oneLine(r.Abstract), yearText(r.Year), strings.Join(r.Authors, ";"), r.URL}
	sum := sha256.Sum256([]byte(norm.NFC.String(strings.Join(facts, "\n"))))
	return hex.EncodeToString(sum[:8])
}

// IsBare reports whether the record has no title and no abstract, as in a table of ids and subjects.
func (r *Record) IsBare() bool { return r.Title == "" && r.Abstract == "" }

// Inherit keeps the forms that an earlier state of the record had in other
// formats, and its description if this one is bare.
func (r *Record) Inherit(earlier *Record) {
	if r.IsBare() {
		r.Title, r.Abstract, r.Authors, r.Year = earlier.Title, earlier.Abstract, earlier.Authors, cmp.Or(r.Year, earlier.Year)
		r.Lang, r.DOI, r.URL = cmp.Or(r.Lang, earlier.Lang), cmp.Or(r.DOI, earlier.DOI), cmp.Or(r.URL, earlier.URL)
	}
	originals := slices.Clone(earlier.Originals)
	for _, o := range r.Originals {
		if i := slices.IndexFunc(originals, func(old Original) bool { return old.Format == o.Format }); i >= 0 {
			originals[i] = o
		} else {
			originals = append(originals, o)
		}
	}
	if r.Originals = originals; r.Files == nil {
		r.Files = earlier.Files
	}
}

// Labels lists the subjects that have a label.
func (r *Record) Labels() (labels []string) {
	met := map[string]bool{"": true}
	for _, s := range r.Subjects {
		if !met[s.Label] {
			labels, met[s.Label] = append(labels, s.Label), true
		}
	}
	return labels
}

// Text is the record as a text to find phrases in.
func (r *Record) Text() *read.Record {
	text := &read.Record{ID: r.Key(), Title: withoutMarkup(r.Title), Text: withoutMarkup(r.Abstract), Year: r.Year, Keywords: r.Labels()}
	// The language is the work's, and its abstract may be in another. A long one speaks for itself.
	const enoughToTell = 200
	if len(r.Abstract) < enoughToTell {
		text.Lang = r.Lang
	}
	return text
}

func (r *Record) original(format Format) *Original {
	if i := slices.IndexFunc(r.Originals, func(o Original) bool { return o.Format == format }); i >= 0 {
		return &r.Originals[i]
	}
	return nil
}

func (r *Record) isEmpty() bool { return r.ID == "" && r.saysNothing() }

func (r *Record) saysNothing() bool {
	return r.IsBare() && r.DOI == "" && len(r.Files)+len(r.Subjects) == 0
}

// addLink takes a DOI, a web address or a path for what it is.
func (r *Record) addLink(link string) {
	link = strings.TrimSpace(link)
	lower := strings.ToLower(link)
	switch {
	case link == "":
	case strings.HasPrefix(lower, "10.") || strings.Contains(lower, "doi.org/") || strings.Contains(lower, "doi:") || strings.HasPrefix(lower, "info:doi/"):
		if r.DOI == "" {
			r.DOI = cue.DOI(link)
		}
	default:
		if isWebAddress(link) && r.URL == "" {
			r.URL = link
		}
		if read.Supported(fileName(link)) {
			r.Files = append(r.Files, link)
		}
	}
}

func (r *Record) addAuthor(name string) {
	if name = oneLine(name); name != "" {
		r.Authors = append(r.Authors, name)
	}
}

func isWebAddress(text string) bool {
	return (strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")) && !strings.ContainsFunc(text, unicode.IsSpace)
}

// subjectsOf takes each term for a label, unless it is only a URI.
func subjectsOf(terms ...string) (subjects []Subject) {
	for _, term := range terms {
		if term = oneLine(term); isWebAddress(term) {
			subjects = append(subjects, Subject{URI: term})
		} else if term != "" {
			subjects = append(subjects, Subject{Label: term})
		}
	}
	return subjects
}

// oneLine also drops control characters, which are structure in most formats.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
