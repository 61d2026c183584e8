package precedent

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/read"
)

var analyzer = phrase.NewAnalyzer(lang.Bundled())

func analyse(t *testing.T, text, code string) *phrase.Analysis {
	t.Helper()
	a, err := analyzer.Analyse(t.Context(), (&read.Record{Text: text}).Document(), code)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

type subject struct{ words, given, shown string }

var subjects = []subject{
	{"hive queen drone nectar pollen swarm comb wax", "Animal Husbandry", "animal husbandry"},
	{"lava magma crater ash basalt vent plume tremor", "GIS in New York", "GIS in New York"},
	{"sonnet stanza rhyme metre verse ballad ode elegy", "POETRY", "poetry"},
}

func (s subject) text(random *rand.Rand) string {
	words := strings.Fields(s.words)
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return "We saw the " + strings.Join(words[:5], " and the ") + "."
}

func encode(t *testing.T, b *Builder) ([]byte, *Finder) {
	t.Helper()
	file, err := b.Encode()
	if err != nil {
		t.Fatal(err)
	}
	shelves, err := Open(string(file))
	if err != nil {
		t.Fatal(err)
	}
	return file, &Finder{Shelves: shelves}
}

func TestSimilarDocumentsVote(t *testing.T) {
	for seed := range uint64(20) {
		var b Builder
		random := rand.New(rand.NewPCG(seed, 0))
		for i := range 45 + random.IntN(40) {
			s := subjects[i%len(subjects)]
			b.Add(analyse(t, s.text(random), "en"), []string{s.given, "once" + strings.Repeat("x", i)})
		}
		file, finder := encode(t, &b)
		if again, _ := encode(t, &b); !bytes.Equal(file, again) {
			t.Fatal("the same documents gave another file")
		}
		for _, s := range subjects {
			poll := finder.Poll(analyse(t, s.text(random)+" It was new.", "en"), 5)
			if len(poll.Votes) != 1 || poll.Votes[0].Phrase != s.shown || poll.Votes[0].Voters != 5 || poll.Votes[0].Weight != poll.Weight {
				t.Fatalf("seed %d: got %+v, want five votes for %q alone", seed, poll, s.shown)
			}
			if slices.ContainsFunc(strings.Fields(s.words), func(word string) bool { return len(word) > 4 && bytes.Contains(file, []byte(word)) }) {
				t.Fatal("the file holds a text's word")
			}
		}
	}
}

func TestWhatHasNoPrecedent(t *testing.T) {
	var b Builder
	random := rand.New(rand.NewPCG(1, 0))
	texts := make([]string, 40)
	for i := range texts {
		texts[i] = subjects[i%2].text(random)
		b.Add(analyse(t, texts[i], "en"), []string{subjects[i%2].given})
	}
	_, finder := encode(t, &b)
	for code, text := range map[string]string{"en": subjects[2].text(random), "fr": texts[0], "de": ""} {
		if poll := finder.Poll(analyse(t, text, code), 10); len(poll.Votes) > 0 || poll.KnownWords > 0.3 {
			t.Errorf("%q in %s got %+v", text, code, poll)
		}
	}
	voters := func(text string) int { return finder.Poll(analyse(t, text, "en"), len(texts)).Votes[0].Voters }
	if own, other := voters(texts[0]), voters(texts[0]+" "+texts[0]); own != other-1 {
		t.Errorf("a shelved document has %d voters and one like it %d, so it voted for itself", own, other)
	}
}
