// Package vocab holds controlled vocabularies: their concepts, their labels in any
// number of languages, and the finding of those labels in a text.
//
// Package parse reads a file into a Source, and Build turns that into bytes which
// Open uses where they lie, so a vocabulary costs only the pages that are touched.
package vocab

// ID numbers the concepts of one edition from zero, in the order of their URIs.
type ID int32

// Kind is what a concept names. Vocabularies store it, so add new kinds at the end.
type Kind uint8

// The kinds, as MARC tells them apart.
const (
	Topic Kind = iota
	Person
	Body
	Meeting
	Title
	Period
	Place
	Genre
)

func (k Kind) String() string {
	return [...]string{"topic", "person", "body", "meeting", "title", "period", "place", "genre"}[k]
}

func (k Kind) isName() bool { return k == Person || k == Body || k == Meeting || k == Place }

// Role is what a text is to its concept. Vocabularies store it.
type Role uint8

// The roles. The first three are labels, and a hidden one is matched but never shown.
const (
	Preferred Role = iota
	Alternative
	Hidden
	ScopeNote
	Definition
	Notation
	identifier
)

func (r Role) isLabel() bool { return r <= Hidden }

// Text is a label, a note or a notation.
type Text struct {
	Value string
	// Lang is an ISO 639 code, or empty if the file gives none.
	Lang string
	Role Role
}

// Draft is a concept as a file states it. Its links are URIs, and need stating in one direction only.
type Draft struct {
	URI                        string
	Texts                      []Text
	Broader, Narrower, Related []string
	Kind                       Kind
	// Subdivision marks a heading that serves only after another, and so is never suggested.
	Subdivision bool
	Deprecated  bool
}

// Source is what was read from a file.
type Source struct {
	Format string
	// Scheme is set if the file names it. Otherwise the URIs may tell.
	Scheme Scheme
	Drafts []Draft
}

// Concept is all that is known of a concept, in one language.
type Concept struct {
	URI, Label string
	// Via is the alternative label by which a search found it, if it was not the preferred one.
	Via                        string
	Kind                       Kind
	Notation, ScopeNote        string
	Alternatives               []string
	Broader, Narrower, Related []Link
	// Vocabulary is the name of the one that holds it.
	Vocabulary string
}

// Link leads to another concept.
type Link struct{ URI, Label string }
