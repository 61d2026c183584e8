package vocab

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"sync"

	"catchword/core/packed"
)

const (
	// fewLabels is how many labels that state no language are taken to be in every language.
	// Past that, their language is plain enough.
	fewLabels = 5000
	// maxTerms is the longest label that is looked for in texts.
	maxTerms = 12
)

// index finds the labels of one language by their terms. Each label is filed under its rarest.
type index struct {
	code string
	// table has, for each key, the start and the end of its entries, and the number of labels with it.
	table   packed.Table
	entries []uint32
}

// entry is a label: its concept, the sum of its terms' forms, its marks with the
// numbers of its terms and of its qualifier's, and the keys of both.
type entry []uint32

const entryHead = 3

// The marks of an entry.
const (
	isPreferred = 1 << (16 + iota)
	isName
	isCoordinated
	isQualified
	// isJoined marks a label of two words, filed as if it were one.
	isJoined
)

func (e entry) concept() ID         { return ID(e[0]) }
func (e entry) form() uint32        { return e[1] }
func (e entry) is(mark uint32) bool { return e[2]&mark != 0 }
func (e entry) keys() []key         { return e[entryHead:][:uint8(e[2])] }
func (e entry) qualifier() []key    { return e[entryHead+len(e.keys()):][:uint8(e[2]>>8)] }
func (e entry) size() int           { return entryHead + int(uint8(e[2])) + int(uint8(e[2]>>8)) }

func entriesIn(data []uint32) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for rest := entry(data); len(rest) > 0 && yield(rest[:rest.size()]); {
			rest = rest[rest.size():]
		}
	}
}

func openIndex(code string, table []byte, entries []uint32) *index {
	return &index{code, packed.OpenTable(view(table)), entries}
}

// uses counts the labels that have a key.
func (x *index) uses(k key) int {
	if value := x.table.Get(uint64(k)); value != "" {
		return int(packed.Uint32(value[8:]))
	}
	return 0
}

func (x *index) under(k key) iter.Seq[entry] {
	if value := x.table.Get(uint64(k)); value != "" {
		return entriesIn(x.entries[packed.Uint32(value):packed.Uint32(value[4:])])
	}
	return entriesIn(nil)
}

// indexesFor returns the index of a text's own language, if there is one, and that
// of the main language if many concepts would otherwise be missed.
func (v *Vocabulary) indexesFor(code string) (indexes []*index) {
	covered := 0
	if at := slices.Index(v.Codes, code); at > 0 {
		covered = v.Covered[at]
	}
	if v.Covered[0] <= fewLabels {
		covered += v.Covered[0]
	}
	if covered > 0 || code == v.Lang {
		indexes = append(indexes, v.index(code))
	}
	if code != v.Lang && 2*covered <= v.Concepts {
		indexes = append(indexes, v.index(v.Lang))
	}
	return indexes
}

func (v *Vocabulary) index(code string) *index {
	made, known := v.indexes.Load(code)
	if !known {
		made, _ = v.indexes.LoadOrStore(code, sync.OnceValue(func() *index {
			table, entries := v.buildIndex(code)
			return openIndex(code, table, entries)
		}))
	}
	return made.(func() *index)()
}

func (v *Vocabulary) buildIndex(code string) (table []byte, entries []uint32) {
	unsorted, uses := v.entriesFor(code), map[key]uint32{}
	for e := range entriesIn(unsorted) {
		for _, k := range e.keys() {
			uses[k]++
		}
	}
	var filed []uint64 // a key, and where its entry starts
	start := 0
	for e := range entriesIn(unsorted) {
		rarest := slices.MinFunc(e.keys(), func(a, b key) int { return cmp.Compare(uses[a], uses[b]) })
		filed, start = append(filed, uint64(rarest)<<32|uint64(start)), start+len(e)
	}
	slices.Sort(filed)
	ranges := map[key][2]uint32{}
	entries = make([]uint32, 0, len(unsorted))
	for _, f := range filed {
		k, e := key(f>>32), entry(unsorted[uint32(f):])
		bounds, known := ranges[k]
		if !known {
			bounds[0] = uint32(len(entries))
		}
		entries = append(entries, e[:e.size()]...)
		ranges[k] = [2]uint32{bounds[0], uint32(len(entries))}
	}
	const valueSize = 12
	rows, values := make([]packed.Entry, 0, len(uses)), make([]byte, 0, valueSize*len(uses))
	for k, count := range uses {
		for _, n := range [...]uint32{ranges[k][0], ranges[k][1], count} {
			values = binary.LittleEndian.AppendUint32(values, n)
		}
		rows = append(rows, packed.Entry{Key: uint64(k), Value: values[len(values)-valueSize:]})
	}
	return packed.BuildTable(rows, valueSize), entries
}

func (v *Vocabulary) entriesFor(code string) (entries []uint32) {
	s, withUnstated := newSpeller(code), code == v.Lang || v.Covered[0] <= fewLabels
	for id := range ID(v.Concepts) {
		for text := range v.Texts(id) {
			if !text.Role.isLabel() || v.IsSubdivision(id) || text.Lang != code && (text.Lang != "" || !withUnstated) {
				continue
			}
			w := s.wording(text.Value, v.Shouted)
			marks := markIf(isPreferred, text.Role == Preferred) | markIf(isName, w.named || v.Kind(id).isName()) |
				markIf(isCoordinated, w.coordinated) | markIf(isQualified, len(w.qualifier) > 0)
			entries = appendEntry(entries, id, marks, w.terms, w.qualifier)
			if len(w.terms) == 2 && !w.coordinated && !w.terms[0].acronym && !w.terms[1].acronym {
				entries = appendEntry(entries, id, marks|isJoined, []term{{key: joinedKey(w.terms[0], w.terms[1])}}, w.qualifier)
			}
		}
	}
	return entries
}

// joinedKey is that of two words written as one, as "data sets" and "dataset".
func joinedKey(first, second term) key { return keyOf(first.letters + second.stem) }

func markIf(mark uint32, holds bool) uint32 {
	if holds {
		return mark
	}
	return 0
}

func appendEntry(entries []uint32, id ID, marks uint32, terms, qualifier []term) []uint32 {
	if len(terms) == 0 || len(terms) > maxTerms {
		return entries
	}
	qualifier = qualifier[:min(len(qualifier), maxTerms)]
	entries = append(entries, uint32(id), sumOfForms(terms), marks|uint32(len(qualifier))<<8|uint32(len(terms)))
	for _, t := range slices.Concat(terms, qualifier) {
		entries = append(entries, t.key)
	}
	return entries
}

// resolveVariant offers the concepts with a label whose words are those given, in any number and order.
func (v *Vocabulary) resolveVariant(label, code string, best *choice) {
	for _, x := range v.indexesFor(cmp.Or(code, v.Lang)) {
		var w wording
		withSpeller(x.code, func(s *speller) { w = s.wording(label, v.Shouted) })
		for _, t := range w.terms {
			for e := range x.under(t.key) {
				sameQualifier := slices.EqualFunc(e.qualifier(), w.qualifier, func(k key, t term) bool { return k == t.key })
				if e.form() == sumOfForms(w.terms) && sameQualifier && e.is(isCoordinated) == w.coordinated && !e.is(isName) {
					best.offer(e.concept(), e.is(isPreferred), e.keys()[0] == w.terms[0].key)
				}
			}
		}
	}
}

// Unstated reports whether any label states no language.
func (v *Vocabulary) Unstated() bool { return v.Covered[0] > 0 }

// Speaks reports whether the vocabulary has labels in a language, or may have.
func (v *Vocabulary) Speaks(code string) bool {
	return slices.Contains(v.Languages, code) || v.Unstated() && v.Covered[0] <= fewLabels
}
