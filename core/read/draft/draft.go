// Package draft is what every format's parser produces: paragraphs in reading
// order, each with whatever role its file states. Package read finds the rest.
package draft

// Draft is a document whose sections are yet to be found.
type Draft struct {
	Blocks []Block
	// Title, Authors, Keywords, Year, DOI and Lang come from the file's
	// metadata. What the text itself says takes precedence.
	Title    string
	Authors  []string
	Keywords []string
	Year     int
	DOI      string
	Lang     string
	// Styled is set when the format marks its headings, so none are guessed.
	Styled bool
	// Slides is set for presentations, whose short lines are their content.
	Slides   bool
	Pages    int
	Locked   bool
	Scanned  []int
	Warnings []string
}

// Block is a paragraph, a heading, a list item or a table row.
type Block struct {
	Text string
	Role Role
	// Page counts from 1, and is 0 in formats without pages.
	Page int
	// Lead is the length in bytes of an opening set in a type of its own, such
	// as a bold run-in heading.
	Lead int
}

// Role is what a file's markup or layout says that a block is.
type Role uint8

// The roles of a block.
const (
	Paragraph Role = iota
	Heading
	Title
	Author
	Abstract
	Keywords
	Reference
	Contents
	// Note is a footnote or a caption: content that stands outside the flow.
	Note
	// Aside is a formula, program code or the lettering of a figure.
	Aside
	Furniture
)

// Add appends a block, unless it is blank.
func (d *Draft) Add(role Role, text string) {
	if text = Clean(text); text != "" {
		d.Blocks = append(d.Blocks, Block{Text: text, Role: role})
	}
}
