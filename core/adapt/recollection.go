package adapt

import (
	"slices"

	"catchword/core/meaning"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/packed"
	"catchword/core/vocab"
)

// indexing is what a memory has of one vocabulary.
type indexing struct {
	// concepts are by tagID, and -1 for any other tag.
	concepts []vocab.ID
	tags     map[vocab.ID]tagID
	// commonest are the most used first.
	commonest []vocab.ID
	// habits count only the documents that have one of its concepts.
	habits habits
	// centre is the mean of the concepts that were given, off the vocabulary's own.
	centre []float32
}

// conceptKey finds a concept in a memo without keeping its URI.
func conceptKey(uri string) uint32 { return short(packed.Hash(0, uri)) }

func (m *memory) indexingWith(t *Thesaurus) *indexing {
	m.indexed.Lock()
	defer m.indexed.Unlock()
	key := edition{t.Vocabulary, t.Vectors}
	if known := m.indexed.by[key]; known != nil {
		return known
	}
	x := &indexing{concepts: slices.Repeat([]vocab.ID{-1}, len(m.tags.tags)), tags: map[vocab.ID]tagID{}, centre: make([]float32, nn.Width)}
	for _, tag := range m.byUse {
		if id, found := t.ByURI(m.tags.tags[tag].URI); found {
			x.concepts[tag], x.tags[id], x.commonest = id, tag, append(x.commonest, id)
		}
	}
	for _, d := range m.documents {
		x.habits = x.habits.plus(m.habitsWith(x, d), 1)
	}
	if unit := make([]float32, nn.Width); t.Vectors != nil {
		for _, id := range x.commonest {
			kernel.AddScaled(x.centre, t.offCentre(t.Vectors.Unit(unit, id)), float32(len(m.tagged[x.tags[id]]))/(x.habits.kept+10))
		}
	}
	m.indexed.by[key] = x
	return x
}

func (m *memory) habitsWith(x *indexing, d *remembered) (h habits) {
	for _, tag := range d.kept {
		if x.concepts[tag] >= 0 {
			h.documents, h.kept, h.reused = 1, h.kept+1, h.reused+flag(len(m.tagged[tag]) > 1)
			h.present += flag(holds(d.Matched, conceptKey(m.tags.tags[tag].URI)))
		}
	}
	return h
}

// recollection is what a memory says of one vocabulary's concepts for one document.
type recollection struct {
	*hearing
	*indexing
	evidence *evidence
	usual    habits
	// chances are those of each tag, given one word of the text: the best, and a weighted sum.
	bestChances, summedChances []float32
	// companions are those of each tag, given a concept that the text has.
	companions map[tagID]float32
	// expected is the direction of the concepts that similar documents have.
	expected []float32
}

// recollect returns nil if the user has not worked with the vocabulary.
func (h *hearing) recollect(e *evidence) *recollection {
	r := &recollection{hearing: h, indexing: h.indexingWith(e.Thesaurus), evidence: e, expected: make([]float32, nn.Width)}
	if r.usual = r.indexing.habits; h.without != nil {
		r.usual = r.usual.plus(h.habitsWith(r.indexing, h.without), -1)
		for _, tag := range h.without.kept {
			r.usual.reused -= flag(r.concepts[tag] >= 0 && len(h.tagged[tag]) == 2)
		}
	}
	if r.usual.documents == 0 && len(h.conceptUse) == 0 {
		return nil
	}
	r.weighWords()
	r.findCompanions()
	unit := make([]float32, nn.Width)
	for _, n := range h.neighbours {
		for _, tag := range n.kept {
			if id := r.concepts[tag]; id >= 0 && e.queries != nil && n.share > 0 {
				kernel.AddScaled(r.expected, e.offCentre(e.Vectors.Unit(unit, id)), n.share/root(float32(len(n.kept))))
			}
		}
	}
	meaning.Normalise(r.expected)
	return r
}

// weighWords is a classifier for every tag at once, from how often documents with each word were given it.
func (r *recollection) weighWords() {
	const commonWord, doubt = 300, 2
	stems, counts := r.commonestStems()
	r.bestChances, r.summedChances = make([]float32, len(r.concepts)), make([]float32, len(r.concepts))
	together := make([]float32, len(r.concepts))
	var met []tagID
	for i, weight := range r.weigh(stems, counts, r.without) {
		postings, documents := r.postings[stems[i]], float32(0)
		if len(postings) > commonWord {
			continue
		}
		for _, p := range postings {
			if d := r.documents[p.document]; d != r.without {
				documents++
				for _, tag := range d.kept {
					if together[tag]++; together[tag] == 1 {
						met = append(met, tag)
					}
				}
			}
		}
		for _, tag := range met {
			chance := (together[tag] - 0.7) / (documents + doubt)
			r.bestChances[tag], together[tag] = max(r.bestChances[tag], chance), 0
			r.summedChances[tag] += chance * weight * weight
		}
		met = met[:0]
	}
}

func (r *recollection) findCompanions() {
	const sample, strongest = 60, 30
	r.companions = map[tagID]float32{}
	together := map[tagID]float32{}
	for _, id := range r.evidence.proposed[:min(len(r.evidence.proposed), len(r.evidence.found), strongest)] {
		tag, known := r.tags[id]
		if !known {
			continue
		}
		r.countBeside(together, tag, sample)
		use := r.useOf(id)
		for other, count := range together {
			if other != tag {
				r.companions[other] = max(r.companions[other], (use.taken+0.2)/(use.seen+1)*count/(together[tag]+2))
			}
		}
	}
}

func (r *recollection) useOf(id vocab.ID) usage {
	key := conceptKey(r.evidence.URI(id))
	return r.conceptUse[key].plus(r.without.conceptUsage(key), -1)
}

func (r *recollection) proposed() []vocab.ID {
	const commonest, likeliest = 20, 30
	var tags []tagID
	for _, n := range r.neighbours[:min(len(r.neighbours), neighbourCount/2)] {
		tags = append(tags, n.kept...)
	}
	for _, tag := range vocab.Best(r.summedChances, likeliest) {
		if r.summedChances[tag] > 0 {
			tags = append(tags, tagID(tag))
		}
	}
	for _, id := range r.commonest[:min(len(r.commonest), commonest)] {
		tags = append(tags, r.tags[id])
	}
	var ids []vocab.ID
	for _, tag := range tags {
		if r.concepts[tag] >= 0 && r.given(tag) > 0 {
			ids = append(ids, r.concepts[tag])
		}
	}
	return ids
}

func (r *recollection) givenTo(id vocab.ID) float32 {
	if tag, known := r.tags[id]; known {
		return r.given(tag)
	}
	return 0
}

// describe adds to a candidate's clues. Its vector is off the centre, or zero.
func (r *recollection) describe(c *candidate, vector []float32) {
	s, h, use, given := &c.clues, &r.usual, r.useOf(c.id), r.givenTo(c.id)
	s[indexedCount], s[conceptsPerDocument] = logarithm(1+min(h.documents, 2000))/3, logarithm((h.kept+4)/(h.documents+1))-logarithm(4)
	s[foundShare], s[repeatedShare] = 4*(h.present+2)/(h.kept+4)-2, 3*h.reused/(h.kept+4)
	s[likestWords], s[likestMeaning] = r.common[familiarWords]/2, r.common[familiarMeaning]/3
	s[conceptMet], s[conceptRejected] = logarithm(1+use.seen)/2, logarithm(1+use.rejected)*use.rejected/max(use.rejected+given, 1)
	s[takenWhenMet] = (logOdds((use.taken+0.15)/(use.seen+1)) - logOdds(0.15)) / 2 * (1 + s[labelFound]) / 2
	s[expectedFit], s[libraryFit] = 5*kernel.Dot(vector, r.expected), 15*kernel.Dot(vector, r.indexing.centre)
	for _, kin := range [...][]vocab.ID{r.evidence.Broader(c.id), r.evidence.Narrower(c.id), r.evidence.Related(c.id)} {
		for _, id := range kin[:min(len(kin), 50)] {
			s[kinGiven] += r.givenTo(id)
		}
	}
	if s[kinGiven] = logarithm(1+s[kinGiven]) / 2; given == 0 {
		return
	}
	s[conceptGiven], s[conceptOdds] = logarithm(1+given)/1.5, 5*root(given/(h.documents+4))
	s[givenWhenUnmet] = 5 * root(max(given-use.taken, 0)/(max(h.documents-use.seen, given-use.taken)+4))
	r.describeTag(s, r.tags[c.id], given)
}

func (r *recollection) describeTag(s *clues, tag tagID, given float32) {
	voted := contender{tag: tag}
	r.describeVotes(&voted)
	v := &voted.signals
	s[votesByWords], s[votesByMeaning], s[regressed] = v[wordVotes], v[meaningVotes], v[regression]
	var nearest, sum likeness
	for _, d := range r.tagged[tag] {
		if like := r.alike[d.index]; d != r.without {
			nearest, sum = nearest.orNearer(like), likeness{sum.words + like.words, sum.meaning + like.meaning}
		}
	}
	s[nearestWords], s[nearestMeaning] = 4*root(nearest.words), 10*max(nearest.meaning-0.6, 0)
	s[meanWords], s[meanMeaning] = 5*root(sum.words/(given+0.5)), 10*(sum.meaning-given*r.meanLikeness)/(given+0.5)
	s[bestWordChance], s[sumWordChance], s[companion] = 3*root(r.bestChances[tag]), 6*root(r.summedChances[tag]), 4*root(r.companions[tag])
}
