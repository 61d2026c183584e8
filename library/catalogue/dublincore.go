package catalogue

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
	"catchword/core/read/xmlstream"
)

// Element is one statement of a Dublin Core record.
type Element struct {
	_ struct{} `cbor:",toarray"`
	// Name has its prefix, and Attributes is XML that declares any prefix but dc.
	Name, Attributes, Value string
}

const (
	dcSpace    = "http://purl.org/dc/elements/1.1/"
	termsSpace = "http://purl.org/dc/terms/"
	oaiSpace   = "http://www.openarchives.org/OAI/2.0/oai_dc/"
	dcRoot     = `<oai_dc:dc xmlns:oai_dc="` + oaiSpace + `" xmlns:dc="` + dcSpace + `" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"` +
		` xsi:schemaLocation="` + oaiSpace + ` http://www.openarchives.org/OAI/2.0/oai_dc.xsd">` + "\n"
)

// dcReader takes for a record any element that has Dublin Core elements in it.
type dcReader struct {
	yield  func(*Record, error) bool
	spaces map[string]string
	// open has the names of the elements that are open, outermost first.
	open []string
	// depth is that of the record's statements, and 0 outside a record.
	depth    int
	elements []Element
	text     []byte
	// header is the identifier in the header of an OAI-PMH record.
	header string
	count  int
	err    error
}

func readDublinCore(stream io.Reader) Records {
	return func(yield func(*Record, error) bool) {
		r := dcReader{yield: yield, spaces: map[string]string{"dc": dcSpace, "dcterms": termsSpace}}
		for token, err := range xmlstream.Tokens(stream) {
			if err != nil && !errors.Is(err, xmlstream.ErrMalformed) {
				yield(nil, err)
				return
			}
			more := true
			switch token := token.(type) {
			case nil:
				r.err = cmp.Or(r.err, err)
			case xml.CharData:
				r.text = append(r.text, token...)
			case xml.StartElement:
				r.start(token)
			case xml.EndElement:
				more = r.end(token.Name)
			}
			if !more {
				return
			}
		}
		if len(r.open) > 0 {
			yield(nil, fmt.Errorf("record %d: the file is cut short", r.count+1))
		}
	}
}

func qualified(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

func (r *dcReader) start(element xml.StartElement) {
	for _, a := range element.Attr {
		if a.Name.Space == "xmlns" {
			r.spaces[a.Name.Local] = a.Value
		} else if a.Name.Local == "xmlns" {
			r.spaces[""] = a.Value
		}
	}
	r.open = append(r.open, qualified(element.Name))
	space := r.spaces[element.Name.Space]
	if r.depth == 0 && element.Name.Local != "dc" && (space == dcSpace || space == termsSpace) {
		r.depth = len(r.open)
	}
	if r.depth == 0 || len(r.open) == r.depth { // Markup inside a statement counts as its text.
		r.text = r.text[:0]
	}
	if len(r.open) == r.depth {
		r.elements = append(r.elements, r.element(element))
	}
}

func (r *dcReader) element(start xml.StartElement) Element {
	e, needed := Element{Name: qualified(start.Name)}, map[string]bool{}
	if r.spaces[start.Name.Space] == dcSpace {
		e.Name = "dc:" + start.Name.Local
	} else {
		needed[start.Name.Space] = true
	}
	var attributes strings.Builder
	add := func(name, value string) { attributes.WriteString(" " + name + `="` + xmlstream.Escape(value) + `"`) }
	for _, a := range start.Attr {
		if a.Name.Space == "xmlns" || a.Name.Local == "xmlns" {
			continue
		}
		add(qualified(a.Name), a.Value)
		if prefix, _, typed := strings.Cut(a.Value, ":"); typed && a.Name.Local == "type" {
			needed[prefix] = true
		}
		if a.Name.Space != "" {
			needed[a.Name.Space] = true
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(needed)) {
		if space := r.spaces[prefix]; space != "" {
			add(strings.TrimSuffix("xmlns:"+prefix, ":"), space)
		}
	}
	e.Attributes = attributes.String()
	return e
}

func (r *dcReader) end(name xml.Name) (more bool) {
	const mostUnclosed = 100
	at, outermost, closed := len(r.open)-1, max(0, len(r.open)-mostUnclosed), qualified(name)
	for at >= outermost && r.open[at] != closed {
		at--
	}
	if at < outermost {
		return true
	}
	if r.depth > 0 && len(r.open) >= r.depth && at < r.depth {
		r.elements[len(r.elements)-1].Value = string(r.text)
		if at < r.depth-1 {
			r.err = cmp.Or(r.err, fmt.Errorf("%s is not closed", r.open[r.depth-1]))
		}
	}
	r.open = r.open[:at]
	switch {
	case r.depth > 0 && at < r.depth-1:
		return r.finish()
	case r.depth > 0:
	case name.Local == "identifier" && at > 0 && strings.HasSuffix(r.open[at-1], "header"):
		r.header = oneLine(string(r.text))
	case name.Local == "record": // It was deleted, or is in another format.
		r.header, r.err = "", nil
	case name.Local == "error":
		return r.yield(nil, fmt.Errorf("it is a repository's error message: %s", oneLine(string(r.text))))
	}
	return true
}

func (r *dcReader) finish() (more bool) {
	elements, err := r.elements, r.err
	if r.header != "" && !slices.ContainsFunc(elements, func(e Element) bool { return strings.TrimSpace(e.Value) == r.header }) {
		elements = append(elements, Element{Name: "dc:identifier", Value: r.header})
	}
	record := describeDublinCore(elements)
	if r.header != "" {
		record.ID, record.Origin, record.Unique = r.header, "", true
	}
	r.count++
	r.elements, r.depth, r.header, r.err = nil, 0, "", nil
	if err == nil && record.isEmpty() {
		err = errors.New("it has no title and no description")
	}
	if err != nil {
		return r.yield(nil, fmt.Errorf("record %d: %w", r.count, err))
	}
	return r.yield(record, nil)
}

func (e Element) local() string { return e.Name[strings.IndexByte(e.Name, ':')+1:] }

func describeDublinCore(elements []Element) *Record {
	r := &Record{Originals: []Original{{Format: DublinCore, Elements: elements}}}
	var paragraphs, identifiers []string
	for _, e := range elements {
		switch value := strings.TrimSpace(e.Value); e.local() {
		case "title":
			r.Title = cmp.Or(r.Title, oneLine(value))
		case "description", "abstract":
			paragraphs = append(paragraphs, value)
		case "creator":
			r.addAuthor(value)
		case "date", "issued": // Repositories list the day of deposit beside that of publication.
			if year := cue.Year(value); year != 0 && (r.Year == 0 || year < r.Year) {
				r.Year = year
			}
		case "language":
			r.Lang = cmp.Or(r.Lang, draft.LanguageCode(value))
		case "subject":
			r.Subjects = append(r.Subjects, subjectsOf(value)...)
		case "identifier":
			r.addLink(value)
			identifiers = append(identifiers, oneLine(value))
		}
	}
	r.Abstract = strings.Join(paragraphs, "\n\n")
	if i := slices.IndexFunc(identifiers, func(id string) bool { return strings.HasPrefix(id, "oai:") }); i >= 0 {
		r.ID, r.Unique = identifiers[i], true
	} else if i := slices.IndexFunc(identifiers, r.isOwnIdentifier); i >= 0 {
		r.ID, r.Origin = splitOrigin(identifiers[i])
	}
	return r
}

// isOwnIdentifier passes over citations, files, DOIs and the ISSN that a journal's articles share.
func (r *Record) isOwnIdentifier(id string) bool {
	isISSN := len(id) == 9 && id[4] == '-' && strings.Trim(id, "0123456789-X") == "" || strings.Contains(strings.ToLower(id), "issn")
	return id != "" && !isISSN && !strings.Contains(id, " ") && !slices.Contains(r.Files, id) && cue.DOI(id) == ""
}
