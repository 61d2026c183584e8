package app

import (
	"cmp"
	"slices"
	"strings"

	"catchword/core/adapt"
	"catchword/core/vocab"
	"catchword/library"
)

// Terms are a library's vocabularies at one moment. Labels are looked up in
// those that are in use, and URIs in all. It is safe for concurrent use.
type Terms struct {
	library *library.Library
	control library.Control
	// all has first those that are in use.
	all  []edition
	used int
}

type edition struct {
	*vocab.Vocabulary
	info     library.VocabularyInfo
	excluded []vocab.ID
}

// Terms returns the library's vocabularies. It is cheap but for its first call.
func (d *Desk) Terms() (*Terms, error) { return termsOf(d.Library, d.Library.Policy().Control) }

func termsOf(l *library.Library, control library.Control) (*Terms, error) {
	t := &Terms{library: l, control: control}
	infos, err := l.Vocabularies()
	for _, info := range infos {
		e := edition{info: info}
		if e.Vocabulary, err = l.Vocabulary(info); err != nil {
			return &Terms{library: l}, err
		}
		for _, uri := range control.Excluded {
			if id, found := e.ByURI(uri); found {
				e.excluded = append(e.excluded, id)
			}
		}
		if control.Uses(info, infos) {
			t.all, t.used = slices.Insert(t.all, t.used, e), t.used+1
		} else {
			t.all = append(t.all, e)
		}
	}
	return t, err
}

// Empty reports whether no vocabulary is in use.
func (t *Terms) Empty() bool { return t.used == 0 }

// only reports whether free phrases are hidden. With no vocabulary they never are.
func (t *Terms) only() bool { return t.control.Only && !t.Empty() }

// byURI prefers, of vocabularies that share a concept, one that has the label, and then one in the language.
func (t *Terms) byURI(uri, label, code string) (e *edition, id vocab.ID) {
	best := 0
	for i := range t.all {
		other := &t.all[i]
		found, ok := other.ByURI(uri)
		merit := 0
		for _, virtue := range [...]bool{ok, ok && other.Prefers(found, label), i < t.used, other.Lang == code} {
			if merit *= 2; virtue {
				merit++
			}
		}
		if ok && merit > best {
			e, id, best = other, found, merit
		}
	}
	return e, id
}

// byLabel takes the first vocabulary in which the label is a preferred one, or else the first that has it.
func (t *Terms) byLabel(label, code string) (e *edition, id vocab.ID) {
	for i := range t.all[:t.used] {
		other := &t.all[i]
		found, ok := other.Resolve(label, code)
		if ok && strings.EqualFold(other.Label(found, code), label) {
			return other, found
		} else if ok && e == nil {
			e, id = other, found
		}
	}
	return e, id
}

// Concept describes the concept with a URI, for a document in a language.
func (t *Terms) Concept(uri, code string) (vocab.Concept, bool) {
	if e, id := t.byURI(uri, "", code); e != nil {
		return e.Concept(id, code), true
	}
	return vocab.Concept{}, false
}

// Resolve finds the concept that a label or a URI stands for, unless two fit equally well.
func (t *Terms) Resolve(label, code string) (vocab.Concept, bool) {
	if e, id := t.byLabel(label, code); e != nil {
		return e.Concept(id, code), true
	}
	return t.Concept(label, code)
}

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
	d := library.Decision{Phrase: phrase, State: state}
	if len(t.all) > 0 {
		tags := doc.Tags()
		shown := slices.IndexFunc(tags, func(tag library.Tag) bool { return strings.EqualFold(tag.Phrase, library.Tidy(phrase)) })
		if shown >= 0 && (tags[shown].URI != "" || tags[shown].State != library.Suggested || !state.Kept()) {
			d.Phrase, d.URI = tags[shown].Phrase, tags[shown].URI
		} else {
			d = t.Link(d, doc.Lang)
		}
	}
	doc.Decide(doc.Offers, d)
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

// Complete returns the concepts that some typed letters may stand for, the likeliest first, but for the excluded.
func (t *Terms) Complete(typed, code string, limit int) []vocab.Concept {
	type hit struct {
		*edition
		vocab.Completion
	}
	var hits []hit
	for i := range t.all[:t.used] {
		e := &t.all[i]
		for _, c := range e.Complete(typed, code, limit*(1+20*len(e.excluded))) {
			if !e.Under(c.ID, e.excluded) {
				hits = append(hits, hit{e, c})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return a.Distance - b.Distance })
	var concepts []vocab.Concept
	for _, h := range hits {
		if uri := h.URI(h.ID); len(concepts) < limit && !slices.ContainsFunc(concepts, func(c vocab.Concept) bool { return c.URI == uri }) {
			c := h.Concept(h.ID, code)
			c.Via = h.Via
			concepts = append(concepts, c)
		}
	}
	return concepts
}

// Excluded reports whether a concept lies in an excluded branch.
func (t *Terms) Excluded(uri string) bool {
	return slices.ContainsFunc(t.all, func(e edition) bool {
		id, found := e.ByURI(uri)
		return found && e.Under(id, e.excluded)
	})
}

// shows reports whether a suggestion, with a URI or without, suits the control.
func (t *Terms) shows(uri string) bool {
	for i, e := range t.all {
		if id, found := e.ByURI(uri); found {
			return i < t.used && !e.Under(id, e.excluded)
		}
	}
	return !t.only()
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

// choice returns the vocabularies in use with their vectors, and the model in use.
func (t *Terms) choice() (c adapt.Choice, err error) {
	if c.Model, err = t.library.Model(); err != nil {
		return c, err
	}
	for _, e := range t.all[:t.used] {
		vectors, err := t.library.Vectors(e.info)
		if c.Thesauri = append(c.Thesauri, &adapt.Thesaurus{Vocabulary: e.Vocabulary, Vectors: vectors, Excluded: e.excluded}); err != nil {
			return c, err
		}
	}
	c.Judge, err = adapt.BundledJudge()
	return c, err
}
