package adapt

import (
	"math"

	"catchword/core/feature"
	"catchword/core/method"
	"catchword/core/nn/kernel"
)

const (
	// commonTags is how many of the most used tags contend in every document.
	commonTags = 60
	// unofferedOdds are the log odds of a phrase that the method did not offer.
	unofferedOdds = -5
	offerScale    = 0.5
)

// contender is a phrase of the method's, a tag of the user's, or both.
type contender struct {
	method.Keyphrase
	*wording
	tag     tagID
	signals signals
}

// hearing weighs one document against a memory.
type hearing struct {
	*memory
	*sight
	without      *remembered
	habits       habits
	wordings     []wording
	vector       []float32
	centre       []float32  // of the remembered documents
	alike        []likeness // by the documents' indexes
	meanLikeness float32    // in meaning
	neighbours   []neighbour
	associated   map[tagID]float32
	common       signals
}

// contenders describes all that might be suggested.
func (h *hearing) contenders() (list []contender) {
	h.associate()
	m, s := h.memory, h.sight
	absorbed := make([]bool, len(s.offers))
	for _, id := range h.promisingTags() {
		c := contender{wording: &h.wordings[id], tag: id}
		at := s.offerOf(c.form)
		if at >= 0 {
			c.Keyphrase, absorbed[at] = s.offers[at].Keyphrase, true
		} else if found := s.mentions[c.form]; found != nil {
			c.Spans = found.spans
		}
		c.Phrase, c.URI = m.tags.tags[id].Phrase, m.tags.tags[id].URI
		list = append(list, h.describe(c, at))
	}
	for at := range s.offers {
		if !absorbed[at] {
			list = append(list, h.describe(contender{Keyphrase: s.offers[at].Keyphrase, wording: &s.offers[at].wording, tag: noTag}, at))
		}
	}
	return list
}

// hear weighs a document as if the memory lacked the one with the id.
func (m *memory) hear(s *sight, document uint64) *hearing {
	without := m.byDocument[document]
	h := &hearing{
		memory: m, sight: s, without: without, habits: m.habits, wordings: m.tags.in(s.lang).wordings,
		vector: s.vector.Unit(), centre: append([]float32(nil), m.vectorSum...),
	}
	if without != nil {
		h.habits = h.habits.plus(without.habits, -1)
		for _, id := range without.kept {
			h.habits.reused -= flag(len(m.tagged[id]) == 2) // the other's use is now the only one
		}
		kernel.AddScaled(h.centre, without.vector, -1)
	}
	kernel.Affine(h.centre, h.centre, 1/max(h.habits.documents, 1), 0)
	h.alike, h.meanLikeness = m.compare(s, h.vector, without), kernel.Dot(h.vector, h.centre)
	h.neighbours = m.nearest(h.alike, without)

	c := &h.common
	c[librarySize], c[tagsPerDocument] = logarithm(1+h.habits.documents)-3, logarithm((h.habits.kept+1)/(h.habits.documents+1))-1.5
	c[presentShare], c[reusedShare] = 4*(h.habits.present+1)/(h.habits.kept+2)-2, 4*h.habits.reused/(h.habits.kept+2)-2
	c[reviewedShare] = h.habits.reviewed/max(h.habits.documents, 1) - 1
	c[textLength] = logarithm(float32(1+s.tokens))/2 - 3
	nearest := likeness{}
	for _, n := range h.neighbours {
		nearest = nearest.orNearer(n.likeness)
	}
	c[familiarWords], c[familiarMeaning] = nearest.scaled()
	return h
}

func (l likeness) orNearer(other likeness) likeness {
	return likeness{max(l.words, other.words), max(l.meaning, other.meaning)}
}

func (l likeness) scaled() (words, meaning float32) {
	return 4 * float32(math.Sqrt(float64(l.words))), 10 * max(l.meaning-0.5, 0)
}

func (h *hearing) given(id tagID) float32 {
	return float32(len(h.tagged[id])) - flag(h.without.has(id))
}

func (h *hearing) usageOf(form uint32) usage {
	return h.phrases[form].plus(h.without.phraseUsage(form), -1)
}

// associate finds, for each tag, its best chance of going with a tag that the text mentions.
func (h *hearing) associate() {
	const sample = 40
	h.associated = map[tagID]float32{}
	together := map[tagID]float32{}
	for _, id := range h.byUse {
		form := h.wordings[id].form
		if h.mentions[form] == nil {
			continue
		}
		h.countBeside(together, id, sample)
		use := h.usageOf(form)
		for other, count := range together {
			if other != id {
				h.associated[other] = max(h.associated[other], (use.taken+0.5)/(use.seen+1)*count/(together[id]+1))
			}
		}
	}
}

func (h *hearing) promisingTags() (ids []tagID) {
	near := map[tagID]bool{}
	for _, n := range h.neighbours[:min(len(h.neighbours), neighbourCount/2)] {
		for _, id := range n.kept {
			near[id] = true
		}
	}
	for rank, id := range h.byUse {
		w := &h.wordings[id]
		if h.given(id) > 0 && (rank < commonTags || near[id] || h.hasStems(w) || h.kindred[w.root] || h.offerOf(w.form) >= 0) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (h *hearing) hasStems(w *wording) bool {
	for _, stem := range w.stems {
		if h.stems[stem].count == 0 {
			return false
		}
	}
	return len(w.stems) > 0
}

// explain adds the reasons that come from the memory.
func (c *contender) explain() {
	c.Why |= feature.YourTag.If(c.tag != noTag) | feature.SimilarTagged.If(c.signals[meaningVotes] > 1 && c.signals[nearestByMeaning] > 2)
}

// countBeside sets how often each tag was kept in a sample of the other documents that have one tag.
func (h *hearing) countBeside(counts map[tagID]float32, tag tagID, sample int) {
	clear(counts)
	for _, d := range h.tagged[tag][:min(len(h.tagged[tag]), sample)] {
		for _, other := range d.kept {
			counts[other] += flag(d != h.without)
		}
	}
}
