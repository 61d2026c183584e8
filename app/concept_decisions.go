package app

import (
	"cmp"
	"slices"
	"strings"

	"catchword/core/vocab"
	"catchword/library"
)

// Link gives a decision its concept's URI and preferred label, if it is on a concept.
func (t *Terms) Link(d library.Decision, code string) library.Decision {
	if len(t.all) == 0 {
		return d
	}
	e, id := t.byURI(cmp.Or(d.URI, d.Phrase), d.Phrase, code)
	if e == nil && d.URI == "" {
		e, id = t.byLabel(d.Phrase, code)
	}
	parts := vocab.Subdivisions(d.Phrase)
	switch {
	case e == nil && d.URI == "" && len(parts) > 1:
		if main := t.Link(library.Decision{Phrase: parts[0]}, code); main.URI != "" {
			d.Phrase = strings.Join(append([]string{main.Phrase}, parts[1:]...), vocab.Separator)
		}
	case e == nil:
	case e.Prefers(id, d.Phrase) && (!e.Chosen || d.Phrase == e.Label(id, code)):
		d.URI = e.URI(id)
	case len(parts) > len(vocab.Subdivisions(e.Label(id, code))) && d.URI != "":
		// A record gave a subdivided heading the URI of its first part.
		d.Phrase = strings.Join(append([]string{e.Label(id, code)}, parts[len(vocab.Subdivisions(e.Label(id, code))):]...), vocab.Separator)
	default:
		d.Phrase, d.URI = e.Label(id, code), e.URI(id)
	}
	return d
}

// Decide records a verdict on a typed phrase or URI. Of concepts that share the label, it means the one that the document shows.
func (t *Terms) Decide(doc *library.Document, phrase string, state library.State) {
	t.decideAll(doc, []string{phrase}, state)
}

func (t *Terms) decideAll(doc *library.Document, phrases []string, state library.State) {
	shown := map[string]library.Tag{}
	if len(t.all) > 0 {
		for _, tag := range slices.Backward(doc.Tags()) {
			shown[strings.ToLower(tag.Phrase)] = tag
		}
	}
	decider := doc.Decider(doc.Offers)
	for _, phrase := range phrases {
		d := library.Decision{Phrase: phrase, State: state}
		if tag, ok := shown[strings.ToLower(library.Tidy(phrase))]; ok && (tag.URI != "" || tag.State != library.Suggested || !state.Kept()) {
			d.Phrase, d.URI = tag.Phrase, tag.URI
		} else {
			d = t.Link(d, doc.Lang)
		}
		decider.Decide(d)
	}
}

// Heading returns a tag as a catalogue files it, or false for a free term.
func (t *Terms) Heading(phrase, uri, code string) (h vocab.Heading, controlled bool) {
	parts := vocab.Subdivisions(phrase)
	e, id := t.byURI(uri, phrase, code)
	taken := len(parts)
	if e != nil {
		taken = min(len(vocab.Subdivisions(e.Label(id, code))), taken)
	}
	for e == nil && uri == "" && taken > 0 {
		if e, id = t.byLabel(strings.Join(parts[:taken], vocab.Separator), code); e == nil {
			taken--
		}
	}
	kindOf := vocab.SubdivisionKind
	switch {
	case e != nil:
		h, kindOf = e.Heading(id, phrase, code), func(label string) vocab.Kind { return e.SubdivisionKind(label, code) }
		if taken < len(parts) {
			h.URI = ""
		}
	case uri == "" || vocab.IsLocal(uri):
		return h, false
	default:
		h, taken = vocab.Heading{URI: uri, Scheme: vocab.SchemeOf(uri), Parts: []vocab.Part{{Label: parts[0]}}}, 1
	}
	for _, part := range parts[taken:] {
		h.Parts = append(h.Parts, vocab.Part{Label: part, Kind: kindOf(part)})
	}
	return h, true
}

// linkPrinted shows as concepts those of the author's keywords that are labels, and hides those that the control would.
func (t *Terms) linkPrinted(doc *library.Document) {
	if t.Empty() {
		return
	}
	var printed []string
	decided, offers := doc.Decided(), &doc.Offers
	listed, suggested := map[string]bool{}, map[string]bool{"": true}
	for _, s := range offers.Suggestions {
		suggested[s.URI] = true
	}
	for _, keyword := range offers.Printed {
		linked := t.Link(library.Decision{Phrase: keyword}, doc.Lang)
		if linked.URI == "" || decided(keyword) && !doc.SameTag(keyword, linked.Phrase) {
			linked = library.Decision{Phrase: keyword}
		}
		if !t.shows(linked.URI) && !decided(linked.Phrase) || listed[linked.Phrase] {
			continue
		}
		if printed, listed[linked.Phrase] = append(printed, linked.Phrase), true; !suggested[linked.URI] {
			offers.Suggestions, suggested[linked.URI] = append(offers.Suggestions, library.Suggestion{Phrase: linked.Phrase, URI: linked.URI}), true
		}
	}
	offers.Printed = printed
}

// Subdivide replaces a tag with "tag -- subdivision", which is a concept of its own if a vocabulary has it.
func (t *Terms) Subdivide(doc *library.Document, tag library.Tag, subdivision string) {
	subdivision = strings.Trim(library.Tidy(subdivision), "- ")
	if subdivision == "" {
		return
	}
	heading := t.Link(library.Decision{Phrase: tag.Phrase + vocab.Separator + subdivision, State: library.Accepted}, doc.Lang)
	if tag.State.Kept() {
		doc.Decide(doc.Offers, library.Decision{Phrase: tag.Phrase, URI: tag.URI, State: library.Suggested})
	}
	doc.Decide(doc.Offers, heading)
	doc.KeepPlace(tag.Phrase, heading.Phrase)
}

// Swap rewords a tag as Reword does, but links the wording, which may be a
// concept's label or URI. It returns the phrase that the document then has.
func (t *Terms) Swap(doc *library.Document, tag library.Tag, wording string) string {
	linked := t.Link(library.Decision{Phrase: wording, State: library.Accepted}, doc.Lang)
	replaceTag(doc, tag, linked)
	return linked.Phrase
}
