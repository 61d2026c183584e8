package office

import (
	"catchword/core/read/draft"
)

func readPPTX(a *archive, main string) (*draft.Draft, error) {
	targets := map[string]string{}
	for _, link := range a.relationships(main) {
		targets[link.id] = link.target
	}
	var slides []string
	err := a.walk(main, visitor{start: func(t tag) bool {
		for _, attribute := range t.Attr {
			if t.name() == "sldId" && attribute.Name.Local == "id" && attribute.Name.Space != "" {
				slides = append(slides, targets[attribute.Value])
			}
		}
		return true
	}})
	if err != nil {
		return nil, err
	}
	if len(slides) > draft.MaxPages {
		return nil, draft.TooManyPages()
	}
	r := &slideReader{}
	r.Slides, r.Pages = true, len(slides)
	for _, slide := range slides {
		r.Page++
		if err := r.read(a, slide, draft.Paragraph); err != nil {
			return nil, err
		}
		if notes := a.relationships(slide).ofType("notesSlide"); a.has(notes) {
			if err := r.read(a, notes, draft.Note); err != nil {
				return nil, err
			}
		}
	}
	return r.Finish(), nil
}

type slideReader struct{ draft.Builder }

// read adds a slide or its speaker's notes.
func (r *slideReader) read(a *archive, part string, role draft.Role) error {
	first := len(r.Blocks)
	err := a.walk(part, visitor{
		start: func(t tag) bool {
			switch t.name() {
			case "Fallback", "oMath":
				return false
			case "sp", "graphicFrame":
				r.Role = role
			case "ph":
				r.Role = placeholderRole(t.attribute("type"), r.Page, role)
			case "br":
				r.BreakLine()
			case "tr":
				r.StartRow()
			}
			return true
		},
		end: func(name string) { endOfficeElement(&r.Builder, name) },
		text: func(parent, text string) {
			if parent == "t" {
				r.Write(text, false)
			}
		},
	})
	liftHeading(r.Blocks[first:])
	return err
}

func placeholderRole(kind string, slide int, otherwise draft.Role) draft.Role {
	switch kind {
	case "title", "ctrTitle":
		if slide == 1 && otherwise != draft.Note {
			return draft.Title
		}
		return draft.Heading
	case "ftr", "hdr", "dt", "sldNum", "footer", "header", "date-time", "page-number":
		return draft.Furniture
	}
	return otherwise
}

// liftHeading moves a slide's heading to the front, as shapes are stored from
// back to front and not in the order of reading.
func liftHeading(blocks []draft.Block) {
	for i, block := range blocks {
		if block.Role == draft.Heading || block.Role == draft.Title {
			copy(blocks[1:i+1], blocks[:i])
			blocks[0] = block
			return
		}
	}
}

// endOfficeElement follows the ends of paragraphs and tables, which Word and
// PowerPoint name alike.
func endOfficeElement(b *draft.Builder, name string) {
	switch name {
	case "p":
		b.EndParagraph()
	case "tc":
		b.EndCell()
	case "tr":
		b.EndRow()
	case "txbxContent":
		b.EndNote()
	}
}
