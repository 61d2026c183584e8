package consensus

import (
	"slices"
	"testing"
)

func chosen(tallies []Tally) (phrases []string) {
	for _, t := range tallies {
		if t.Chosen {
			phrases = append(phrases, t.Phrase)
		}
	}
	return phrases
}

func TestTheTwoRankings(t *testing.T) {
	const long, short = "computer science teacher", "science teacher"
	ballots := []Ballot{
		{Kept: []string{long, "foo", "disputed"}},
		{Kept: []string{long, short, "disputed"}},
		{Kept: []string{long, "bar"}, Rejected: []string{"disputed"}},
		{Rejected: []string{"disputed", "unloved"}},
	}
	for name, c := range map[string][2][]string{
		"frequency":        {chosen(ByFrequency(ballots, 2)), {long}},
		"a lone reviewer":  {chosen(ByFrequency(ballots[2:3], 2)), {"bar", long}},
		"language model":   {chosen(ByLanguageModel(ballots, 2)), {short, long}},
		"ties at the last": {chosen(ByLanguageModel(ballots, 3)), {short, long, "bar", "foo"}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: got %q, want %q", name, c[0], c[1])
		}
	}
	if got := Consistency(ballots[0], ballots[2]); got != 0.4 {
		t.Errorf("consistency is %v", got)
	}
}
