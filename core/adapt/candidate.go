package adapt

import (
	"cmp"
	"slices"
	"strings"

	"catchword/core/meaning"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/unigram"
	"catchword/core/vocab"
)

// candidate is a concept that might be suggested.
type candidate struct {
	id    vocab.ID
	clues clues
}

// candidates describes all that might be suggested. The hearing is nil if nothing is remembered.
func (e *evidence) candidates(h *hearing) []candidate {
	var r *recollection
	ids := slices.Clone(e.proposed)
	if h != nil {
		if r = h.recollect(e); r != nil {
			ids = append(ids, r.proposed()...)
		}
	}
	slices.Sort(ids)
	ids = slices.DeleteFunc(slices.Compact(ids), func(id vocab.ID) bool {
		return e.strength(id) < 0 || e.IsSubdivision(id) || e.Under(id, e.Excluded)
	})
	list, tokenizer := make([]candidate, len(ids)), nn.Bundled().Pieces.NewTokenizer()
	units := kernel.Dense(make([]float32, len(ids)*nn.Width), len(ids), nn.Width)
	for i, id := range ids {
		c := &list[i]
		if c.id = id; e.found[id] != nil {
			copy(c.clues[:], e.found[id].clues[:])
		}
		c.clues[documentLength], c.clues[vocabularySize] = logarithm(float32(min(1+e.tokens, 3000)))/2-2.5, logarithm(float32(min(e.Concepts, 10_000)))/3-2.5
		c.clues[foundCount] = logarithm(float32(1+min(len(e.found), mostFound))) - 3
		e.describeLabel(c, e.profileOf(id, tokenizer))
		e.describeKin(c)
		if e.queries != nil {
			e.describeMeaning(c, e.Vectors.Unit(units.Row(i), id))
		}
		if r != nil {
			r.describe(c, units.Row(i))
		}
	}
	if e.queries != nil {
		e.findTwins(list, units)
	}
	return list
}

func (e *evidence) strength(id vocab.ID) float32 {
	if f := e.found[id]; f != nil {
		return f.strength
	}
	return 0
}

func gramsIn(folded string) (hashes []uint32) {
	for word := range strings.FieldsSeq(folded) {
		hashes = appendGrams(hashes, word)
	}
	return hashes
}

// profile is what follows from a concept's label in one language.
type profile struct {
	grams                  []uint32
	qualified              bool
	words, pieces, kindred float32
}

type profileKey struct {
	id   vocab.ID
	lang string
}

func (e *evidence) profileOf(id vocab.ID, tokenizer *unigram.Tokenizer) *profile {
	if known, ok := e.profiles.Load(profileKey{id, e.lang}); ok {
		return known.(*profile)
	}
	bare, qualifier := vocab.SplitQualifier(e.LabelIn(id, e.lang))
	folded := vocab.Fold(bare)
	if e.Shouted {
		bare = folded
	}
	p := &profile{
		grams: gramsIn(folded), qualified: qualifier != "", words: logarithm(float32(1 + strings.Count(folded, " "))),
		// The tokenizer has a piece for each common word.
		pieces: 2*logarithm(float32(max(len(tokenizer.Append(nil, bare)), 1))) - 2, kindred: logarithm(float32(1+e.Kindred(folded))) / 2,
	}
	e.profiles.Store(profileKey{id, e.lang}, p)
	return p
}

func (e *evidence) describeLabel(c *candidate, p *profile) {
	s, least := &c.clues, uint32(titleGram)
	for _, hash := range p.grams {
		count, inTitle := e.grams.count(hash)
		s[gramShare] += 2 * flag(count > 0) / float32(len(p.grams))
		s[gramsInTitle] += 2 * flag(inTitle) / float32(len(p.grams))
		least = min(least, count)
	}
	s[leastGramCount] = logarithm(float32(1+least)) * flag(len(p.grams) > 0)
	s[unconfirmed] = max(s[unconfirmed], flag(p.qualified && e.found[c.id] == nil))
	s[labelWords], s[labelPieces], s[kindredLabels] = p.words, p.pieces, p.kindred
}

func (e *evidence) describeKin(c *candidate) {
	const mostKin = 200
	c.clues[narrowerCount] = logarithm(float32(1+len(e.Narrower(c.id)))) / 2
	c.clues[relatedCount] = logarithm(float32(1+len(e.Related(c.id)))) / 2
	for i, kin := range [...][]vocab.ID{e.Broader(c.id), e.Narrower(c.id), e.Related(c.id)} {
		sum := float32(0)
		for _, id := range kin[:min(len(kin), mostKin)] {
			sum += max(e.strength(id), 0)
		}
		c.clues[broaderFound+clue(i)] = 2 * root(min(sum, 1))
	}
}

func (e *evidence) describeMeaning(c *candidate, unit []float32) {
	s := &c.clues
	rank := func(q *query) float32 {
		if at := slices.Index(q.nearest, c.id); at >= 0 {
			return logarithm(float32(len(q.nearest)+1)/float32(at+1)) / 2
		}
		return 0
	}
	whole, title := &e.queries[0], &e.queries[1]
	fit := kernel.Dot(whole.vector, unit)
	s[hasVector], s[wholeFit], s[wholeLead], s[wholeRank] = 1, 10*(fit-0.4), 10*(fit-whole.best)+1, rank(whole)
	s[titleLead], s[titleRank] = 10*(kernel.Dot(title.vector, unit)-title.best)+1, rank(title)
	var weights float32
	s[bestPartFit], s[bestPartLead] = -2, -2
	for i := range e.queries[2:] {
		q := &e.queries[2+i]
		fit := kernel.Dot(q.vector, unit)
		s[bestPartFit], s[bestPartLead] = max(s[bestPartFit], 8*(fit-0.55)), max(s[bestPartLead], 10*(fit-q.best)+1)
		s[partVotes] += 3 * root(q.score) * exponential(20*(fit-q.best)) * min(max(4*(fit-q.usual), 0), 1)
		s[meanPartFit], weights = s[meanPartFit]+q.score*10*(fit-q.usual), weights+q.score
	}
	s[meanPartFit] /= max(weights, 0.01)
	centrality := kernel.Dot(unit, e.Vectors.Centre) - kernel.Dot(e.Vectors.Centre, e.Vectors.Centre)
	s[generality] = 20 * centrality * e.spread()
	s[foundFit] = 5 * kernel.Dot(e.offCentre(unit), e.foundCentre)
}

// findTwins tells each concept how like it is to one that suits the document better. Indexers take one of two near synonyms.
func (e *evidence) findTwins(list []candidate, offCentre kernel.View) {
	const leaders = 12
	merit := func(i int) float32 { return list[i].clues[wholeLead] + 3*e.strength(list[i].id) }
	order := make([]int, len(list))
	for i := range order {
		order[i] = i
		meaning.Normalise(offCentre.Row(i))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merit(b), merit(a)) })
	for place, i := range order {
		for _, better := range order[:min(place, leaders)] {
			list[i].clues[betterTwin] = max(list[i].clues[betterTwin], 3*kernel.Dot(offCentre.Row(i), offCentre.Row(better)))
		}
	}
}
