package layout

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// smallType is the size, against the body's, below which text is a note or the like.
const smallType = 0.94

// markRoles finds headings, notes and asides.
func (d *document) markRoles(pages []Page, outline []string) {
	bookmarks := map[string]bool{}
	for _, title := range outline {
		bookmarks[cue.Key(title)] = true
	}
	titlePage := 1
	if at := slices.IndexFunc(d.paragraphs, func(p *paragraph) bool { return p.role == draft.Title }); at >= 0 {
		titlePage = d.paragraphs[at].page
	}
	for start := 0; start < len(d.paragraphs); {
		page := d.paragraphs[start].page
		end := start + 1
		for end < len(d.paragraphs) && d.paragraphs[end].page == page {
			end++
		}
		onPage := d.paragraphs[start:end]
		abstract := slices.IndexFunc(onPage, func(p *paragraph) bool { return cue.Heading(p.lines[0].Text) == cue.Abstract })
		for i, p := range onPage {
			if p.role == draft.Paragraph && p.text != nil {
				afterLabel := i > 0 && cue.Heading(string(onPage[i-1].text)) != cue.None
				p.role = d.roleOf(p, bookmarks, page == titlePage || afterLabel || i < abstract)
			}
		}
		d.markTableText(onPage)
		d.markFootnotes(onPage, pages[page-1].Height)
		d.liftFloats(onPage)
		start = end
	}
}

// roleOf spares the loose lines of a title page, which are names and keywords.
func (d *document) roleOf(p *paragraph, bookmarks map[string]bool, spared bool) draft.Role {
	text := string(p.text)
	label, _ := cue.RunIn(text, p.lines[0].Lead)
	switch {
	case cue.CaptionLabel(text) > 0, !spared && p.Size < smallType*d.body.Size && len(text) > 8 && strings.TrimLeft(text, "¹²³⁴⁵⁶⁷⁸⁹") != text:
		return draft.Note
	case strings.Contains(text, ". . . .") || strings.Contains(text, "......"):
		return draft.Paragraph
	case label != cue.None:
		return draft.Paragraph
	case cue.Heading(text) != cue.None && (cue.Heading(text) != cue.Part || p.Size >= smallType*d.body.Size),
		len(text) < 200 && len(text) > 4 && bookmarks[cue.Key(text)] && p.Style != d.body && !cue.IsContentsEntry(text),
		d.isHeading(p, text):
		return draft.Heading
	case p.Mono && p.uniform && !d.body.Mono && !cue.IsProse(text) && !spared, isFormula(text):
		return draft.Aside
	case d.prose && !spared && d.isLettering(p, text), d.prose && cue.IsSource(text), d.prose && !spared && isScrapOfFormula(text):
		return draft.Aside
	}
	return draft.Paragraph
}

func (d *document) isHeading(p *paragraph, text string) bool {
	if len(p.lines) > 3 || len(text) > 200 || p.Size < 0.88*d.body.Size || strings.Contains(text, "\t") || cue.StartsLower(text) ||
		cue.IsFigures(text) || len(cue.Key(text)) < 3 || strings.HasSuffix(text, ",") || cue.IsContentsEntry(text) && len(text) > 16 {
		return false
	}
	if p.Size > 1.15*d.body.Size {
		return !d.slides || p.opens && p.top < 4*p.Size
	}
	otherFont := p.uniform && p.Font != d.body.Font
	if cue.IsNumberedHeading(text) {
		return otherFont || p.Bold || cue.IsCapitals(text)
	}
	return !strings.HasSuffix(text, ".") && p.Size >= smallType*d.body.Size && (otherFont && p.Bold && !d.body.Bold || cue.IsCapitals(text) && len(text) > 7)
}

// isLettering knows the rows of a table and the words in a figure.
func (d *document) isLettering(p *paragraph, text string) bool {
	if strings.Contains(text, "\t") {
		return !cue.IsProse(text)
	}
	if sameSize(p.Size, d.body.Size) && (p.Font == d.body.Font || !p.opens || !p.closes) {
		return false
	}
	return p.Size < 1.15*d.body.Size && p.right-p.left < 16*p.Size && (len(text) <= 60 || !cue.IsSentence(text)) && !cue.IsListItem(text)
}

func isScrapOfFormula(text string) bool {
	return len(text) < 24 && !endsSentence(text) && !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return len(cue.Key(word)) > 3 })
}

// isFormula knows a displayed equation: it has an operator, and few words.
func isFormula(text string) bool {
	if len(text) > 400 || !strings.ContainsFunc(text, func(r rune) bool { return r == '=' || r >= 0x2190 && unicode.Is(unicode.Sm, r) }) {
		return false
	}
	words, others := 0, 0
	for field := range strings.FieldsSeq(text) {
		if field = strings.Trim(field, ",.:;"); len(field) > 2 && !strings.ContainsFunc(field, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) {
			words += 1 + len(field)/12
		} else {
			others++
		}
	}
	return words < 3 && others > words
}

// liftFloats moves captions, tables and footnotes to the end of their page, and
// orders the rest again, since a float that spans some columns hides them.
func (d *document) liftFloats(onPage []*paragraph) {
	var flow, floats []*paragraph
	for _, p := range onPage {
		if p.role == draft.Note || p.role == draft.Aside && !p.Mono && !isFormula(string(p.text)) && (p.Size < smallType*d.body.Size && len(p.text) > 3 || bytes.Contains(p.text, []byte("\t"))) {
			floats = append(floats, p)
		} else {
			flow = append(flow, p)
		}
	}
	if len(floats) > 0 && len(flow) > len(onPage)/20 && d.prose {
		copy(onPage, append(withSideLabels(flow, d.body.Size), floats...))
	}
}

// markTableText adds to a table the wrapped cells among its rows.
func (d *document) markTableText(onPage []*paragraph) {
	for i := 1; i+1 < len(onPage) && d.prose; i++ {
		before, p, after := onPage[i-1], onPage[i], onPage[i+1]
		if p.role == draft.Paragraph && p.Size < smallType*d.body.Size && len(p.lines) <= 2 && (len(p.text) < 60 || !endsSentence(string(p.text))) &&
			(before.role == draft.Aside && sameSize(before.Size, p.Size) || after.role == draft.Aside && sameSize(after.Size, p.Size)) &&
			p.page > 1 && cue.Heading(string(before.text)) == cue.None {
			p.role = draft.Aside
		}
	}
}

// markFootnotes finds small type at the foot of a column of body text.
func (d *document) markFootnotes(onPage []*paragraph, height float32) {
	const mostCompared = 300
	if d.slides || len(onPage) > mostCompared {
		return
	}
	for _, p := range onPage {
		if p.role != draft.Paragraph || p.Size >= smallType*d.body.Size || p.top < height/2 {
			continue
		}
		above, below := false, false
		for _, q := range onPage {
			if q.Size < smallType*d.body.Size && q.role != draft.Heading || min(p.right, q.right) <= max(p.left, q.left) {
				continue
			}
			if q.top > p.top {
				below = true
			} else {
				above = q.role != draft.Heading && q.role != draft.Title
			}
		}
		if above && !below {
			p.role = draft.Note
		}
	}
}
