package method

import (
	"context"
	"slices"

	"catchword/core/crf"
	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
)

// The basic features of a token, as the walk-through lists them.
const (
	tokenWord = iota
	// tokenShape is allPunct, isCapital and isStopWord together.
	tokenShape
	tokenTag
	// tokenChunk stands for the parser's phrase tag: whether a noun phrase opens or goes on.
	tokenChunk
	tokenInTitle
	// tokenVotes counts the unsupervised methods that have it in their top ten.
	tokenVotes
	basicFeatures

	// tokenFeatures counts six templates of each, and a compound of each pair.
	tokenFeatures = 6*basicFeatures + basicFeatures*(basicFeatures-1)/2
)

type tokenDescriber struct {
	voters []Ranker
	// basics has a row for each token, between two blank ones.
	basics [][basicFeatures]uint64
}

func (d *tokenDescriber) open(around *Surroundings) error {
	for _, method := range []*registration{&tfIDF, &textRank, &singleRank, &expandRank} {
		voter, err := method.open(setup{around: around})
		if err != nil {
			return err
		}
		d.voters = append(d.voters, voter)
	}
	return nil
}

func (d *tokenDescriber) describe(ctx context.Context, a *phrase.Analysis) error {
	d.basics = slices.Grow(d.basics[:0], len(a.Tokens)+2)[:len(a.Tokens)+2]
	clear(d.basics)
	nominal := a.Nominals()
	for i, token := range a.Tokens {
		row := &d.basics[i+1]
		row[tokenWord], row[tokenTag] = packed.Hash(0, token.Folded), 1+uint64(token.Tag)
		row[tokenShape] = 1 + uint64(token.Shape&(lang.Sign|lang.AnyCapital|lang.Stop))<<8 + uint64(token.Place&lang.CaseForced)
		if nominal[i] {
			if row[tokenChunk] = 1; !a.Breaks(i) && nominal[i-1] {
				row[tokenChunk] = 2
			}
		}
		if i < a.TitleTokens || int(a.Use(token.Word).First) < a.TitleTokens && !token.Is(lang.Stop|lang.Sign) {
			row[tokenInTitle] = 1
		}
	}
	for _, voter := range d.voters {
		ranking, err := voter.Rank(ctx, a, Author)
		if err != nil {
			return err
		}
		d.vote(ranking)
	}
	return nil
}

func (d *tokenDescriber) vote(ranking Ranking) {
	left := DefaultTop
	for entry := range bestFirst(ranking.Entries) {
		for _, o := range entry.Occurrences {
			for i := o.Start; i < o.End; i++ {
				d.basics[i+1][tokenVotes]++
			}
		}
		if left--; left == 0 {
			return
		}
	}
}

// appendFeatures applies the templates at token i: the unigrams Fᵢ₋₁, Fᵢ and Fᵢ₊₁, the
// bigrams Fᵢ₋₁Fᵢ and Fᵢ Fᵢ₊₁, the skipgram Fᵢ₋₁Fᵢ₊₁, and the compounds FᵢGᵢ.
func (d *tokenDescriber) appendFeatures(slots []crf.Slot, i int) []crf.Slot {
	before, here, after := &d.basics[i], &d.basics[i+1], &d.basics[i+2]
	template := uint64(0)
	add := func(first, second uint64) {
		template++
		slots = append(slots, crf.SlotOf(packed.Mix(packed.Mix(template, first), second)))
	}
	for f := range basicFeatures {
		add(before[f], 0)
		add(here[f], 0)
		add(after[f], 0)
		add(before[f], here[f])
		add(here[f], after[f])
		add(before[f], after[f])
		for g := range f {
			add(here[f], here[g])
		}
	}
	return slots
}
