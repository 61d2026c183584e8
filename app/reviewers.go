package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"catchword/core/consensus"
	"catchword/library"
)

// You stands for the library's own user among the reviewers.
const You = ""

// Reviewer sums up one person's decisions on the documents that others have decided on too.
type Reviewer struct {
	Name                      string
	Documents, Kept, Rejected int
	// Agreement is the mean of their consistency with each other reviewer of each document, if Shared is above 0.
	Agreement float64
	Shared    int
}

// Pairing is how far two reviewers agree.
type Pairing struct {
	A, B string
	// Agreement is their mean consistency, from 0 to 1, on the Shared documents that both decided on.
	Agreement float64
	Shared    int
}

// Panel is all who have reviewed, in order of name.
type Panel struct {
	Reviewers []Reviewer
	Pairings  []Pairing
}

// poll is the votes on one document. Variants of a phrase, and labels of a concept, have one key.
type poll struct {
	voters  []string
	ballots []consensus.Ballot
	// wordings has all the decisions that kept each key.
	wordings map[string][]library.Decision
}

func pollOf(e *library.Entry) poll {
	reviews := e.Reviews
	// Someone who imports their own decisions has only one vote.
	if own := ownDecisions(e); len(own) > 0 && !slices.ContainsFunc(reviews, func(r library.Review) bool { return slices.Equal(r.Decisions, own) }) {
		reviews = append([]library.Review{{Reviewer: You, Decisions: own}}, reviews...)
	}
	p := poll{wordings: map[string][]library.Decision{}}
	keyOfURI, uriOfKey := map[string]string{}, map[string]string{}
	keyOf := func(d library.Decision) string {
		if key, known := keyOfURI[d.URI]; known {
			return key
		}
		key := cmp.Or(library.VariantKey(e.Lang, d.Phrase), d.Phrase)
		if d.URI != "" {
			if uriOfKey[key] != "" { // Two concepts share the label.
				key += "\x00" + strings.ReplaceAll(d.URI, " ", "")
			}
			keyOfURI[d.URI], uriOfKey[key] = key, d.URI
		}
		return key
	}
	for _, review := range reviews {
		var ballot consensus.Ballot
		voted := make(map[string]bool, len(review.Decisions))
		for _, d := range review.Decisions {
			key := keyOf(d)
			switch {
			case voted[key]:
			case d.State.Kept():
				ballot.Kept, p.wordings[key] = append(ballot.Kept, key), append(p.wordings[key], d)
			default:
				ballot.Rejected = append(ballot.Rejected, key)
			}
			voted[key] = true
		}
		p.voters, p.ballots = append(p.voters, review.Reviewer), append(p.ballots, ballot)
	}
	return p
}

// pairs passes the consistency of every two voters.
func (p poll) pairs(visit func(a, b string, consistency float64)) {
	for i, a := range p.voters {
		for j, b := range p.voters[:i] {
			visit(min(a, b), max(a, b), consensus.Consistency(p.ballots[i], p.ballots[j]))
		}
	}
}

func hasReviews(e *library.Entry) bool { return len(e.Reviews) > 0 }

// Panel lists the reviewers whose decisions were imported, and how they agree with each other and with You.
func (d *Desk) Panel(ctx context.Context) (panel Panel, err error) {
	defer collector.working()()
	entries, err := d.where(hasReviews)
	reviewers, pairings := map[string]Reviewer{}, map[[2]string]Pairing{}
	for _, e := range entries {
		if ctx.Err() != nil {
			return panel, ctx.Err()
		}
		p := pollOf(e)
		for i, name := range p.voters {
			r := reviewers[name]
			reviewers[name] = Reviewer{Name: name, Documents: r.Documents + 1, Kept: r.Kept + len(p.ballots[i].Kept), Rejected: r.Rejected + len(p.ballots[i].Rejected)}
		}
		p.pairs(func(a, b string, consistency float64) {
			sum := pairings[[2]string{a, b}]
			pairings[[2]string{a, b}] = Pairing{a, b, sum.Agreement + consistency, sum.Shared + 1}
		})
	}
	for _, sum := range slices.SortedFunc(maps.Values(pairings), func(x, y Pairing) int { return cmp.Or(cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B)) }) {
		for _, name := range []string{sum.A, sum.B} {
			r := reviewers[name]
			r.Agreement, r.Shared = r.Agreement+sum.Agreement, r.Shared+sum.Shared
			reviewers[name] = r
		}
		sum.Agreement /= float64(sum.Shared)
		panel.Pairings = append(panel.Pairings, sum)
	}
	for _, name := range slices.Sorted(maps.Keys(reviewers)) {
		r := reviewers[name]
		r.Agreement /= float64(max(r.Shared, 1))
		panel.Reviewers = append(panel.Reviewers, r)
	}
	return panel, err
}

// RemoveReviewer forgets a person's decisions, and counts their documents. Tags
// that were merged stay until the next merge.
func (d *Desk) RemoveReviewer(ctx context.Context, name string) (int, error) {
	name = library.Tidy(name)
	ids, err := d.idsWhere(func(e *library.Entry) bool { return len(withoutReviewer(e.Reviews, name)) < len(e.Reviews) })
	if err != nil {
		return 0, err
	} else if len(ids) == 0 {
		return 0, fmt.Errorf("there is no reviewer %q", name)
	}
	return len(ids), d.reviseAll(ctx, ids, func(doc *library.Document) bool {
		doc.Reviews = withoutReviewer(doc.Reviews, name)
		return true
	})
}
