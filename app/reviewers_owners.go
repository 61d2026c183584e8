package app

import (
	"cmp"
	"context"
	"encoding/hex"

	"catchword/library"
	"catchword/library/catalogue"
)

// ownersOf finds each line's document, or 0: by the same bytes or the same record,
// and then as records find their files.
func (d *Desk) ownersOf(ctx context.Context, lines []sharedReview) ([]library.ID, error) {
	entries, err := d.where(func(*library.Entry) bool { return true })
	if err != nil {
		return nil, err
	}
	// Two corpora may both number their records from 1, so an id alone is not enough.
	keys := func(digest, record, title string) []string {
		all := []string{digest + " " + record}
		if record != "" && title != "" {
			all = append(all, record+"\n"+catalogue.TitleKey(title))
		}
		return append(all, digest)
	}
	known := make(map[string][]library.ID, 2*len(entries))
	for _, e := range entries {
		all := keys(hex.EncodeToString(e.Source.Digest[:]), e.RecordSource().Record, e.Title)
		if e.Source.Record != "" { // Equal titles and abstracts do not make two records one.
			all = all[:len(all)-1]
		}
		for _, key := range all {
			known[key] = append(known[key], e.ID)
		}
	}
	owners, left := make([]library.ID, len(lines)), map[string][]int{}
	for i, line := range lines {
		for _, key := range keys(line.SHA256, line.Record, line.Title) {
			if owners[i] == 0 && len(known[key]) == 1 {
				owners[i] = known[key][0]
			}
		}
		if owners[i] == 0 {
			left[line.Reviewer] = append(left[line.Reviewer], i)
		}
	}
	if len(left) == 0 {
		return owners, nil
	}
	return owners, d.guessOwners(ctx, entries, lines, left, owners)
}

// guessOwners takes each reviewer apart, since one document has a line from each.
func (d *Desk) guessOwners(ctx context.Context, entries []*library.Entry, lines []sharedReview, left map[string][]int, owners []library.ID) error {
	documents := make([]catalogue.Clues, len(entries))
	for i, e := range entries {
		doi, err := d.doiOf(e)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		documents[i] = catalogue.Clues{DOI: doi, Title: e.Title, Year: e.Year}
	}
	for reviewer, places := range left {
		taken := map[library.ID]bool{}
		for i, line := range lines {
			taken[owners[i]] = taken[owners[i]] || line.Reviewer == reviewer
		}
		wanted := make([]catalogue.Clues, len(places))
		for i, at := range places {
			wanted[i] = catalogue.Clues{DOI: lines[at].DOI, Title: lines[at].Title, Year: lines[at].Year}
		}
		for i, m := range catalogue.Join(wanted, documents) {
			if !m.Sure {
				continue
			}
			e := entries[m.Candidates[0].File]
			otherRecord := lines[places[i]].Record != "" && e.RecordSource().Record != "" && m.Candidates[0].Evidence < catalogue.ByDOI
			if !taken[e.ID] && !otherRecord {
				owners[places[i]] = e.ID
			}
		}
	}
	return nil
}
