// Package draft is what every format's parser produces: paragraphs in reading
// order, each with whatever role its file states. Package read finds the rest.
package draft

import (
	"strconv"
	"strings"
)

// Draft is a document whose sections are yet to be found.
type Draft struct {
	Blocks []Block
	// Title, Authors, Keywords, Year and DOI come from the file's
	// metadata. Each of the Keywords may be a list.
	Title    string
	Authors  []string
	Keywords []string
	Year     int
	DOI      string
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
	// Small is set for type smaller than the body's.
	Small bool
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

// pageList spells ascending page numbers as "page 3" or "pages 1-4, 9".
func pageList(pages []int) string {
	var ranges []string
	for start, end := 0, 0; start < len(pages); start = end + 1 {
		for end = start; end+1 < len(pages) && pages[end+1] == pages[end]+1; {
			end++
		}
		text := strconv.Itoa(pages[start])
		if end > start {
			text += "-" + strconv.Itoa(pages[end])
		}
		ranges = append(ranges, text)
	}
	if len(pages) == 1 {
		return "page " + ranges[0]
	}
	return "pages " + strings.Join(ranges, ", ")
}

var styleGaps = strings.NewReplacer(" ", "", "-", "", "_", "")

// RoleOfStyle returns the role that a word processor's style or an HTML class
// names, such as "Heading 2" or "abstract".
func RoleOfStyle(name string) Role {
	switch strings.Trim(styleGaps.Replace(strings.ToLower(name)), "0123456789") {
	case "title", "subtitle", "papertitle", "articletitle", "documenttitle":
		return Title
	case "heading", "contentsheading", "tocheading", "bibliographyheading", "abstracttitle":
		return Heading
	case "author", "authors", "affiliation", "affiliations", "byline", "date", "signature":
		return Author
	case "abstract":
		return Abstract
	case "bibliography", "references", "reference", "reflist", "cslentry", "endnotebibliography":
		return Reference
	case "toc", "contents", "tableofcontents", "tableoffigures":
		return Contents
	case "caption", "imagecaption", "tablecaption", "footnote", "footnotes", "footnotetext", "endnotetext":
		return Note
	case "sourcecode", "math", "formula", "equation":
		return Aside
	}
	return Paragraph
}

// Warn notes a problem with some pages, if there are any.
func (d *Draft) Warn(pages []int, problem string) {
	if len(pages) > 0 {
		d.Warnings = append(d.Warnings, pageList(pages)+": "+problem)
	}
}
