package draft

import (
	"slices"
	"strings"
	"unicode"
)

// Builder makes a draft from a format's stream of text and structure.
type Builder struct {
	Draft
	// Role and Page are given to each block as it ends.
	Role Role
	Page int

	text []byte
	// plain counts the bytes of the block that are not bold, and lead the bold
	// ones before the first of them.
	plain, lead int
	// cell is where the current table cell starts in text, if inRow.
	cell  int
	inRow bool
	// outer holds the paragraphs that notes have interrupted.
	outer []interrupted
	notes []Block
}

type interrupted struct {
	text        []byte
	role        Role
	plain, lead int
	cell        int
	inRow       bool
}

// Write adds text to the current block.
func (b *Builder) Write(text string, bold bool) {
	b.text = append(b.text, text...)
	if !bold {
		b.plain += len(strings.TrimSpace(text))
	} else if b.plain == 0 {
		b.lead = len(b.text)
	}
}

// EndParagraph ends a block. In a table's row it does so only after a long
// paragraph, which shows that the table is there for layout.
func (b *Builder) EndParagraph() {
	const longestCell = 200
	if b.inRow && len(b.text)-b.cell < longestCell && b.Role != Heading && b.Role != Title {
		b.text = append(b.text, ' ')
		return
	}
	b.flush()
}

// StartRow begins a table's row, whose cells make one block.
func (b *Builder) StartRow() {
	b.flush()
	b.inRow = true
}

// EndCell ends a cell of the current row.
func (b *Builder) EndCell() {
	b.text = append(b.text, '\t')
	b.cell = len(b.text)
}

// EndRow ends a table's row.
func (b *Builder) EndRow() {
	b.flush()
	b.inRow = false
}

// StartNote begins a footnote, which will follow the paragraph that it is in.
func (b *Builder) StartNote() {
	b.outer = append(b.outer, interrupted{b.text, b.Role, b.plain, b.lead, b.cell, b.inRow})
	b.text, b.Role, b.plain, b.lead, b.cell, b.inRow = nil, Note, 0, 0, 0, false
}

// EndNote goes back to the paragraph that StartNote interrupted.
func (b *Builder) EndNote() {
	if n := len(b.outer); n > 0 {
		b.flush()
		o := b.outer[n-1]
		b.text, b.Role, b.plain, b.lead, b.cell, b.inRow, b.outer = o.text, o.role, o.plain, o.lead, o.cell, o.inRow, b.outer[:n-1]
	}
}

func (b *Builder) flush() {
	const longestHeading = 120
	block := Block{Text: Clean(string(b.text)), Role: b.Role, Page: b.Page}
	if b.plain > 0 {
		block.Lead = len(Clean(string(b.text[:b.lead])))
	} else if b.Role == Paragraph && len(block.Text) <= longestHeading && !strings.HasSuffix(block.Text, ".") && !b.inRow {
		block.Role = Heading // typed in bold, without a style
	}
	b.text, b.plain, b.lead, b.cell = b.text[:0], 0, 0, 0
	if len(b.outer) > 0 {
		if block.Text != "" {
			block.Role = Note
			b.notes = append(b.notes, block)
		}
		return
	}
	if block.Text != "" {
		b.Blocks = append(b.Blocks, block)
	}
	b.Blocks, b.notes = append(b.Blocks, b.notes...), b.notes[:0]
}

// Finish ends whatever is open and returns the draft.
func (b *Builder) Finish() *Draft {
	for len(b.outer) > 0 {
		b.EndNote()
	}
	b.EndRow()
	b.Styled = slices.ContainsFunc(b.Blocks, func(block Block) bool { return block.Role == Heading })
	return &b.Draft
}

// BreakLine follows a line break within a paragraph.
func (b *Builder) BreakLine() {
	if b.WrapsHere() {
		b.text = append(b.text, ' ')
	} else {
		b.EndParagraph()
	}
}

// WrapsHere reports whether a line break would only wrap the text by hand: in a
// heading, or after a line's worth that ends in a comma or a lower-case word.
func (b *Builder) WrapsHere() bool {
	const shortestLine = 50
	if b.Role == Heading || b.Role == Title {
		return true
	}
	text := strings.TrimRight(string(b.text[max(0, len(b.text)-32):]), " \n\r")
	word := text[strings.LastIndexByte(text, ' ')+1:]
	return len(b.text) >= shortestLine && (strings.HasSuffix(word, ",") || word != "" && strings.TrimFunc(word, unicode.IsLower) == "")
}

// Superscript raises the digits of text, so that a note's number is not read as
// part of the word before it.
func Superscript(text string) string {
	return strings.Map(RaiseDigit, text)
}

// RaiseDigit returns the superscript form of a digit, and other runes unchanged.
func RaiseDigit(r rune) rune {
	if r >= '0' && r <= '9' {
		return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'0']
	}
	return r
}
