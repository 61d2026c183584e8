package phrase_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/read"
)

func body(text string) *read.Document {
	return &read.Document{Text: text, Sections: []read.Section{{Kind: read.Body, End: len(text)}}}
}

func candidates(t *testing.T, doc *read.Document, code string) map[string]phrase.Candidate {
	t.Helper()
	a, err := phrase.NewAnalyzer(lang.Bundled()).Analyse(t.Context(), doc, code)
	if err != nil {
		t.Fatal(err)
	}
	shown := make(map[string]phrase.Candidate)
	for _, c := range a.Candidates {
		shown[a.Show(&c, false)] = c
	}
	return shown
}

func TestWhatIsACandidate(t *testing.T) {
	for _, c := range []struct {
		code, text string
		are, not   []string
	}{
		{"en", "They measure the quality of service in mobile networks.", []string{"quality of service", "mobile networks", "networks"}, []string{"quality of", "the quality", "quality of service in mobile networks"}},
		{"en", "Patients with type 2 diabetes lack vitamin D and meet ISO 9001.", []string{"type 2 diabetes", "vitamin D", "ISO 9001"}, []string{"type 2", "D"}},
		{"en", "See Figure 1 for bees. In Figure 2 they swarm, and in Figure 3 they rest.", []string{"bees"}, []string{"Figure"}},
		{"en", "We scanned behaviour¹² and TensorFlow™ models.", []string{"behaviour", "TensorFlow"}, []string{"TM"}},
		{"fr", "Le système de gestion de données garde plusieurs copies de ces fichiers.", []string{"système de gestion de données"}, []string{"copies de ces fichiers"}},
		{"de", "Es gibt Beratungs- und Bildungsangebote.", []string{"Bildungsangebote"}, []string{"Beratungs"}},
		{"ru", "Он жил в Греции и писал о Греции. Сейчас Греция растёт.", []string{"Греция"}, []string{"Греции"}},
	} {
		found := candidates(t, body(c.text), c.code)
		for _, text := range slices.Concat(c.are, c.not) {
			if _, is := found[text]; is != slices.Contains(c.are, text) {
				t.Errorf("in %q, %q being a candidate is %v", c.text, text, is)
			}
		}
	}
}

func TestExtendedIsTheCountOfTheCommonestLongerPhrase(t *testing.T) {
	found := candidates(t, body("We use a neural network. The neural network is small. A social network is not."), "en")
	if c := found["network"]; len(c.Occurrences) != 3 || c.Extended != 2 {
		t.Errorf("network occurs %d times and is extended %d times, want 3 and 2", len(c.Occurrences), c.Extended)
	}
}

func TestOnlyContentSuppliesPhrases(t *testing.T) {
	const english = "This paragraph is about the history of the honey trade, and of the many people who have kept bees in the " +
		"hills for it, with notes on their hives, tools, markets, songs, customs, recipes, fairs and taxes.\n"
	italian := strings.Repeat("Le api producono il miele e vivono in un alveare vicino ai campi di girasoli.\n", 8)
	text := "Introduzione\n" + english + italian + "Rossi, La cera."
	end := strings.Index(text, "Rossi")
	found := candidates(t, &read.Document{Text: text, Sections: []read.Section{
		{Kind: read.Body, Heading: "Introduzione", End: end}, {Kind: read.References, Start: end, End: len(text)},
	}}, "it")
	for text, want := range map[string]bool{"miele": true, "introduzione": false, "honey": false, "cera": false} {
		if _, is := found[text]; is != want {
			t.Errorf("%q being a candidate is %v", text, is)
		}
	}
}

func TestLocate(t *testing.T) {
	doc := body("Solar panels age.\nA solar-panel cracks; the sun is solar.\tPanels of judges.")
	var got [][]string
	for _, spans := range phrase.Locate(doc, "en", []string{"solar panel", "judge", "moon", ""}) {
		var texts []string
		for _, span := range spans {
			texts = append(texts, doc.Text[span.Start:span.End])
		}
		got = append(got, texts)
	}
	want := [][]string{{"Solar panels", "solar-panel"}, {"judges"}, nil, nil}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCandidatesOfAnyTextLieWithinItsLines(t *testing.T) {
	bits := strings.Split("network|Neural|NN|(|)|of|the|and|et|al.|2019|3|,|.|-|'s|l'|\n|\t|Figure|المكتبة|و|学习|é|[|:|A", "|")
	random := rand.New(rand.NewPCG(1, 1))
	analyzer := phrase.NewAnalyzer(lang.Bundled())
	for i := range 20_000 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(bits[random.IntN(len(bits))] + " "[:min(random.IntN(4), 1)])
		}
		doc := body(text.String())
		a, err := analyzer.Analyse(t.Context(), doc, []string{"en", "fr", "ar", "zh", "de", "xx"}[i%6])
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range a.Candidates {
			if shown := a.Show(&c, i%2 == 0); shown == "" || !utf8.ValidString(shown) || len(c.Occurrences) == 0 {
				t.Fatalf("%q has the candidate %q with %d occurrences", doc.Text, shown, len(c.Occurrences))
			}
			for _, span := range a.Spans(&c) {
				if strings.ContainsAny(doc.Text[span.Start:span.End], "\n\t()") {
					t.Fatalf("%q has the span %q", doc.Text, doc.Text[span.Start:span.End])
				}
			}
		}
	}
}
