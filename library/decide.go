package library

import (
	"cmp"
	"slices"
	"time"
)

// Decider looks up and records an entry's decisions, each at a cost that does not
// grow with their number. Meanwhile nothing else may change or copy them.
type Decider struct {
	entry  *Entry
	offers Offers
	// offered and decided are made on first use, and concepts with decided.
	offered, decided *tagIndex
	// concepts has the places of each URI, and may still name one that has lost it.
	concepts map[string][]int
	// own says that no copy of the entry shares its decisions.
	own bool
}

// Decider starts a run of decisions on some offers.
func (e *Entry) Decider(offers Offers) *Decider { return &Decider{entry: e, offers: offers} }

// Decide is the Decider's, for one verdict.
func (e *Entry) Decide(offers Offers, d Decision) { e.Decider(offers).Decide(d) }

// DecisionOn is the Decider's On, for one phrase.
func (e *Entry) DecisionOn(d Decision) int { return e.Decider(Offers{}).On(d) }

// Decided returns a test for the phrases that the user has decided on.
func (e *Entry) Decided() func(phrase string) bool {
	index := indexOf(e, e.Decisions, func(d Decision) string { return d.Phrase })
	return func(phrase string) bool { return len(index.keys) > 0 && index.has(e.tagKey(phrase)) }
}

// On is the index of the first decision on the same tag or concept, or -1.
func (r *Decider) On(d Decision) int {
	e := r.entry
	if r.decided == nil {
		r.decided, r.concepts = &tagIndex{}, map[string][]int{}
		for i := range e.Decisions {
			r.index(i)
		}
	}
	first := r.decided.find(e.tagKey(d.Phrase), func(i int) bool { return sameConcept(e.Decisions[i].URI, d.URI) })
	for _, i := range r.concepts[d.URI] {
		if (first < 0 || i < first) && e.Decisions[i].URI == d.URI {
			first = i
		}
	}
	return first
}

func (r *Decider) index(i int) {
	d := r.entry.Decisions[i]
	if r.decided.set(i, r.entry.tagKey(d.Phrase)); d.URI != "" {
		r.concepts[d.URI] = append(r.concepts[d.URI], i)
	}
}

// Decide records a verdict in place of any on a variant of the phrase. The
// state Suggested withdraws the verdict. Accepted and Added mean the same
// here: which is stored depends on whether the phrase was offered.
func (r *Decider) Decide(d Decision) {
	d.Phrase, d.Time = Tidy(d.Phrase), time.Now().Unix()
	if d.Phrase == "" {
		return
	}
	if d.State.Kept() {
		d.State = Added
		if r.isOffered(d.Phrase) {
			d.State = Accepted
		}
	}
	e := r.entry
	if !r.own {
		e.Decisions, r.own = slices.Clone(e.Decisions), true // Entries are passed by value.
	}
	switch i := r.On(d); {
	case i < 0 && d.State != Suggested:
		e.Decisions = append(e.Decisions, d)
		r.index(len(e.Decisions) - 1)
	case i >= 0 && d.State == Suggested:
		e.Decisions, r.decided = slices.Delete(e.Decisions, i, i+1), nil
	case i >= 0:
		// A repeated decision must differ from the first, or undoing the first would take it too.
		d.URI, d.Time = cmp.Or(d.URI, e.Decisions[i].URI), max(d.Time, e.Decisions[i].Time+1)
		e.Decisions[i] = d
		r.index(i)
	}
}

// Add records a verdict, unless the user has decided on its tag.
func (r *Decider) Add(d Decision) {
	if r.On(d) < 0 {
		r.Decide(d)
	}
}

// Give adds a tag on behalf of a rule or a folder's name, and notes that it was given.
func (r *Decider) Give(phrase string) {
	r.Add(Decision{Phrase: phrase, State: Accepted, Auto: true})
	if e, folded := r.entry, Fold(phrase); !slices.Contains(e.Given, folded) {
		e.Given = append(slices.Clip(e.Given), folded)
	}
}

func (r *Decider) isOffered(phrase string) bool {
	if r.offered == nil {
		r.offered = indexOf(r.entry, r.offers.Suggestions, func(s Suggestion) string { return s.Phrase })
		for _, printed := range r.offers.Printed {
			r.offered.set(len(r.offered.keys), r.entry.tagKey(printed))
		}
	}
	return r.offered.has(r.entry.tagKey(phrase))
}
