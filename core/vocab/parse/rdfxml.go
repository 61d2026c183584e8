package parse

import (
	"encoding/xml"
	"errors"
	"io"

	"catchword/core/vocab"
)

const xmlSpace = "http://www.w3.org/XML/1998/namespace"

// rdfReader reads RDF/XML, in which nodes and their properties take turns (W3C, RDF 1.1 XML Syntax).
type rdfReader struct {
	*xml.Decoder
	*graph
	// part counts the documents of a dump, in which the names of blank nodes start afresh.
	part int
}

// scope is what an element inherits.
type scope struct {
	base, lang string
	depth      int
}

func rdfXML(decoder *xml.Decoder) (*vocab.Source, error) {
	r := rdfReader{Decoder: decoder, graph: newGraph()}
	// Some dumps are many documents, one after another.
	for ; ; r.part++ {
		root, err := rootOf(decoder)
		if errors.Is(err, io.EOF) && r.part > 0 {
			return r.source("SKOS in RDF/XML")
		} else if err != nil {
			return nil, err
		}
		if root.Name.Local != "RDF" {
			_, err = r.node(root, scope{})
		} else {
			inner := scope{}.within(root)
			_, err = r.children(func(child xml.StartElement) error {
				_, err := r.node(child, inner)
				return err
			})
		}
		if err != nil {
			return nil, err
		}
	}
}

func (s scope) within(element xml.StartElement) scope {
	s.depth++
	for _, a := range element.Attr {
		switch a.Name {
		case xml.Name{Space: xmlSpace, Local: "lang"}:
			s.lang = a.Value
		case xml.Name{Space: xmlSpace, Local: "base"}:
			s.base = resolve(s.base, a.Value)
		}
	}
	return s
}

// syntax returns one of RDF's own attributes, which old files write with no prefix.
func syntax(element xml.StartElement, name string) (value string, found bool) {
	for _, a := range element.Attr {
		if a.Name.Local == name && (a.Name.Space == rdf || a.Name.Space == "") {
			return a.Value, true
		}
	}
	return "", false
}

// children visits the elements up to the end of the open one, and returns its own text.
func (r rdfReader) children(visit func(xml.StartElement) error) (text []byte, err error) {
	for elements := 0; err == nil; {
		var token xml.Token
		switch token, err = r.Token(); token := token.(type) {
		case xml.StartElement:
			elements, err = elements+1, visit(token)
		case xml.CharData:
			if elements == 0 {
				text = append(text, token...)
			}
		case xml.EndElement:
			return text, nil
		}
	}
	return nil, err
}

func (r rdfReader) identity(element xml.StartElement, attribute string, s scope) (subject string, named bool) {
	if uri, found := syntax(element, attribute); found {
		return resolve(s.base, uri), true
	} else if id, found := syntax(element, "nodeID"); found {
		return blankNamed(id, r.part), true
	} else if id, found := syntax(element, "ID"); found && attribute == "about" {
		return resolve(s.base, "#"+id), true
	}
	return r.blank(), false
}

func (r rdfReader) node(element xml.StartElement, s scope) (string, error) {
	s = s.within(element)
	subject, _ := r.identity(element, "about", s)
	r.add(subject, rdf+"type", object{value: element.Name.Space + element.Name.Local})
	r.attributes(subject, element, s)
	return subject, r.properties(subject, s)
}

func (r rdfReader) attributes(subject string, element xml.StartElement, s scope) {
	for _, a := range element.Attr {
		if isType := a.Name.Local == "type"; a.Name.Space != xmlSpace && a.Name.Space != "xmlns" && (a.Name.Space != rdf || isType) {
			r.add(subject, a.Name.Space+a.Name.Local, object{a.Value, s.lang, !isType})
		}
	}
}

func (r rdfReader) properties(subject string, s scope) error {
	if s.depth > maxDepth {
		return errTooDeep
	}
	_, err := r.children(func(element xml.StartElement) error { return r.property(subject, element, s.within(element)) })
	return err
}

func (r rdfReader) property(subject string, element xml.StartElement, s scope) error {
	predicate := element.Name.Space + element.Name.Local
	switch parseType, _ := syntax(element, "parseType"); parseType {
	case "Literal":
		text, err := r.markup()
		r.add(subject, predicate, object{text, s.lang, true})
		return err
	case "Resource":
		inner := r.blank()
		r.add(subject, predicate, object{value: inner})
		return r.properties(inner, s)
	}
	target, linked := r.identity(element, "resource", s)
	if r.attributes(target, element, s); linked {
		r.add(subject, predicate, object{value: target})
	}
	text, err := r.children(func(child xml.StartElement) error {
		inner, err := r.node(child, s)
		r.add(subject, predicate, object{value: inner})
		linked = true
		return err
	})
	switch {
	case linked:
	case len(text) > 0:
		r.add(subject, predicate, object{string(text), s.lang, true})
	default:
		r.add(subject, predicate, object{value: target})
	}
	return err
}

// markup returns the words of the open element, without their tags.
func (r rdfReader) markup() (string, error) {
	var text []byte
	for depth := 1; depth > 0; {
		token, err := r.Token()
		switch token := token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		case xml.CharData:
			text = append(text, token...)
		}
		if err != nil {
			return "", err
		}
	}
	return string(text), r.err
}
