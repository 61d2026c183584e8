// Package read turns files and corpus records into structured documents.
package read

// Document is a file or a corpus record as a person would read it.
type Document struct {
	// ID is the record's id or the file's path.
	ID    string
	Title string
	// Lang is the ISO 639-1 code that a corpus record states. It is empty when
	// the language is left to detection.
	Lang string
	// Keywords is the author's printed keyword list.
	Keywords []string
	// Text is the whole text in reading order, as valid UTF-8. Wrapped lines are
	// rejoined, so a line break always ends a paragraph, a heading or a list
	// item, and a tab ends a table cell.
	Text string
	// Sections are in order and do not overlap. Text outside them is ignored.
	Sections []Section

	// Authors, Year and DOI are empty when the file does not give them.
	Authors []string
	Year    int
	DOI     string
	// Format names the kind of file, such as "pdf". It is empty for a record.
	Format string
	// Pages counts pages or slides. It is 0 for formats that have none.
	Pages int
	// PageStarts holds, for each page, the byte offset in Text of the first
	// paragraph that begins on it or after it. A paragraph that runs over belongs
	// to the page where it begins.
	PageStarts []int
	// Scanned lists the pages, from 1, whose text came from text recognition.
	Scanned []int
	// Locked reports that the file opened only with a password.
	Locked bool
	// Warnings say, a line each, which parts could not be read and what to do.
	Warnings []string
	// Cited and Citing are as in Record. A file has none.
	Cited, Citing []string `cbor:",omitempty"`
}

// Section is a run of paragraphs that play one role in a document.
type Section struct {
	Kind Kind
	// Heading is empty, or repeats the first line of the section's text.
	Heading string
	// Start and End are byte offsets into the document's text.
	Start, End int
}

// Kind is the role of a section.
type Kind string

// The kinds of section.
const (
	Title            Kind = "title"
	Abstract         Kind = "abstract"
	Body             Kind = "body"
	Authors          Kind = "authors"
	Keywords         Kind = "keywords"
	FrontMatter      Kind = "front-matter"
	Acknowledgements Kind = "acknowledgements"
	References       Kind = "references"
	// Furniture is running heads, page numbers and licence notices.
	Furniture Kind = "furniture"
	// Aside is a table of numbers, a formula, code or a caption's label.
	Aside Kind = "aside"
	// Translation is a title or an abstract in a language other than the body's.
	Translation Kind = "translation"
)

// Content reports whether sections of this kind may supply keyphrases.
func (k Kind) Content() bool {
	return k == Title || k == Abstract || k == Body
}
