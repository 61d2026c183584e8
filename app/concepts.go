package app

import (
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
