package layout

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// Hints is what a file says about itself outside its pages.
type Hints struct {
	Title string
	// Outline is the titles of its bookmarks.
	Outline []string
}

// document is the paragraphs of all pages, in reading order.
type document struct {
	paragraphs []*paragraph
	// body is the style of most of the text.
	body Style
	// prose is set when most of the text is in paragraphs of several lines, so
	// that scattered words are the lettering of figures and tables.
	prose  bool
	slides bool
	// statedTitle is the title in the metadata, if the pages show no better one.
	statedTitle string
}

// Read returns the blocks of the pages in reading order. It changes the pages.
func Read(pages []Page, hints Hints) *draft.Draft {
	d := document{body: bodyStyle(pages)}
	furniture := takeFurniture(pages, d.body.Size)
	for i := range pages {
		mirrorIfRightToLeft(&pages[i])
		var onPage []*paragraph
		for _, s := range findStacks(&pages[i]) {
			onPage = append(onPage, s.paragraphs(i+1, d.body.Size)...)
		}
		d.paragraphs = append(d.paragraphs, withSideLabels(onPage, d.body.Size)...)
	}
	d.measure(pages)
	d.markTitle(pages, hints.Title)
	d.markRoles(pages, hints.Outline)
	d.rejoin()
	return &draft.Draft{Blocks: d.blocks(furniture), Styled: true, Slides: d.slides, Pages: len(pages)}
}

func bodyStyle(pages []Page) (body Style) {
	weights := map[Style]int{}
	most := 0
	for i := range pages {
		for _, line := range pages[i].Lines {
			style := line.Style
			style.Size = float32(math.Round(float64(style.Size)*4) / 4)
			// Tables and references, in smaller type, may outweigh a short paper's body.
			weight := len(line.Text)
			if cue.StartsLower(line.Text) && !strings.ContainsAny(line.Text, "\t0123456789") {
				weight *= 4
			}
			if weights[style] += weight; weights[style] > most && !line.Turned {
				body, most = style, weights[style]
			}
		}
	}
	return body
}

// mirrorIfRightToLeft lets the rules for columns and indents serve Arabic too.
func mirrorIfRightToLeft(page *Page) {
	balance := 0
	for _, line := range page.Lines {
		if strings.ContainsFunc(line.Text, runsLeftwards) {
			balance += len(line.Text)
		} else {
			balance -= len(line.Text)
		}
	}
	if balance <= 0 {
		return
	}
	for i := range page.Lines {
		line := &page.Lines[i]
		line.Left, line.Right = page.Width-line.Right, page.Width-line.Left
	}
}

func (d *document) measure(pages []Page) {
	total, inProse, landscape := 0, 0, 0
	for _, p := range d.paragraphs {
		if total += len(p.text); len(p.lines) >= 3 && len(p.text) > 150 {
			inProse += len(p.text)
		}
	}
	for i := range pages {
		if pages[i].Width > pages[i].Height {
			landscape++
		}
	}
	d.slides = landscape*2 > len(pages) && len(pages) > 1 && total < 1200*len(pages)
	d.prose = inProse*3 > total && !d.slides
}

// rejoin mends the paragraphs that the end of a column or a page has cut.
// Whatever interrupted one then follows it.
func (d *document) rejoin() {
	const farthest = 400
	for i, p := range d.paragraphs {
		if !p.opens || p.role != draft.Paragraph && p.role != draft.Note || len(p.text) < 4 {
			continue
		}
		afterHeading := false
		for _, q := range slices.Backward(d.paragraphs[max(0, i-farthest):i]) {
			if q.page < p.page-3 {
				break
			}
			afterHeading = afterHeading || q.role == draft.Heading
			if q.text == nil || q.role != p.role || !sameSize(q.Size, p.Size) || len(q.text) < 30 && !q.full && q.opens {
				continue
			}
			if q.runsInto(p, afterHeading) {
				q.text = draft.JoinLine(q.text, string(p.text))
				q.page, q.full, q.closes, q.box, p.text = p.page, p.full, p.closes, p.box, nil
			}
			break
		}
	}
}

func (p *paragraph) runsInto(next *paragraph, afterHeading bool) bool {
	end := string(p.text[max(0, len(p.text)-24):])
	first := next.lines[0]
	if !p.closes || opensPart(first, !cue.StartsLower(first.Text)) || strings.Contains(first.Text, "\t") {
		return false
	}
	if cue.StartsLower(first.Text) {
		return p.full || !endsSentence(end) && len(p.lines) > 1 && !afterHeading && (next.page > p.page || next.top < p.top)
	}
	moved := next.page > p.page || next.top < p.top
	last, _ := utf8.DecodeLastRuneInString(end)
	return p.full && moved && p.role == draft.Paragraph && !afterHeading && !next.indented && p.Bold == next.Bold &&
		(!endsSentence(end) || last == ':') && len(p.text) > 40 && (next.full || cue.IsSentence(string(next.text)) || len(next.text) < 100 && endsSentence(first.Text))
}

func (d *document) blocks(furniture [][]draft.Block) []draft.Block {
	blocks := make([]draft.Block, 0, len(d.paragraphs))
	if d.statedTitle != "" {
		blocks = append(blocks, draft.Block{Text: d.statedTitle, Role: draft.Title, Page: 1})
	}
	// A page's furniture follows its text, so that a document opens with its title.
	done := 0
	flushTo := func(page int) {
		for ; done < page; done++ {
			blocks = append(blocks, furniture[done]...)
		}
	}
	for _, p := range d.paragraphs {
		if p.text != nil {
			flushTo(p.firstPage - 1)
			blocks = append(blocks, draft.Block{Text: string(p.text), Role: p.role, Page: p.firstPage, Lead: p.lines[0].Lead, Small: p.Size < smallType*d.body.Size})
		}
	}
	flushTo(len(furniture))
	return blocks
}
