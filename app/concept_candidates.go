package app

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"catchword/core/vocab"
	"catchword/library"
)

// TermCandidate is a free phrase that recurs, and that no vocabulary in use has.
type TermCandidate struct {
	Phrase string
	// Documents counts those that have it as a tag or among their best suggestions, and Kept the former alone.
	Documents, Kept int
	code            string
}

// TermCandidates lists phrases that the thesaurus might want, first those that the user gives most. Variants count as one.
func (d *Desk) TermCandidates(ctx context.Context, limit int) ([]TermCandidate, error) {
	defer collector.working()()
	terms, err := d.Terms()
	if err != nil {
		return nil, err
	}
	counts := candidateCounts{map[[2]string]*TermCandidate{}, map[string]*TermCandidate{}}
	if err := cmp.Or(d.eachEntry(counts.add), ctx.Err()); err != nil {
		return nil, err
	}
	ranked := slices.SortedFunc(maps.Values(counts.byVariant), func(a, b *TermCandidate) int {
		return cmp.Or(b.Documents+2*b.Kept-a.Documents-2*a.Kept, cmp.Compare(a.Phrase, b.Phrase))
	})
	l, list := newLens(d.Library.Policy(), nil, nil), []TermCandidate(nil)
	for _, c := range ranked {
		if len(list) >= limit {
			break
		}
		_, allowed := l.allow(c.code, c.Phrase)
		if e, _ := terms.byLabel(vocab.Subdivisions(c.Phrase)[0], c.code); e == nil && c.Documents > 1 && allowed {
			list = append(list, *c)
		}
	}
	return list, nil
}

type candidateCounts struct {
	bySpelling map[[2]string]*TermCandidate
	byVariant  map[string]*TermCandidate
}

func (counts candidateCounts) add(e *library.Entry) {
	var met []*TermCandidate
	for _, decision := range e.Decisions {
		c := counts.of(e.Lang, decision.Phrase)
		if met = append(met, c); decision.State.Kept() && decision.URI == "" {
			c.Phrase, c.Documents, c.Kept = decision.Phrase, c.Documents+1, c.Kept+1
		}
	}
	for _, phrase := range e.Preview {
		if c := counts.of(e.Lang, phrase); !slices.Contains(met, c) {
			c.Documents, met = c.Documents+1, append(met, c)
		}
	}
}

func (counts candidateCounts) of(code, phrase string) *TermCandidate {
	c := counts.bySpelling[[2]string{code, phrase}]
	if c == nil {
		variant := library.VariantKey(code, phrase)
		c = cmp.Or(counts.byVariant[variant], &TermCandidate{Phrase: phrase, code: code})
		counts.bySpelling[[2]string{code, phrase}], counts.byVariant[variant] = c, c
	}
	return c
}
