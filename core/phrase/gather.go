package phrase

import "slices"

// Find returns the candidate with the key, or the one that it is the acronym of, or nil.
func (a *Analysis) Find(key uint64) *Candidate {
	slot := *a.finder.slot(key)
	if slot == 0 {
		return nil
	}
	phrase := &a.finder.phrases[slot-1]
	if phrase.mergedInto != 0 {
		phrase = &a.finder.phrases[phrase.mergedInto-1]
	}
	if phrase.candidate == 0 {
		return nil
	}
	return &a.Candidates[phrase.candidate-1]
}

// Gatherer makes candidates of the runs of tokens that a method's own rule picks.
// It merges variants and acronyms as the analysis does. The zero value is ready for Reset.
type Gatherer struct {
	a          *Analysis
	finder     finder
	candidates []Candidate
}

// Reset starts on a document, and ends the life of the last one's candidates.
func (g *Gatherer) Reset(a *Analysis) {
	g.a, g.finder.sightings, g.finder.phrases = a, g.finder.sightings[:0], g.finder.phrases[:0]
	g.finder.resetSlots(min(2*len(a.Tokens), 1<<16))
}

// Add records an occurrence. Those of one phrase must come in order.
func (g *Gatherer) Add(o Occurrence) {
	key := Key(g.a.Words(o))
	if o.Len() == 1 {
		if known := g.a.Find(key); known != nil {
			key = known.Key
		}
	}
	g.finder.record(key, o)
}

// Candidates returns the phrases in the order in which they were first added.
func (g *Gatherer) Candidates() []Candidate {
	f := &g.finder
	g.candidates, f.arena = g.candidates[:0], slices.Grow(f.arena[:0], len(f.sightings))
	used := int32(0)
	for i := range f.phrases {
		phrase := &f.phrases[i]
		c := Candidate{Key: phrase.key, Model: phrase.first, Occurrences: f.arena[used : used : used+phrase.count]}
		if known := g.a.Find(c.Key); known != nil {
			if c.Extended = known.Extended; known.AcronymKey != 0 {
				c.AcronymKey, c.Model = known.AcronymKey, known.Model
			}
		}
		g.candidates, used = append(g.candidates, c), used+phrase.count
	}
	for _, s := range f.sightings {
		c := &g.candidates[s.phrase]
		c.Occurrences = append(c.Occurrences, s.Occurrence)
	}
	return g.candidates
}
