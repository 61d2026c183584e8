package office

import (
	"catchword/core/read/draft"
)

// styles gives a paragraph style's role, which it may inherit.
type styles map[string]style

type style struct {
	role   draft.Role
	parent string
	bold   bool
	raised bool
}

func (s styles) role(name string) draft.Role {
	const longestChain = 8
	for range longestChain {
		if s[name].role != draft.Paragraph || s[name].parent == "" {
			break
		}
		// Subtitles and the like borrow the look of a title.
		if name = s[name].parent; s[name].role == draft.Title {
			return draft.Heading
		}
	}
	return s[name].role
}

func readDOCX(a *archive, main string) (*draft.Draft, error) {
	links := a.relationships(main)
	r := &wordReader{styles: wordStyles(a, links.ofType("styles"))}
	v := visitor{start: r.start, end: func(name string) { endOfficeElement(&r.Builder, name) }, text: r.text}
	if err := a.walk(main, v); err != nil {
		return nil, err
	}
	for _, kind := range [...]string{"footnotes", "endnotes"} {
		if part := links.ofType(kind); a.has(part) {
			r.StartNote()
			if err := a.walk(part, v); err != nil {
				return nil, err
			}
			r.EndNote()
		}
	}
	return r.Finish(), nil
}

// wordStyles goes by styles' names, which are English in every edition of Word.
func wordStyles(a *archive, part string) styles {
	found := styles{}
	var id string
	// Without its styles, a document still has its text.
	_ = a.walk(part, visitor{start: func(t tag) bool {
		s := found[id]
		switch t.name() {
		case "style":
			id = t.attribute("styleId")
			return true
		case "name":
			s.role = draft.RoleOfStyle(t.attribute("val"))
		case "basedOn":
			s.parent = t.attribute("val")
		case "outlineLvl":
			if s.role == draft.Paragraph && t.attribute("val") != "9" {
				s.role = draft.Heading
			}
		}
		found[id] = s
		return true
	}})
	return found
}

type wordReader struct {
	draft.Builder
	styles               styles
	bold, raised, hidden bool
}

func isOn(t tag) bool { return t.attribute("val") != "0" && t.attribute("val") != "false" }

func (r *wordReader) start(t tag) bool {
	switch t.name() {
	case "Fallback", "del", "moveFrom", "tabs", "pPrChange", "rPrChange", "rt":
		return false
	case "oMath":
		r.Write("…", false)
		return false
	case "p":
		r.Role = draft.Paragraph
	case "pStyle":
		r.Role = r.styles.role(t.attribute("val"))
	case "r":
		r.bold, r.raised, r.hidden = false, false, false
	case "b":
		r.bold = isOn(t)
	case "vanish":
		r.hidden = isOn(t)
	case "vertAlign":
		r.raised = t.attribute("val") == "superscript"
	case "tab":
		r.Write("\t", r.bold)
	case "noBreakHyphen":
		r.Write("-", r.bold)
	case "br", "cr":
		r.BreakLine()
	case "tr":
		r.StartRow()
	case "txbxContent":
		r.StartNote()
	}
	return true
}

func (r *wordReader) text(parent, text string) {
	if parent != "t" || r.hidden {
		return
	}
	if r.raised {
		text = draft.Superscript(text)
	}
	r.Write(text, r.bold)
}
