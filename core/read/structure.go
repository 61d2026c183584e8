package read

import (
	"strings"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// part is a block on its way to a section.
type part struct {
	draft.Block
	label cue.Label
	// runIn marks a label that was cut from the paragraph after it.
	runIn bool
	// kind is empty until a rule has claimed the part.
	kind Kind
}

func (p *part) isHeading() bool { return p.Role == draft.Heading }

// outOfFlow reports whether the part may stand anywhere, without ending the
// section around it.
func (p *part) outOfFlow() bool { return p.Role >= draft.Note }

// outline is a document's parts, in order.
type outline []part

// structure finds the sections of a draft. Each rule claims parts that no
// earlier rule has, and what is left is the body.
func structure(d *draft.Draft) *Document {
	draft.MendHyphens(d.Blocks)
	parts := newOutline(d)
	doc := &Document{Pages: d.Pages, Scanned: d.Scanned, Locked: d.Locked, Warnings: d.Warnings}
	parts.claimStated()
	// A title with one paragraph is all content, whatever it says.
	whole := len(parts) <= 2
	if !whole {
		parts.claimNotices()
	}
	lists := parts.claimKeywords()
	if !whole {
		parts.claimLabelled()
		parts.claimCitations()
		parts.claimFront(d.Slides)
		parts.claimStrays()
		parts.claimBiographies()
	}
	doc.Keywords = chooseKeywords(lists, parts.claimTranslations(len(lists)))
	parts.write(doc)
	return doc
}

// newOutline labels the headings, and gives run-in labels lines of their own.
func newOutline(d *draft.Draft) outline {
	parts := make(outline, 0, len(d.Blocks)+4)
	for _, block := range d.Blocks {
		// A keyword list may be typed straight after the abstract's last sentence.
		if at := cue.TrailingKeywords(block.Text); at > 0 {
			list := block
			block.Text, list.Text, list.Lead = block.Text[:at], strings.TrimSpace(block.Text[at:]), 0
			parts, block = parts.add(block, d.Styled), list
		}
		parts = parts.add(block, d.Styled)
	}
	return parts
}

func (o outline) add(block draft.Block, styled bool) outline {
	p := part{Block: block}
	if p.Text == "" {
		return o
	}
	if p.Role == draft.Title || p.Role == draft.Contents || p.Role > draft.Note {
		return append(o, p)
	}
	if p.label = cue.Heading(p.Text); p.label != cue.None {
		// Among marked headings, a plain "Results" or "Index" is a table's cell.
		if styled && !p.isHeading() && (p.label == cue.Part || p.label == cue.Contents && len(p.Text) < 6) {
			p.label = cue.None
		} else {
			p.Role = draft.Heading
		}
	} else if n := cue.CaptionLabel(p.Text); n > 0 && (p.Role == draft.Note || !cue.IsContentsEntry(p.Text[n:])) {
		o = append(o, part{Text: strings.TrimSpace(p.Text[:n]), Role: draft.Aside, Page: p.Page})
		p.Text, p.Role = p.Text[n:], draft.Note
	} else if label, rest := cue.RunIn(p.Text, p.Lead); label.StandsAlone() && !cue.IsPageNumber(strings.TrimLeft(p.Text[rest:], ". ")) {
		name := draft.Block{Text: strings.TrimSpace(p.Text[:rest]), Role: draft.Heading, Page: p.Page}
		o = append(o, part{Block: name, label: label, runIn: true})
		p.Text, p.Role = p.Text[rest:], draft.Paragraph
	} else if !styled && p.Role == draft.Paragraph && looksLikeHeading(p.Text) {
		p.Role = draft.Heading
	}
	if p.Text == "" {
		return o
	}
	return append(o, p)
}

func looksLikeHeading(text string) bool {
	return len(text) <= 100 && !cue.IsContentsEntry(text) &&
		(cue.IsNumberedHeading(text) || len(text) > 5 && cue.IsCapitals(text) && !cue.EndsSentence(text) && !cue.IsFigures(text))
}

// claimStated follows the roles that the file itself gives.
func (o outline) claimStated() {
	kinds := [...]Kind{
		draft.Title: Title, draft.Author: Authors, draft.Abstract: Abstract, draft.Keywords: Keywords, draft.Reference: References,
		draft.Contents: FrontMatter, draft.Aside: Aside, draft.Furniture: Furniture,
	}
	for i := range o {
		o[i].kind = kinds[o[i].Role]
	}
}

// claim gives a kind to the parts of a range that have none yet.
func (o outline) claim(from, to int, kind Kind) {
	for i := from; i < to; i++ {
		if o[i].kind == "" {
			o[i].kind = kind
		}
	}
}

// claimNotices takes the small print out of the flow.
func (o outline) claimNotices() {
	for i := range o {
		if i < 40 && cue.OpensWork(o[i].Text) {
			o.claim(0, i+1, Furniture)
		} else if i > len(o)/3 && o[i].kind != FrontMatter && cue.ClosesWork(o[i].Text) {
			o.claim(i, len(o), Furniture)
			return
		}
		if p := &o[i]; (p.kind == "" || p.kind == Aside) && p.label == cue.None && cue.IsNotice(p.Text) {
			p.kind, p.Role = Furniture, draft.Furniture
		}
	}
}

// claimStrays finds what has no heading and no fixed place.
func (o outline) claimStrays() {
	inRows := 0
	for i := range o {
		if strings.IndexByte(o[i].Text, '\t') >= 0 {
			inRows += len(o[i].Text)
		}
	}
	// In an invoice or a data sheet, the tables are all there is.
	fewTables := inRows*3 < o.size()-1000
	for i := range o {
		p := &o[i]
		if p.kind != "" && p.kind != Abstract || p.label != cue.None {
			continue
		}
		switch {
		case cue.IsFigures(p.Text), fewTables && cue.IsRowOfNumbers(p.Text), cue.IsSource(p.Text), cue.IsCode(p.Text):
			p.kind = Aside
		case cue.OpensThanks(p.Text), p.Role == draft.Note && p.Page <= 2 && len(p.Text) < 600 && cue.IsThanks(p.Text):
			p.kind = Acknowledgements
		case p.Role == draft.Note && (cue.IsCitation(p.Text) || cue.IsPointer(p.Text)):
			p.kind = References
		case (p.Role == draft.Note && p.Page <= 2 || opensWithNoteMark(p.Text)) && cue.IsAuthorNote(p.Text):
			p.kind = Authors
		}
	}
}

func opensWithNoteMark(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return first >= utf8.RuneSelf && strings.ContainsRune("∗†‡§¶¹²³⁴⁵⁶⁷⁸⁹", first)
}

// write joins the parts into the document's text and sections.
func (o outline) write(doc *Document) {
	size := 0
	for i := range o {
		size += len(o[i].Text) + 1
	}
	var text strings.Builder
	text.Grow(size)
	for i := range o {
		p := &o[i]
		if p.kind == "" {
			p.kind = Body
		}
		if p.kind == Title && doc.Title == "" {
			doc.Title = p.Text
		}
		if i > 0 {
			text.WriteByte('\n')
		}
		if i == 0 || p.kind != o[i-1].kind || p.isHeading() {
			section := Section{Kind: p.kind, Start: text.Len()}
			if p.isHeading() {
				section.Heading = p.Text
			}
			doc.Sections = append(doc.Sections, section)
		}
		for len(doc.PageStarts) < p.Page {
			doc.PageStarts = append(doc.PageStarts, text.Len())
		}
		text.WriteString(p.Text)
		doc.Sections[len(doc.Sections)-1].End = text.Len()
	}
	doc.Text = text.String()
	for len(doc.PageStarts) < doc.Pages {
		doc.PageStarts = append(doc.PageStarts, len(doc.Text))
	}
}
