package parse

import (
	"io"
	"strings"

	"catchword/core/vocab"
)

// turtleReader reads Turtle, of which N-Triples is a part (W3C, RDF 1.1 Turtle).
// After an error it sees only the end of the file, so every loop ends.
type turtleReader struct {
	scanner
	*graph
	base     string
	prefixes map[string]string
	depth    int
}

func turtle(in io.Reader) (*vocab.Source, error) {
	r := &turtleReader{scanner: newScanner(in), graph: newGraph(), prefixes: map[string]string{}}
	for r.skipSpace() != end && r.err == nil {
		r.statement()
	}
	if r.failure != nil {
		return nil, r.failure
	}
	if len(r.prefixes) == 0 {
		return r.source("SKOS in N-Triples")
	}
	return r.source("SKOS in Turtle")
}

func (r *turtleReader) statement() {
	var subject string
	switch r.skipSpace() {
	case '<', '(':
		subject = r.object().value
	case '[':
		if subject = r.object().value; r.accept('.') {
			return
		}
	default:
		word := r.word()
		if r.directive(word) {
			return
		}
		subject = r.expand(word)
	}
	r.predicates(subject)
	r.expect('.')
}

func (r *turtleReader) directive(word string) bool {
	const longestBase = 2000 // Each may extend the one before.
	keyword, dotted := strings.CutPrefix(strings.ToLower(word), "@")
	switch keyword {
	case "prefix":
		r.skipSpace()
		name := r.word()
		if !strings.HasSuffix(name, ":") {
			r.fail("a prefix ends with a colon, and %q does not", name)
		}
		r.prefixes[strings.TrimSuffix(name, ":")] = r.reference()
	case "base":
		if r.base = r.reference(); len(r.base) > longestBase {
			r.fail("the base is longer than %d bytes", longestBase)
		}
	default:
		return false
	}
	if dotted {
		r.expect('.')
	}
	return true
}

func (r *turtleReader) reference() string {
	r.expect('<')
	return resolve(r.base, r.delimited('>', false))
}

func (r *turtleReader) expand(word string) string {
	prefix, local, found := strings.Cut(word, ":")
	namespace, known := r.prefixes[prefix]
	switch {
	case found && prefix == "_":
		return blankNamed(local, r.part)
	case !found:
		r.unexpected(word, "a URI")
	case !known:
		r.fail("the prefix %q is not declared", prefix+":")
	}
	return namespace + local
}

func (r *turtleReader) predicates(subject string) {
	for {
		predicate := rdf + "type"
		if r.skipSpace() == '<' {
			predicate = r.reference()
		} else if word := r.word(); word != "a" {
			predicate = r.expand(word)
		}
		for more := true; more; more = r.accept(',') {
			r.add(subject, predicate, r.object())
		}
		more := false
		for r.accept(';') {
			more = true
		}
		if next := r.skipSpace(); !more || next == '.' || next == ']' || next == end {
			return
		}
	}
}

func (r *turtleReader) object() object {
	switch next := r.skipSpace(); next {
	case '<':
		return object{value: r.reference()}
	case '"', '\'':
		return r.literal(byte(next))
	case '[', '(':
		return object{value: r.nested()}
	}
	word := r.word()
	if word == "true" || word == "false" || word != "" && strings.Trim(word, "0123456789+-.eE") == "" {
		return object{value: word, literal: true}
	}
	return object{value: r.expand(word)}
}

// nested reads a blank node's properties or a list. Nothing that we keep is a list.
func (r *turtleReader) nested() string {
	if r.depth++; r.depth > maxDepth {
		r.fail("%v", errTooDeep)
	}
	node := r.blank()
	if r.accept('(') {
		for r.failure == nil && !r.accept(')') {
			r.object()
		}
	} else if r.accept('[') && !r.accept(']') {
		r.predicates(node)
		r.expect(']')
	}
	r.depth--
	return node
}

func (r *turtleReader) literal(quote byte) object {
	long := r.has(string([]byte{quote, quote, quote}))
	if r.at++; long {
		r.at += 2
	}
	o := object{value: r.delimited(quote, long), literal: true}
	if r.accept('@') {
		o.lang = r.word()
	} else if r.accept('^') {
		if r.expect('^'); r.skipSpace() == '<' {
			r.reference()
		} else {
			r.expand(r.word())
		}
	}
	return o
}
