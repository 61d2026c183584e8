package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"catchword/core/read/draft"
)

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.P, atom.Div, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Li, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd,
		atom.Blockquote, atom.Pre, atom.Section, atom.Article, atom.Main, atom.Aside, atom.Nav, atom.Header, atom.Footer, atom.Address,
		atom.Figure, atom.Figcaption, atom.Caption, atom.Table, atom.Form, atom.Center, atom.Details, atom.Summary, atom.Body, atom.Fieldset:
		return true
	default:
		return false
	}
}

// describe returns the element that a start tag opens inside parent.
func describe(token html.Token, parent element) element {
	e := parent
	e.name = token.Data
	role := draft.Paragraph
	switch token.DataAtom {
	case atom.Script, atom.Style, atom.Title, atom.Template, atom.Noscript, atom.Svg, atom.Math, atom.Select, atom.Button, atom.Textarea, atom.Iframe, atom.Rt:
		e.hidden = true
	case atom.B, atom.Strong:
		e.bold = true
	case atom.A:
		e.link = attribute(token, "href") != ""
		e.hidden = e.hidden || strings.HasPrefix(attribute(token, "href"), "#fnref")
	case atom.Sup:
		e.raised = true
	case atom.Pre:
		e.pre = true
	case atom.Main, atom.Article:
		e.main = true
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		role = draft.Heading
	case atom.Figcaption, atom.Caption:
		role = draft.Note
	case atom.Address:
		role = draft.Author
	case atom.Nav, atom.Footer, atom.Aside:
		role = draft.Furniture
	default:
	}
	if token.DataAtom == atom.Code && parent.pre {
		e.role = draft.Aside
		e.pre = true
	}
	for _, a := range token.Attr {
		switch a.Key {
		case "hidden":
			e.hidden = true
		case "style":
			e.hidden = e.hidden || strings.Contains(strings.ReplaceAll(a.Val, " ", ""), "display:none")
		case "class", "id", "role", "epub:type":
			role = e.readNames(a.Val, token.DataAtom, role)
		}
	}
	// A heading in a menu or a reference list stays part of it.
	if role != draft.Paragraph && (parent.role == draft.Paragraph || role == draft.Furniture || parent.role == draft.Abstract) {
		e.role = role
	}
	return e
}

// readNames returns the role that an element's classes or the like give it.
func (e *element) readNames(names string, tag atom.Atom, role draft.Role) draft.Role {
	for name := range strings.FieldsSeq(strings.ToLower(names)) {
		switch name = strings.TrimPrefix(name, "doc-"); name {
		case "main":
			e.main = true
		case "pagenum", "pagebreak", "noteref", "footnote-ref", "footnote-backref", "footnote-back", "footnoteref", "mw-editsection", "sr-only", "visually-hidden":
			e.hidden = true
		case "nav", "navbar", "navigation", "menu", "sidebar", "footer", "site-footer", "site-header", "banner", "contentinfo", "complementary",
			"breadcrumb", "breadcrumbs", "cookie-banner", "cookie-notice", "share", "social", "comments", "related", "advertisement", "navbox",
			"pg-boilerplate", "copyright-page", "colophon", "imprint":
			if isBlock(tag) && tag != atom.Body {
				role = draft.Furniture
			}
		default:
			named := draft.RoleOfStyle(name)
			// Sites call every teaser's and section's heading "title".
			if named != draft.Paragraph && isBlock(tag) && tag != atom.Body && named != draft.Title && named != draft.Heading && role != draft.Heading && name != "contents" && name != "reference" {
				role = named
			}
		}
	}
	return role
}
