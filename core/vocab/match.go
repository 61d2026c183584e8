package vocab

import (
	"cmp"
	"slices"
	"sort"

	"catchword/core/phrase"
)

// shortText is the most words in which a label's words count for something wherever they stand.
const shortText = 600

// Match is what a text has of one concept's labels.
type Match struct {
	ID ID
	// Occurrences are where a label's words stand together, in any order. They are in order, and do not overlap.
	Occurrences []Occurrence
	// Sentences counts those that have a label's words apart. With neither, they are strewn over a short text.
	Sentences int
	// Terms is the length of the longest label that was found.
	Terms int
	// Preferred says that the preferred label is among those found.
	Preferred bool
	// Unconfirmed says that each label found has a qualifier, of which the text has no word.
	Unconfirmed bool
	// Foreign says that no label found is in the text's language.
	Foreign bool
	// Homograph says that the concept is a name, which the text has only as an ordinary word.
	Homograph bool
}

// Occurrence is a label in a text.
type Occurrence struct {
	phrase.Occurrence
	Fit Fit
	// Inflected says that the words differ from the label's in number or case at most.
	Inflected bool
	// Reordered says that they stand in another order.
	Reordered bool
	// Nested says that it lies inside an occurrence of a longer label.
	Nested bool
	// Rivals counts the other concepts that have a label just here.
	Rivals int
}

// Matcher finds labels in texts. It remembers the words that it meets, so give each goroutine one and reuse it.
type Matcher struct{ readings map[*index]*reading }

// NewMatcher returns a matcher for any vocabulary.
func NewMatcher() *Matcher { return &Matcher{map[*index]*reading{}} }

// Find returns the concepts that have a label in a text, in the order of their ids.
func (m *Matcher) Find(v *Vocabulary, a *phrase.Analysis) []Match {
	code, found := a.Vocabulary.Language.Code, map[ID]*Match{}
	for _, x := range v.indexesFor(code) {
		r := m.readings[x]
		if r == nil {
			r = newReading(x)
			m.readings[x] = r
		}
		r.read(a)
		for _, k := range r.keys {
			for e := range x.under(k) {
				if match, ok := r.match(e); ok {
					match.Foreign = x.code != code
					found[match.ID] = match.mergedInto(found[match.ID])
				}
			}
		}
	}
	matches := make([]Match, 0, len(found))
	for _, match := range found {
		match.dropOverlaps()
		matches = append(matches, *match)
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Compare(a.ID, b.ID) })
	compareOccurrences(matches)
	return matches
}

func (r *reading) match(e entry) (m Match, ok bool) {
	var storage [maxTerms][]place
	lists := storage[:0]
	for _, k := range e.keys() {
		places := r.places[k]
		if places == nil {
			return m, false
		}
		lists = append(lists, places)
	}
	m = Match{ID: e.concept(), Terms: len(lists), Preferred: e.is(isPreferred)}
	m.Unconfirmed = e.is(isQualified) && !slices.ContainsFunc(e.qualifier(), func(k key) bool { return r.places[k] != nil })
	lastSentence := int32(-1)
	for _, anchor := range slices.MinFunc(lists, func(a, b []place) int { return len(a) - len(b) }) {
		switch g := r.gather(lists, anchor); {
		case g.first < 0 || e.is(isJoined) && anchor.first != anchor.last && anchor.fit == Loose:
		case len(lists) == 1 && g.fit == Whole && g.form != e.form() && !e.is(isJoined) && r.words[g.last].vague:
		case e.is(isName) && g.lowly:
			m.Homograph = true
		case r.together(g, len(lists), e.is(isCoordinated)):
			m.Occurrences = append(m.Occurrences, Occurrence{
				Start: r.words[g.first].token, End: r.words[g.last].token + 1,
				Fit: g.fit, Inflected: g.form == e.form() || e.is(isJoined), Reordered: g.reordered,
			})
		case r.words[g.first].sentence == r.words[g.last].sentence && r.words[g.first].sentence != lastSentence:
			m.Sentences, lastSentence = m.Sentences+1, r.words[g.first].sentence
		}
	}
	seen := len(m.Occurrences)+m.Sentences > 0
	m.Homograph = m.Homograph && !seen
	return m, seen || m.Homograph || len(lists) > 1 && len(r.words) <= shortText && !e.is(isName)
}

// gathering is one place for each term of a label.
type gathering struct {
	first, last      int32 // -1 if the text has too few
	fit              Fit
	form             uint32
	reordered, lowly bool
}

// gather takes the place of each term that is nearest to the anchor.
func (r *reading) gather(lists [][]place, anchor place) gathering {
	g := gathering{first: anchor.first, last: anchor.last, lowly: true}
	var storage [maxTerms]place
	taken := storage[:0]
	for i, places := range lists {
		at := sort.Search(len(places), func(j int) bool { return places[j].last >= anchor.last })
		var nearest place
		distance := int32(-1)
		for _, p := range places[max(at-2, 0):min(at+2, len(places))] {
			d := 2*max(p.last-anchor.last, anchor.last-p.last) + int32(min(p.fit, 1))
			if r.words[p.last].run != r.words[anchor.last].run {
				d += 2 * maxTerms
			}
			// Two terms share a word only as the parts of a compound.
			clashes := slices.ContainsFunc(taken, func(other place) bool {
				return other.last == p.last && (other.fit == p.fit || min(other.fit, p.fit) < Head)
			})
			if !clashes && (distance < 0 || d < distance) {
				nearest, distance = p, d
			}
		}
		if distance < 0 {
			return gathering{first: -1}
		}
		g.first, g.last, g.fit = min(g.first, nearest.first), max(g.last, nearest.last), max(g.fit, nearest.fit)
		g.form, g.lowly = g.form+r.words[nearest.last].form, g.lowly && r.words[nearest.last].lowly
		g.reordered, taken = g.reordered || i > 0 && nearest.last < taken[i-1].last, append(taken, nearest)
	}
	return g
}

// together reports whether nothing but a few fillers stands between the places.
func (r *reading) together(g gathering, terms int, coordinated bool) bool {
	first, last := &r.words[g.first], &r.words[g.last]
	if terms == 1 {
		return true
	}
	return first.run == last.run && int(last.solid-first.solid) < terms && int(g.last-g.first) < 3*terms-2 &&
		(coordinated || first.conjunctions == last.conjunctions)
}

// mergedInto joins what two labels of a concept have found. Labels that stand in the text count before those that do not.
func (m Match) mergedInto(other *Match) *Match {
	switch {
	case other == nil || len(m.Occurrences) > 0 && len(other.Occurrences) == 0:
		return &m
	case len(m.Occurrences) == 0 && len(other.Occurrences) > 0:
		return other
	}
	other.Occurrences, other.Sentences = append(other.Occurrences, m.Occurrences...), max(other.Sentences, m.Sentences)
	other.Terms, other.Preferred = max(other.Terms, m.Terms), other.Preferred || m.Preferred
	other.Unconfirmed, other.Foreign = other.Unconfirmed && m.Unconfirmed, other.Foreign && m.Foreign
	other.Homograph = other.Homograph && m.Homograph
	return other
}

func (m *Match) dropOverlaps() {
	slices.SortStableFunc(m.Occurrences, func(a, b Occurrence) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End), cmp.Compare(a.Fit, b.Fit))
	})
	kept := m.Occurrences[:0]
	for _, o := range m.Occurrences {
		if last := len(kept) - 1; last < 0 || kept[last].End <= o.Start {
			kept = append(kept, o)
		} else if kept[last].Occurrence == o.Occurrence {
			kept[last].Inflected = kept[last].Inflected || o.Inflected
		}
	}
	m.Occurrences = kept
}

// compareOccurrences finds those that share their place, and those inside longer ones.
func compareOccurrences(matches []Match) {
	var all []*Occurrence
	for i := range matches {
		for j := range matches[i].Occurrences {
			if o := &matches[i].Occurrences[j]; o.Fit < Head {
				all = append(all, o)
			}
		}
	}
	slices.SortFunc(all, func(a, b *Occurrence) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	for reached := int32(0); len(all) > 0; {
		same := 1
		for same < len(all) && all[same].Occurrence == all[0].Occurrence {
			same++
		}
		for _, o := range all[:same] {
			o.Rivals, o.Nested = same-1, o.End <= reached
		}
		reached, all = max(reached, all[0].End), all[same:]
	}
}
