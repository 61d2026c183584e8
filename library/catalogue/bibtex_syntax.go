package catalogue

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// bibEntry is a parsed entry. Offsets count from its "@".
type bibEntry struct {
	kind, key string
	fields    []bibField
	// end is where the closing brace is.
	end int
	// macros are the definitions that its values use.
	macros []string
}

type bibField struct {
	name string
	// value is still TeX, with its macros expanded.
	value string
	// start is at the name, and from and to are around the value with its delimiters.
	start, from, to int
}

// bibMacro is what @string defines, and the commands that it takes to do so.
type bibMacro struct {
	value       string
	definitions []string
}

// These bound macros that double each other, or build on each other without end.
const longestValue, mostMacros = 4 << 20, 500

// noBreakSpace comes with entries that were pasted from a web page.
const noBreakSpace = "\u00a0"

var errUnclosed = errors.New("a brace or a quotation mark is not closed")

type bibParser struct {
	text   string
	at     int
	macros map[string]bibMacro
	entry  bibEntry
	// used has the entry's macros.
	used map[string]bool
}

// parseBibEntry parses the entry with which a text starts.
func parseBibEntry(text string, macros map[string]bibMacro) (bibEntry, error) {
	p := bibParser{text: text, at: 1, macros: macros}
	p.entry.kind = strings.ToLower(p.word())
	closing := byte('}')
	if p.next() == '(' {
		closing = ')'
	}
	if p.at++; p.entry.kind != "string" {
		end := strings.IndexAny(text[p.at:], ",="+string(closing))
		if end >= 0 && text[p.at+end] != '=' { // Otherwise it has no key.
			p.entry.key = strings.TrimSpace(text[p.at : p.at+end])
			p.at += end
		}
	}
	for {
		switch p.next() {
		case 0:
			return p.entry, errUnclosed
		case closing:
			p.entry.end = p.at
			return p.entry, nil
		case ',':
			p.at++
		default:
			if err := p.field(); err != nil {
				return p.entry, err
			}
		}
	}
}

// next skips spaces and comments, and returns the byte after them, or 0.
func (p *bibParser) next() byte {
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '%':
			comment, _, _ := strings.Cut(p.text[p.at:], "\n")
			p.at += len(comment) - 1
		case strings.HasPrefix(p.text[p.at:], noBreakSpace):
			p.at += len(noBreakSpace) - 1
		case c > ' ':
			return c
		}
	}
	return 0
}

func (p *bibParser) word() string {
	p.next()
	start := p.at
	for p.at < len(p.text) && p.text[p.at] > ' ' && strings.IndexByte(`{}(),="#%`, p.text[p.at]) < 0 && !strings.HasPrefix(p.text[p.at:], noBreakSpace) {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *bibParser) field() error {
	f := bibField{start: p.at, name: strings.ToLower(p.word())}
	for p.next() != '=' { // Scopus writes names with spaces.
		if p.word() == "" || p.at-f.start > 40 || strings.Contains(p.text[f.start:p.at], "\n") {
			return fmt.Errorf("the field %.20q has no value, or a brace before it is amiss", f.name)
		}
	}
	var value strings.Builder
	for more := true; more; more = p.next() == '#' {
		p.at++
		if p.next(); f.from == 0 {
			f.from = p.at
		}
		part, err := p.part()
		if err != nil {
			return err
		}
		if value.WriteString(part); value.Len() > longestValue {
			return fmt.Errorf("the field %.20q is longer than %d MB", f.name, longestValue>>20)
		}
		f.to = p.at
	}
	f.value = value.String()
	p.entry.fields = append(p.entry.fields, f)
	return nil
}

func (p *bibParser) part() (string, error) {
	opening := p.next()
	if opening != '{' && opening != '"' {
		name := p.word()
		macro, defined := p.macros[strings.ToLower(name)]
		if !defined {
			return name, nil
		}
		return macro.value, p.use(macro)
	}
	start, depth := p.at+1, 0
	for p.at = start; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '\\' && p.at+1 < len(p.text) && strings.IndexByte(`{}"\`, p.text[p.at+1]) >= 0 && !p.endsPath():
			p.at++
		case depth == 0 && (c == '}' && opening == '{' || c == '"' && opening == '"'):
			p.at++
			return p.text[start : p.at-1], nil
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return "", errUnclosed
}

func (p *bibParser) use(macro bibMacro) error {
	if p.used == nil {
		p.used = make(map[string]bool, len(macro.definitions))
	}
	for _, definition := range macro.definitions {
		if !p.used[definition] {
			p.entry.macros, p.used[definition] = append(p.entry.macros, definition), true
		}
	}
	if len(p.used) > mostMacros {
		return fmt.Errorf("the entry needs more than %d @string commands", mostMacros)
	}
	return nil
}

// endsPath knows the backslash that ends a value, as in {C:\papers\},
func (p *bibParser) endsPath() bool {
	return strings.HasPrefix(p.text[p.at:], "\\},\n") || strings.HasPrefix(p.text[p.at:], "\\}\n}")
}

func (e *bibEntry) field(names ...string) *bibField {
	for _, name := range names {
		if i := slices.IndexFunc(e.fields, func(f bibField) bool { return f.name == name }); i >= 0 {
			return &e.fields[i]
		}
	}
	return &bibField{}
}

// splitTop splits TeX at a separator, but not inside braces or after a backslash.
func splitTop(text, separator string) (parts []string) {
	start, depth := 0, 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '{':
			depth++
		case text[i] == '}':
			depth--
		case depth == 0 && strings.HasPrefix(text[i:], separator):
			parts, start = append(parts, text[start:i]), i+len(separator)
			i = start - 1
		}
	}
	return append(parts, text[start:])
}
