// Package markup reads the formats that are text with markup: HTML, Markdown,
// LaTeX, RTF and e-mail.
package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// HTML reads a web page or a chapter of an e-book.
func HTML(data []byte) (*draft.Draft, error) {
	_, declared, _ := charset.DetermineEncoding(data, "")
	if declared == "windows-1252" { // which is also its answer when nothing is declared
		declared = ""
	}
	text, err := plain.Decode(data, declared)
	if err != nil {
		return nil, err
	}
	header, body := cutHeader(text)
	d := readHTML(body)
	header.addTo(d)
	return d, nil
}

// element is an open tag, with the state that it gives its content.
type element struct {
	name                                  string
	role                                  draft.Role
	hidden, bold, link, raised, pre, main bool
}

type htmlReader struct {
	draft.Builder
	open []element
	// written and linked count the bytes of the current block, and those in links.
	written, linked int
	// inMain says, for each block, whether it is in the page's main element.
	inMain []bool
	// topHeadings are the places of the h1 elements among the blocks.
	topHeadings []int
}

// readHTML follows the tokens with a stack of its own, which, unlike a tree
// builder, takes linear time on any input and accepts XHTML's empty elements.
func readHTML(text string) *draft.Draft {
	r := &htmlReader{open: []element{{}}}
	tokens := html.NewTokenizer(strings.NewReader(text))
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			r.write(token.Data)
		case html.StartTagToken:
			r.start(token)
		case html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
			r.start(token)
			r.end(token.Data, token.DataAtom)
		case html.EndTagToken:
			r.end(token.Data, token.DataAtom)
		default:
		}
	}
	r.endBlock()
	d := r.Finish()
	r.keepToMain()
	r.chooseTitle()
	return d
}

func (r *htmlReader) top() *element { return &r.open[len(r.open)-1] }

func (r *htmlReader) write(text string) {
	switch top := r.top(); {
	case top.name == "title" && r.Title == "" && len(r.Blocks) == 0:
		r.Title = draft.Clean(text)
	case top.hidden, top.raised && top.link:
	case top.pre:
		for _, block := range plain.Blocks(text) {
			r.Write(block.Text, false)
			r.endBlock()
		}
	default:
		if top.raised {
			text = draft.Superscript(text)
		}
		r.Write(strings.ReplaceAll(text, "\t", " "), top.bold)
		size := len(strings.TrimSpace(text))
		if r.written += size; top.link {
			r.linked += size
		}
	}
}

func (r *htmlReader) endBlock() {
	top := r.top()
	r.Role = top.role
	// A line of links is a menu.
	if r.Role == draft.Paragraph && r.linked*10 > r.written*9 {
		r.Role = draft.Furniture
	}
	before := len(r.Blocks)
	r.EndParagraph()
	if r.Role = top.role; len(r.Blocks) > before && slices.ContainsFunc(r.open[max(0, len(r.open)-4):], func(e element) bool { return e.name == "h1" }) {
		r.topHeadings = append(r.topHeadings, before)
	}
	r.written, r.linked = 0, 0
	for len(r.inMain) < len(r.Blocks) {
		r.inMain = append(r.inMain, top.main)
	}
}

func (r *htmlReader) start(token html.Token) {
	const deepest = 256
	switch token.DataAtom {
	case atom.Meta:
		r.meta(token)
		return
	case atom.Br:
		if r.Role = r.top().role; r.WrapsHere() {
			r.Write(" ", false)
		} else {
			r.endBlock()
		}
		return
	case atom.Hr, atom.Img, atom.Input, atom.Link, atom.Area, atom.Base, atom.Col, atom.Embed, atom.Source, atom.Track, atom.Wbr, atom.Param:
		return
	case atom.P, atom.Li, atom.Dt, atom.Dd, atom.Td, atom.Th, atom.Tr, atom.Option, atom.A:
		if r.top().name == token.Data { // their end tags are optional
			r.end(token.Data, token.DataAtom)
		}
	case atom.Q:
		r.write("“")
	case atom.Body:
		r.end("head", atom.Head)
	default:
	}
	if isBlock(token.DataAtom) {
		r.endBlock()
	}
	if token.DataAtom == atom.Tr {
		r.StartRow()
	}
	if len(r.open) == deepest { // tags that were never closed
		r.open = slices.Delete(r.open, deepest/4, deepest/2)
	}
	r.open = append(r.open, describe(token, *r.top()))
}

func (r *htmlReader) end(name string, tag atom.Atom) {
	at := len(r.open) - 1
	for at > 0 && r.open[at].name != name {
		at--
	}
	if isBlock(tag) {
		r.endBlock()
	}
	switch tag {
	case atom.Q:
		r.write("”")
	case atom.Td, atom.Th:
		r.EndCell()
	case atom.Tr, atom.Table:
		r.EndRow()
		r.endBlock()
	default:
	}
	if at > 0 {
		r.open = r.open[:at]
	}
}

func (r *htmlReader) meta(token html.Token) {
	const mostAuthors = 1000
	content := draft.Clean(attribute(token, "content"))
	switch strings.ToLower(attribute(token, "name") + attribute(token, "property")) {
	case "citation_title", "dc.title", "dcterms.title", "og:title":
		r.Title = content
	case "citation_author", "dc.creator", "author":
		if content != "" && len(r.Authors) < mostAuthors && !slices.Contains(r.Authors, content) {
			r.Authors = append(r.Authors, content)
		}
	case "citation_keywords", "citation_keyword", "dc.subject", "keywords":
		r.Keywords = append(r.Keywords, content)
	case "citation_publication_date", "citation_date", "dc.date", "dc.date.issued", "dcterms.date", "date", "article:published_time":
		r.Year = cue.Year(content)
	case "citation_doi", "dc.identifier", "dc.identifier.doi":
		if doi := cue.DOI(content); doi != "" {
			r.DOI = doi
		}
	}
}

// keepToMain sets aside what surrounds the page's main element. If the page's
// markup would leave next to nothing, it is not believed.
func (r *htmlReader) keepToMain() {
	total, inMain, content := 0, 0, 0
	for i, block := range r.Blocks {
		total += len(block.Text)
		if block.Role != draft.Furniture && block.Role != draft.Author {
			content += len(block.Text)
			if i < len(r.inMain) && r.inMain[i] {
				inMain += len(block.Text)
			}
		}
	}
	for i := range r.Blocks {
		switch block := &r.Blocks[i]; {
		case content*10 < total && content < 300:
			if block.Role == draft.Furniture || block.Role == draft.Author {
				block.Role = draft.Paragraph
			}
		case inMain*2 > content && i < len(r.inMain) && !r.inMain[i] && block.Role != draft.Title && !slices.Contains(r.topHeadings[:min(len(r.topHeadings), 4)], i):
			block.Role = draft.Furniture
		}
	}
}

// chooseTitle takes the heading that the page's name repeats, as that name often
// has the site's too, or else a sole h1.
func (r *htmlReader) chooseTitle() {
	stated := cue.Key(r.Title)
	best, longest := -1, len(stated)/3
	for i, block := range r.Blocks[:min(len(r.Blocks), 300)] {
		if block.Role != draft.Heading && block.Role != draft.Title && !slices.Contains(r.topHeadings[:min(len(r.topHeadings), 4)], i) {
			continue
		}
		if key := cue.Key(block.Text); len(key) > longest && strings.Contains(stated, key) {
			best, longest = i, len(key)
		}
	}
	if best < 0 && len(r.topHeadings) == 1 && cue.Heading(r.Blocks[r.topHeadings[0]].Text) == cue.None {
		best = r.topHeadings[0]
	}
	if best >= 0 {
		r.Blocks[best].Role = draft.Title
	}
}
