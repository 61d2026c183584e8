package catalogue

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"catchword/core/vocab"
)

// Item is a record to write, with the terms that it is to have.
type Item struct {
	Record
	// Added is when the library got the document.
	Added time.Time
	// File is the name of its file, without any folder.
	File string
	// Text is the whole text, for a training corpus.
	Text string
	// ZoteroKey is the key of the attachment, for a file in Zotero's storage.
	ZoteroKey string
	Terms     []Term
	// Rejects, if set, knows the record's own subjects that the user has rejected.
	// They never pass to another format, and leave their own only with DropRejected.
	Rejects      func(Subject) bool
	DropRejected bool
	// Warnings are set by writing, and say what did not go out as one would expect.
	Warnings []string
}

// Term is a subject to add.
type Term struct {
	Subject
	// Heading is nil for a free term.
	Heading *vocab.Heading
	Maker   Maker
	// Confidence is from 0 to 1, and 0 if no method suggested the term.
	Confidence float32
	Date       time.Time
}

// Maker says how far a person had a hand in a term.
type Maker int

// The makers of a term.
const (
	// Inherited terms came with the record, from nobody knows whom.
	Inherited Maker = iota
	Machine
	Accepted
	Typed
)

// Name is the label, or else the URI.
func (s Subject) Name() string { return cmp.Or(s.Label, s.URI) }

// headingKey is equal for labels that differ only in case, in the spacing of
// subdivisions or in a final stop.
func headingKey(label string) string {
	return strings.ToLower(norm.NFC.String(strings.TrimRight(strings.ReplaceAll(label, vocab.Separator, "--"), ". ")))
}

// filedAs is the term under its preferred label.
func (t Term) filedAs() string {
	if t.Heading == nil || len(t.Heading.Parts) == 0 {
		return t.Name()
	}
	labels := make([]string, len(t.Heading.Parts))
	for i, part := range t.Heading.Parts {
		labels[i] = part.Label
	}
	return strings.Join(labels, vocab.Separator)
}

func (item *Item) warn(format string, args ...any) {
	item.Warnings = append(item.Warnings, fmt.Sprintf(format, args...))
}

// drops reports whether a subject is to leave the record that has it.
func (item *Item) drops(s Subject) bool {
	if item.Rejects == nil || !item.Rejects(s) {
		return false
	}
	if !item.DropRejected {
		item.warn("%q is rejected, and stays because the record came with it", s.Name())
	}
	return item.DropRejected
}

// lacking returns the terms that are not among a record's subjects. Concepts that
// share a label are kept apart only where their URIs can be written.
func (item *Item) lacking(subjects []Subject, withURIs bool) (terms []Term) {
	has := make(map[string]bool, len(subjects))
	for _, s := range subjects {
		has[headingKey(s.Label)], has[s.URI] = true, true
	}
	for _, term := range item.Terms {
		term.Label, term.URI = oneLine(term.Label), oneLine(term.URI)
		key, filed := headingKey(term.Name()), headingKey(term.filedAs())
		if term.Name() == "" || key != "" && (has[key] || has[filed]) || term.URI != "" && has[term.URI] {
			continue
		}
		terms = append(terms, term)
		if has[term.URI] = true; !withURIs || term.URI == "" {
			has[key] = true
		}
	}
	return terms
}

// all returns the terms of a record that is written anew: the item's, and then
// the other subjects that it came with.
func (item *Item) all(withURIs bool) []Term {
	var own []Subject
	for _, term := range item.Terms {
		own = append(own, term.Subject)
	}
	inherited := Item{}
	for _, s := range item.Subjects {
		if item.Rejects == nil || !item.Rejects(s) {
			inherited.Terms = append(inherited.Terms, Term{Subject: s, Heading: s.heading()})
		}
	}
	return append(item.lacking(nil, withURIs), inherited.lacking(own, withURIs)...)
}

// heading knows no more of an inherited subject than its URI says.
func (s Subject) heading() *vocab.Heading {
	if s.URI == "" {
		return nil
	}
	h := &vocab.Heading{URI: s.URI, Scheme: vocab.SchemeOf(s.URI)}
	for _, part := range vocab.Subdivisions(s.Name()) {
		h.Parts = append(h.Parts, vocab.Part{Label: part})
	}
	return h
}

// language is that of a term's label.
func (item *Item) language(term Term) string {
	if term.Heading != nil && term.Heading.Lang != "" {
		return term.Heading.Lang
	}
	return item.Lang
}

// id is the record's identifier, and "" if it has none.
func (item *Item) id() string {
	if item.ID == "" {
		return ""
	}
	return oneLine(item.Key())
}

func names(terms []Term) []string {
	all := make([]string, len(terms))
	for i, term := range terms {
		all[i] = term.Name()
	}
	return all
}
