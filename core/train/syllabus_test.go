package train

import (
	"strings"
	"testing"
)

func TestSecondRoundReadsWhatTheFirstLeft(t *testing.T) {
	b := &builder{Data: toyData(t), Without: strings.Fields("fr pt es de ru ar")}
	if err := b.loadDocuments(); err != nil {
		t.Fatal(err)
	}
	times, stories := make(map[string]int), 0
	for round := range rounds {
		lessons, err := b.syllabus(round)
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range lessons {
			switch l.corpus.name {
			case "acm":
				times[l.record.ID]++
			case news.name:
				if stories++; len(l.record.Keyphrases) > 0 {
					t.Errorf("a story keeps the single words %q", l.record.Keyphrases)
				}
			}
		}
	}
	if len(times) != 12 || stories == 0 {
		t.Errorf("%d of 12 abstracts and %d stories were read", len(times), stories)
	}
	for id, n := range times {
		if n != 1 {
			t.Errorf("%s was read %d times", id, n)
		}
	}
}
