package adapt

import (
	"math"

	"catchword/core/feature"
	"catchword/core/nn/kernel"
)

// describe sets the signals of a contender, which is the method's offer at that rank, or none of them at -1.
func (h *hearing) describe(c contender, rank int) contender {
	c.signals = h.common
	h.describeOffer(&c, rank)
	h.describeText(&c)
	h.describeUsage(&c)
	if c.tag != noTag {
		h.describeTag(&c)
		h.describeVotes(&c)
	}
	c.explain()
	return c
}

func (h *hearing) describeOffer(c *contender, rank int) {
	s := &c.signals
	s[offerOdds] = unofferedOdds
	if rank >= 0 {
		s[offered], s[offerOdds], s[offerRank] = 1, max(logOdds(float32(c.Score)), unofferedOdds), logarithm(float32(Offers+1)/float32(rank+1))/2
	}
	s[offerOdds] = (s[offerOdds] - unofferedOdds) * offerScale
	s[isName] = flag(c.Why.Has(feature.Name))
	for i := range h.offers {
		other := &h.offers[i]
		shared := c.sharedStems(&other.wording)
		if shared == 0 || i == rank {
			continue
		}
		relation := bestSharingOffer
		if shared == len(c.stems) {
			relation = bestNarrowerOffer
		} else if shared == len(other.stems) {
			relation = bestBroaderOffer
		}
		s[relation] = max(s[relation], 3*root(float32(other.Score)))
	}
}

func (h *hearing) describeText(c *contender) {
	s := &c.signals
	s[mentioned], s[mentionCount] = flag(len(c.Spans) > 0), logarithm(float32(1+len(c.Spans)))
	s[oneWord], s[manyWords] = flag(len(c.stems) == 1), flag(len(c.stems) >= longPhrase)
	least, latest, each := math.MaxInt, 0, 1/float32(max(len(c.stems), 1))
	for _, stem := range c.stems {
		use := h.stems[stem]
		least, latest = min(least, use.count), max(latest, use.first)
		s[stemsFound] += each * flag(use.count > 0)
		s[stemsInTitle] += each * flag(use.count > 0 && use.first < h.title)
	}
	if h.hasStems(c.wording) {
		s[allStemsFound], s[leastStemCount], s[earliness] = 1, logarithm(float32(least)), logarithm(float32(h.tokens+10)/float32(latest+10))/2
	}
}

func (h *hearing) describeUsage(c *contender) {
	s, use := &c.signals, h.usageOf(c.form)
	kept := use.taken
	if c.tag != noTag {
		kept = h.given(c.tag)
	}
	s[timesSeen], s[timesRejected] = logarithm(1+use.seen), logarithm(1+use.rejected)*use.rejected/max(use.rejected+kept, 1)
	s[takenWhenSeen] = logOdds((use.taken+0.2)/(use.seen+1)) - logOdds(0.2)
	s[lengthShare] = 3 * (h.habits.lengths[min(len(c.stems), longPhrase)] + 1) / (h.habits.kept + longPhrase)
	for i, stem := range c.stems {
		word := h.words[stem].plus(h.without.wordUsage(stem), -1)
		taken, seen := (logOdds((word.taken+0.1)/(word.seen+1))-logOdds(0.1))/2, 3*root(word.seen/(h.habits.documents+2))
		if i == 0 {
			s[leastWordTaken], s[mostWordTaken], s[leastWordSeen] = taken, taken, seen
		}
		s[leastWordTaken], s[mostWordTaken], s[leastWordSeen] = min(s[leastWordTaken], taken), max(s[mostWordTaken], taken), min(s[leastWordSeen], seen)
	}
}

func (h *hearing) describeTag(c *contender) {
	s, given, use := &c.signals, h.given(c.tag), h.usageOf(c.form)
	s[isTag], s[timesGiven], s[givenOdds] = 1, logarithm(given), (logOdds(given/(h.habits.documents+2))+3)/2
	s[givenWhenUnseen] = 4 * root(max(given-use.taken, 0)/(max(h.habits.documents-use.seen, given-use.taken)+2))
	s[kindredMention], s[association] = flag(h.kindred[c.root]), 3*root(h.associated[c.tag])
	if found := h.mentions[c.form]; found != nil {
		s[wholeMention] = logarithm(float32(1 + found.whole))
	}
	if vector := h.labels[labelKey(h.tags.tags[c.tag])]; vector != nil {
		label := vector.Unit()
		fit := kernel.Dot(label, h.vector)
		s[labelFit], s[labelFitGain] = 10*(fit-0.55), 20*(fit-kernel.Dot(label, h.centre))
	}
}

func (h *hearing) describeVotes(c *contender) {
	// One vote is cast for nothing, so that a lone, distant neighbour has little say.
	const abstention = 0.01
	var nearest likeness
	var votes, all likeness
	s, usual := &c.signals, h.given(c.tag)/h.habits.documents
	predicted := usual
	for _, n := range h.neighbours {
		vote := n.vote()
		all.words, all.meaning = all.words+vote.words, all.meaning+vote.meaning
		if predicted -= n.share * usual; n.has(c.tag) {
			votes.words, votes.meaning = votes.words+vote.words, votes.meaning+vote.meaning
			nearest, predicted = nearest.orNearer(n.likeness), predicted+n.share
		}
	}
	s[wordVotes], s[meaningVotes] = 3*root(votes.words/(all.words+abstention)), 3*root(votes.meaning/(all.meaning+abstention))
	s[regression] = 10 * (predicted - usual)
	s[nearestByWords], s[nearestByMeaning] = nearest.scaled()
}

// vote grows steeply with likeness.
func (l likeness) vote() likeness {
	const related, step = 0.85, 0.03
	return likeness{l.words * l.words, float32(math.Exp(float64(l.meaning-related) / step))}
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func logOdds(p float32) float32 {
	const margin = 1e-4
	return logarithm((p + margin) / (1 - p + margin))
}
