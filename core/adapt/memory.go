package adapt

import (
	"slices"
	"sync"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

// longPhrase is the number of words from which phrases count as equally long.
const longPhrase = 3

// memory is an index of memos. It can leave any one out, so that a document in
// training looks like a new one.
type memory struct {
	tags       *tagSet
	labels     map[uint32]Vector
	documents  []*remembered
	byDocument map[uint64]*remembered

	tagged         [][]*remembered // by tagID
	byUse          []tagID         // the most used first
	phrases, words map[uint32]usage
	postings       map[uint32][]posting
	vectorSum      []float32
	habits         habits

	conceptUse map[uint32]usage // by conceptKey
	indexed    struct {
		sync.Mutex
		by map[edition]*indexing
	}
}

// remembered is a memo, worked out for use.
type remembered struct {
	*Memo
	index                               int
	kept                                []tagID
	keptForms, keptStems, rejectedForms []uint32 // in order
	keptConcepts, rejectedConcepts      []uint32 // in order
	weights, vector                     []float32
	habits                              habits
}

// usage counts the documents that had a phrase or a word, and what the user made of it there.
type usage struct{ seen, taken, rejected float32 }

func (u usage) plus(v usage, times float32) usage {
	return usage{u.seen + times*v.seen, u.taken + times*v.taken, u.rejected + times*v.rejected}
}

// habits counts kept tags: all, those in their text, those given more than once, and by length.
type habits struct {
	documents, reviewed, kept, present, reused float32
	lengths                                    [longPhrase + 1]float32
}

func (h habits) plus(g habits, times float32) habits {
	h.documents, h.reviewed, h.kept = h.documents+times*g.documents, h.reviewed+times*g.reviewed, h.kept+times*g.kept
	h.present, h.reused = h.present+times*g.present, h.reused+times*g.reused
	for i := range h.lengths {
		h.lengths[i] += times * g.lengths[i]
	}
	return h
}

func newMemory(tags *tagSet, labels map[uint32]Vector, memos []Memo) *memory {
	m := &memory{
		tags: tags, labels: labels, byDocument: map[uint64]*remembered{}, tagged: make([][]*remembered, len(tags.tags)),
		phrases: map[uint32]usage{}, words: map[uint32]usage{}, postings: map[uint32][]posting{}, vectorSum: make([]float32, nn.Width),
	}
	m.conceptUse, m.indexed.by = map[uint32]usage{}, map[edition]*indexing{}
	speller := speller{}
	for i := range memos {
		m.add(&memos[i], speller)
	}
	for id, documents := range m.tagged {
		if len(documents) > 0 {
			m.byUse = append(m.byUse, tagID(id))
		}
	}
	slices.SortStableFunc(m.byUse, func(a, b tagID) int { return len(m.tagged[b]) - len(m.tagged[a]) })
	for _, d := range m.documents {
		d.weights = m.weigh(d.Stems, d.Counts, nil)
		for i, stem := range d.Stems {
			m.postings[stem] = append(m.postings[stem], posting{d.index, d.weights[i]})
		}
		for _, id := range d.kept {
			d.habits.reused += flag(len(m.tagged[id]) > 1)
		}
		m.habits = m.habits.plus(d.habits, 1)
	}
	return m
}

func (m *memory) add(memo *Memo, speller speller) {
	d := m.tags.remember(memo, speller)
	d.index, m.documents, m.byDocument[memo.Decisions.Document] = len(m.documents), append(m.documents, d), d
	for _, id := range d.kept {
		m.tagged[id] = append(m.tagged[id], d)
	}
	for _, form := range sortedSet(slices.Concat(d.Seen, d.rejectedForms)) {
		m.phrases[form] = m.phrases[form].plus(d.phraseUsage(form), 1)
	}
	for _, key := range sortedSet(slices.Concat(d.Matched, d.rejectedConcepts)) {
		m.conceptUse[key] = m.conceptUse[key].plus(d.conceptUsage(key), 1)
	}
	for _, stem := range d.Stems {
		m.words[stem] = m.words[stem].plus(d.wordUsage(stem), 1)
	}
	kernel.AddScaled(m.vectorSum, d.vector, 1)
}

func (s *tagSet) remember(memo *Memo, speller speller) *remembered {
	d := &remembered{Memo: memo, kept: s.idsOf(memo.Decisions.Kept), vector: memo.Vector.Unit(), habits: habits{documents: 1, reviewed: flag(memo.Decisions.Reviewed)}}
	for _, id := range d.kept {
		w := &s.in(memo.Decisions.Lang).wordings[id]
		d.keptForms, d.keptStems = append(d.keptForms, w.form), append(d.keptStems, w.stems...)
		d.habits.kept++
		d.habits.present += flag(holds(d.Seen, w.form))
		d.habits.lengths[min(len(w.stems), longPhrase)]++
	}
	for _, tag := range memo.Decisions.Rejected {
		d.rejectedForms = append(d.rejectedForms, speller.spell(memo.Decisions.Lang, tag.Phrase).form)
	}
	d.keptForms, d.keptStems, d.rejectedForms = sortedSet(d.keptForms), sortedSet(d.keptStems), sortedSet(d.rejectedForms)
	d.keptConcepts, d.rejectedConcepts = conceptKeys(memo.Decisions.Kept), conceptKeys(memo.Decisions.Rejected)
	return d
}

func conceptKeys(tags []Tag) (keys []uint32) {
	for _, tag := range tags {
		if tag.URI != "" {
			keys = append(keys, conceptKey(tag.URI))
		}
	}
	return sortedSet(keys)
}

// phraseUsage is the document's part in a phrase's counts. A nil document has none.
func (d *remembered) phraseUsage(form uint32) usage {
	if d == nil {
		return usage{}
	}
	return d.usage(holds(d.Seen, form), holds(d.keptForms, form), holds(d.rejectedForms, form))
}

func (d *remembered) conceptUsage(key uint32) usage {
	if d == nil {
		return usage{}
	}
	return d.usage(holds(d.Matched, key), holds(d.keptConcepts, key), holds(d.rejectedConcepts, key))
}

func (d *remembered) usage(seen, kept, rejected bool) usage {
	// Until a document is reviewed, passing over a phrase says nothing of it.
	return usage{flag(seen && (kept || rejected || d.Decisions.Reviewed)), flag(seen && kept), flag(rejected)}
}

func (d *remembered) wordUsage(stem uint32) usage {
	if d == nil || !holds(d.Stems, stem) {
		return usage{}
	}
	return usage{seen: 1, taken: flag(holds(d.keptStems, stem))}
}

func (d *remembered) has(id tagID) bool { return d != nil && holds(d.kept, id) }

func sortedSet(keys []uint32) []uint32 {
	slices.Sort(keys)
	return slices.Compact(keys)
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
