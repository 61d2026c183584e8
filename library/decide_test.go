package library

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Unrelated decisions make the list long enough to be hashed, and must change nothing else.
func TestALongRunOfDecisionsEndsAsSingleOnesDo(t *testing.T) {
	var unrelated []Decision
	for i := range fewTags {
		unrelated = append(unrelated, Decision{Phrase: fmt.Sprint("filler ", i), State: Added})
	}
	offers := Offers{Printed: []string{"Bees"}, Suggestions: []Suggestion{{Phrase: "solar panel", Score: 1}, {Phrase: "WHO", URI: "u:1", Score: 1}}}
	decision := rapid.Custom(func(t *rapid.T) Decision {
		return Decision{
			Phrase: rapid.SampledFrom([]string{"bee", "BEES", "Bees", "solar panels", "Solar Panel", "WHO", "who", "ΟΔΟΣ", "οδος", "+", "-"}).Draw(t, "phrase"),
			URI:    rapid.SampledFrom([]string{"", "", "u:1", "u:2"}).Draw(t, "uri"),
			State:  rapid.SampledFrom([]State{Accepted, Accepted, Rejected, Suggested}).Draw(t, "state"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		order := []string{"solar panels", "bees"}
		short, long := Entry{Lang: "en", Order: order}, Entry{Lang: "en", Order: order, Decisions: unrelated}
		run := long.Decider(offers)
		for _, d := range rapid.SliceOfN(decision, 10, 60).Draw(t, "decisions") {
			short.Decide(offers, d)
			run.Decide(d)
		}
		got := slices.DeleteFunc(long.Tags(offers), func(tag Tag) bool { return strings.HasPrefix(tag.Phrase, "filler") })
		if want := short.Tags(offers); !reflect.DeepEqual(got, want) || len(long.Decisions) != len(short.Decisions)+fewTags {
			t.Fatalf("got %+v\nwant %+v", got, want)
		}
	})
}
