package vocab

import (
	"regexp"
	"strings"
)

// Separator stands between a heading and each of its subdivisions.
const Separator = " -- "

// Heading is a controlled term as a catalogue files it.
type Heading struct {
	// URI is empty unless a published concept stands for the whole heading.
	URI    string
	Scheme Scheme
	// Lang is the language of its label, if that is known.
	Lang string
	// Parts are the main heading and its subdivisions.
	Parts []Part
}

// Part is a main heading or a subdivision.
type Part struct {
	Label string
	Kind  Kind
}

// Subdivisions splits "A -- B" and "A--B" into their parts. There is always one.
func Subdivisions(label string) (parts []string) {
	for part := range strings.SplitSeq(label, "--") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return []string{label}
	}
	return parts
}

var period = regexp.MustCompile(`^(To |ca\. )?\d{3,4}\b|^\d{1,2}(st|nd|rd|th) century|, \d{3,4}-(\d{3,4})?$`)

// SubdivisionKind tells a subdivision's kind by its wording alone.
func SubdivisionKind(label string) Kind {
	if period.MatchString(label) {
		return Period
	}
	return Topic
}

// SubdivisionKind tells what a label names where it follows another.
func (v *Vocabulary) SubdivisionKind(label, code string) Kind {
	d, folded := &v.dictionary, Fold(label)
	for _, offset := range d.starting(d.labels, folded) {
		if d.from(offset) != folded {
			break
		}
		if id := v.owner(d.text(offset)); v.IsSubdivision(id) {
			return v.Kind(id)
		}
	}
	if id, found := v.Resolve(label, code); found && v.Kind(id) >= Period {
		return v.Kind(id)
	}
	return SubdivisionKind(label)
}

// Heading returns a concept under its preferred label. That is the given one, if it is preferred in any language.
func (v *Vocabulary) Heading(id ID, label, code string) Heading {
	if !v.Prefers(id, label) {
		label = v.Label(id, code)
	}
	h, stated := Heading{Scheme: v.Scheme, Lang: v.Lang}, false
	if !IsLocal(v.URI(id)) {
		h.URI = v.URI(id)
	}
	for text := range v.Texts(id) {
		if text.Role == Preferred && text.Value == label && text.Lang != "" && (!stated || text.Lang == code) {
			h.Lang, stated = text.Lang, true
		}
	}
	parts := Subdivisions(label)
	h.Parts = []Part{{parts[0], v.Kind(id)}}
	if main, found := v.Resolve(parts[0], code); found && len(parts) > 1 && v.Kind(id) == Topic {
		h.Parts[0].Kind = v.Kind(main) // "France -- History" is filed as a place.
	}
	for _, part := range parts[1:] {
		h.Parts = append(h.Parts, Part{part, v.SubdivisionKind(part, code)})
	}
	return h
}
