package office

import (
	"cmp"
	"fmt"
	"strings"

	"catchword/core/read/draft"
)

func readOpenDocument(a *archive) (*draft.Draft, error) {
	if manifest, _ := a.bytes("META-INF/manifest.xml"); strings.Contains(string(manifest), "encryption-data") {
		return nil, ErrLocked
	}
	r := &openReader{styles: styles{}, looks: []style{{}}}
	// Without its styles, a document still has its text.
	_ = a.walk("styles.xml", visitor{start: r.learnStyle})
	if err := a.walk("content.xml", visitor{start: r.start, end: r.end, text: r.text}); err != nil {
		return nil, err
	}
	r.Pages, r.Slides = r.Page, r.Page > 0
	return r.Finish(), nil
}

// ErrLocked is for an office file with a password, which only PDFs may have.
var ErrLocked = fmt.Errorf("%w while it has a password: save a copy without one, or as PDF", draft.ErrUnsupported)

type openReader struct {
	draft.Builder
	styles styles
	// defining is the style whose definition is being read.
	defining string
	// looks are those of the open paragraphs and spans.
	looks []style
	// imposed is the role that a frame or a table of contents gives its paragraphs.
	imposed draft.Role
	// slideStart is the place of the current slide's first block.
	slideStart int
}

func (r *openReader) learnStyle(t tag) bool {
	switch t.name() {
	case "style":
		r.defining = t.attribute("name")
		r.styles[r.defining] = style{role: draft.RoleOfStyle(strings.ReplaceAll(r.defining, "_20_", " ")), parent: t.attribute("parent-style-name")}
		// An automatic style is its parent with a few changes.
		if parent := r.styles[t.attribute("parent-style-name")]; parent.role == draft.Title && strings.Trim(r.defining, "P0123456789") == "" {
			r.styles[r.defining] = parent
		}
	case "text-properties":
		s := r.styles[r.defining]
		position := t.attribute("text-position")
		s.bold, s.raised = t.attribute("font-weight") == "bold", strings.HasPrefix(position, "super") || strings.HasPrefix(position, "33%")
		r.styles[r.defining] = s
	}
	return true
}

func (r *openReader) start(t tag) bool {
	switch t.name() {
	case "tracked-changes", "annotation", "note-citation", "desc", "title", "binary-data", "ruby-text", "table-of-content-source":
		return false
	case "p", "h":
		r.Role = cmp.Or(r.imposed, r.styles.role(t.attribute("style-name")))
		if t.name() == "h" && r.Role == draft.Paragraph {
			r.Role = draft.Heading
		}
		r.looks = append(r.looks, r.styles[t.attribute("style-name")])
	case "span":
		look := r.styles[t.attribute("style-name")]
		look.bold = look.bold || r.looks[len(r.looks)-1].bold
		r.looks = append(r.looks, look)
	case "s":
		r.Write(" ", false)
	case "tab":
		r.Write("\t", false)
	case "line-break":
		r.BreakLine()
	case "table-row":
		r.StartRow()
	case "note":
		r.StartNote()
	case "text-box":
		if r.Page == 0 {
			r.StartNote()
		}
	case "table-of-content", "illustration-index", "table-index", "alphabetical-index":
		r.imposed = draft.Contents
	case "page":
		r.Page, r.slideStart = r.Page+1, len(r.Blocks)
	case "frame":
		r.imposed = placeholderRole(t.attribute("class"), r.Page, draft.Paragraph)
	default:
		r.learnStyle(t)
	}
	return true
}

func (r *openReader) end(name string) {
	switch name {
	case "p", "h":
		r.EndParagraph()
		r.looks = r.looks[:max(len(r.looks)-1, 1)]
	case "span":
		r.looks = r.looks[:max(len(r.looks)-1, 1)]
	case "table-cell":
		r.EndCell()
	case "table-row":
		r.EndRow()
	case "note", "text-box":
		r.EndNote()
	case "table-of-content", "illustration-index", "table-index", "alphabetical-index", "frame":
		r.imposed = draft.Paragraph
	case "page":
		liftHeading(r.Blocks[r.slideStart:])
	}
}

func (r *openReader) text(_, text string) {
	if len(r.looks) == 1 {
		return
	}
	look := r.looks[len(r.looks)-1]
	if look.raised {
		text = draft.Superscript(text)
	}
	r.Write(strings.ReplaceAll(text, "\t", " "), look.bold && r.Page == 0)
}
