package app

import (
	"cmp"
	"context"
	"slices"

	"catchword/core/consensus"
	"catchword/library"
)

// MergeOptions say how to merge. Its zero value takes the phrases that two reviewers kept.
type MergeOptions struct {
	// IDs are the documents. If it is nil, they are all that have reviews.
	IDs []library.ID
	// LanguageModel lets a phrase gain from the longer ones that it is part of, and takes the Top best.
	// Otherwise a phrase needs at Least so many votes.
	LanguageModel bool
	Least, Top    int
}

// Merger is what merging would make of one document. A list of them is a preview,
// which changes nothing until it is passed to Merge.
type Merger struct {
	ID   library.ID
	Name string
	// Voters has You too, if the user has decided on the document.
	Voters []string
	// Agreement is the mean consistency of every two voters, and 1 for a single one.
	Agreement float64
	// Phrases are all that anyone kept, the best first.
	Phrases []Voted
}

// Voted is a phrase with its votes.
type Voted struct {
	consensus.Tally
	URI string
	// Own is the user's own decision, which merging leaves alone, or else empty.
	Own library.State
}

// Conflicts reports whether the reviewers chose a phrase that the user has rejected.
func (v Voted) Conflicts() bool { return v.Chosen && v.Own == library.Rejected }

func isMerged(d library.Decision) bool { return d.Merged }

// ProposeMerge counts the votes.
func (d *Desk) ProposeMerge(ctx context.Context, options MergeOptions) (mergers []Merger, err error) {
	defer collector.working()()
	err = d.eachAmong(options.IDs, func(e *library.Entry) {
		if ctx.Err() == nil && (hasReviews(e) || slices.ContainsFunc(e.Decisions, isMerged)) {
			mergers = append(mergers, mergerOf(e, options))
		}
	})
	return mergers, cmp.Or(err, ctx.Err())
}

func mergerOf(e *library.Entry, options MergeOptions) Merger {
	p := pollOf(e)
	m := Merger{ID: e.ID, Name: Name(e), Voters: p.voters, Agreement: 1}
	if n := len(p.voters); n > 1 {
		m.Agreement = 0
		p.pairs(func(_, _ string, consistency float64) { m.Agreement += consistency * 2 / float64(n*(n-1)) })
	}
	tallies := consensus.ByFrequency(p.ballots, cmp.Or(options.Least, consensus.DefaultLeast))
	if options.LanguageModel {
		tallies = consensus.ByLanguageModel(p.ballots, cmp.Or(options.Top, consensus.DefaultTop))
	}
	own := e.Decider(library.Offers{})
	for _, tally := range tallies {
		wording := commonest(p.wordings[tally.Phrase])
		voted := Voted{Tally: tally, URI: wording.URI}
		voted.Phrase = wording.Phrase
		if i := own.On(wording); i >= 0 && !e.Decisions[i].Merged {
			voted.Own = e.Decisions[i].State
		}
		m.Phrases = append(m.Phrases, voted)
	}
	return m
}

// commonest prefers a concept to a free phrase, and then the wording that most gave.
func commonest(wordings []library.Decision) library.Decision {
	uses := map[string]int{}
	for _, d := range wordings {
		uses[d.Phrase]++
	}
	return slices.MaxFunc(wordings, func(a, b library.Decision) int {
		return cmp.Or(min(len(a.URI), 1)-min(len(b.URI), 1), uses[a.Phrase]-uses[b.Phrase])
	})
}

// Merge gives documents their chosen phrases in place of those of an earlier merge.
// No decision of the user's own changes.
func (d *Desk) Merge(mergers []Merger, markReviewed bool) (Step, error) {
	ids, chosen := make([]library.ID, len(mergers)), make(map[library.ID][]library.Decision, len(mergers))
	for i, m := range mergers {
		ids[i] = m.ID
		for _, v := range m.Phrases {
			if v.Chosen {
				chosen[m.ID] = append(chosen[m.ID], library.Decision{Phrase: v.Phrase, URI: v.URI, State: library.Accepted, Merged: true})
			}
		}
	}
	return d.perform(Step{Kind: StepAccept}, ids, func(doc *library.Document) {
		wanted := (&library.Entry{Lang: doc.Lang, Decisions: chosen[doc.ID]}).Decider(library.Offers{})
		doc.Decisions = slices.DeleteFunc(slices.Clone(doc.Decisions), func(d library.Decision) bool { return d.Merged && wanted.On(d) < 0 })
		decider := doc.Decider(doc.Offers)
		for _, decision := range chosen[doc.ID] {
			decider.Add(decision)
		}
		doc.Reviewed = doc.Reviewed || markReviewed && len(doc.Decisions) > 0
	}, nil)
}

// Unmerge takes back what merging gave, at any later time, but for the tags that
// the user has decided on since. If ids is nil, it does so in every document. One
// that is left with no decision returns to the inbox.
func (d *Desk) Unmerge(ids []library.ID) (Step, error) {
	var merged []library.ID
	err := d.eachAmong(ids, func(e *library.Entry) {
		if slices.ContainsFunc(e.Decisions, isMerged) {
			merged = append(merged, e.ID)
		}
	})
	if err != nil {
		return Step{}, err
	}
	return d.perform(Step{Kind: StepEdit}, merged, func(doc *library.Document) {
		doc.Decisions = slices.DeleteFunc(slices.Clone(doc.Decisions), isMerged)
		doc.Reviewed = doc.Reviewed && len(doc.Decisions) > 0
	}, nil)
}
