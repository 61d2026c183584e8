package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catchword/core/classify"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/read"
)

func documentOf(t testing.TB, code string, record read.Record) *Document {
	t.Helper()
	a, err := phrase.NewAnalyzer(lang.Bundled()).Analyse(t.Context(), record.Document(), code)
	if err != nil {
		t.Fatal(err)
	}
	return &Document{Analysis: a, Grammar: new(Grammar), Statistics: new(feature.Statistics)}
}

// valuesOf returns one feature of each candidate, by the candidate as it is shown.
func valuesOf(d *Document, s Settings, name string) map[string]float32 {
	s.Features = []string{name}
	sheet, values := newModel(s).newSheet(d), make(map[string]float32)
	for i, value := range sheet.describe().Values {
		values[d.Show(sheet.items[i].Candidate, false)] = value
	}
	return values
}

// The title and four sentences have 2, 7, 7, 4 and 5 tokens.
var bees = read.Record{
	Title: "Honey bees",
	Text:  "The honey bees live in hives . They fly over the old gardens . Honey is sweet . The bees are small .",
}

// garden has "honey bees" under "bees", and both under a concept that the text lacks.
type garden struct{}

func (garden) Concept(_, label string) (int, bool) {
	id := slices.Index([]string{"bees", "honey bees", "hives"}, label)
	return id, id >= 0
}

func (garden) Links(id int) []int { return [][]int{{1, 9}, {0, 9}, nil}[id] }

func TestFeaturesByHand(t *testing.T) {
	d := documentOf(t, "en", bees)
	d.Cited, d.Thesaurus = []string{"Smith studies a honey bee.", "See Smith."}, garden{}
	for _, c := range []struct {
		feature, phrase string
		want            float64
	}{
		{"frequency", "honey bees", 2},
		{"tf", "bees", 3.0 / 25},
		{"characters", "honey bees", 9},
		{"sentence-frequency", "honey", 3.0 / 5},
		{"first-occurrence", "hives", 7.0 / 25},
		{"spread", "bees", 20.0 / 25},
		{"height", "old gardens", 2.0 / 5},
		{"depth", "honey", 3.0 / 5},
		{"lifespan", "bees", 4.0 / 5},
		{"early-mean", "bees", 2.5 / 25},
		{"late-mean", "bees", 21.0 / 25},
		{"head-frequency", "bees", 2},
		{"in-title", "honey", 1},
		{"in-title", "hives", 0},
		{"word-frequency", "honey bees", 6},
		{"dice", "honey bees", 2 * 2 * math.Log2(3) / 6},
		{"dpm", "bees", 1 - 2.0/3},
		{"dpm", "honey bees", 1},
		{"sentence-length", "bees", (2 + 7 + 5) / 3.0},
		{"references", "honey bees", 1.0 / 5},
		{"references", "hives", 0},
		{"in-anaphora", "bees", 1.0 / 3},
		{"in-cited", "honey bees", 1},
		{"in-citing", "honey bees", 0},
		{"concept", "honey", 0},
		{"node-degree", "bees", 1},
		{"node-degree", "hives", 0},
		{"relatedness", "bees", 0.5},
		{"linkage", "bees", 2},
	} {
		if got, found := valuesOf(d, Settings{Candidates: Nominal}, c.feature)[c.phrase]; !found || math.Abs(float64(got)-c.want) > 1e-5 {
			t.Errorf("%s of %q is %v, want %v", c.feature, c.phrase, got, c.want)
		}
	}
	if got := valuesOf(d, Settings{Candidates: Nominal, SubstitutePronouns: true}, "frequency")["honey bees"]; got != 3 {
		t.Errorf("with its pronoun, the phrase occurs %v times", got)
	}
}

func TestSectionsArePlaces(t *testing.T) {
	d := documentOf(t, "en", read.Record{Title: "On hives", Text: "Abstract\n\nWe count the bees in a field.\n\n1. Introduction\n\nWe like the wasps in a field.\n\n" +
		"2. Conclusions\n\nWe fear the hornets in a field.\n\nReferences\n\n[1] A. Smith. The life of wasps. Nature, 2001.\n"})
	for name, want := range map[string]string{"in-abstract": "bees", "in-introduction": "wasps", "in-conclusion": "hornets", "in-references": "wasps"} {
		values := valuesOf(d, Settings{Candidates: NounPhrases}, name)
		if values[want] != 1 || values["bees"]+values["wasps"]+values["hornets"] != 1 {
			t.Errorf("%s: %v", name, values)
		}
	}
}

func TestEveryFeatureIsFiniteOnAnyText(t *testing.T) {
	words := strings.Fields("the of and it they which bees honey old SVM ( ) support vector machine is fly , . \n\n 2020 C++ Paris 's")
	random := rand.New(rand.NewPCG(1, 0))
	for round := range 200 {
		var text strings.Builder
		for range random.IntN(60) {
			text.WriteString(words[random.IntN(len(words))] + []string{" ", " ", " ", "\n\n"}[random.IntN(4)])
		}
		d := documentOf(t, "en", read.Record{Text: text.String()})
		rows := newModel(Settings{Candidates: Rules()[round%4], SubstitutePronouns: round%3 == 0, Features: featureNames()}).newSheet(d).describe()
		if at := slices.IndexFunc(rows.Values, func(v float32) bool { return math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) }); at >= 0 {
			t.Fatalf("%s is %v in %q", features[at%rows.Width].Name, rows.Values[at], &text)
		}
	}
}

func TestArabicIsCountedByLemmas(t *testing.T) {
	d := documentOf(t, "ar", read.Record{Text: "ذهب المدرس إلى المدرسة. وصل المدرسون إلى المدرسة."})
	d.Grammar.Lemmas = map[string]*lang.Lemmas{"ar": {Words: map[string]string{"مدرسة": "مدرسة", "مدرسون": "مدرس"}}}
	if got := valuesOf(d, Settings{Candidates: NGrams, Longest: 1, Lemmatise: true}, "frequency"); got["المدرسة"] != 2 || got["المدرسون"] != 2 {
		t.Errorf("the school and the teacher should each occur twice: %v", got)
	}
}

// lastNouns is a course in which the keyphrase is the last of three nouns.
func lastNouns(t *testing.T, documents int) Course {
	nouns := strings.Fields("river garden engine forest market bridge window castle harbour valley school museum")
	return func(_ context.Context, teach func(Lesson) error) error {
		random := rand.New(rand.NewPCG(1, 0))
		for range documents {
			order := random.Perm(len(nouns))
			d := documentOf(t, "en", read.Record{Text: fmt.Sprintf("We saw the %s. We saw the %s. We saw the %s.", nouns[order[0]], nouns[order[1]], nouns[order[2]])})
			if err := teach(Lesson{d, func(c *phrase.Candidate) bool { return d.Show(c, false) == nouns[order[2]] }}); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestTrainingLearnsRepeatsAndSurvivesEncoding(t *testing.T) {
	s := Settings{Candidates: Patterns, Features: []string{"keyphraseness", "height", "suffix-sequence"}, Scorer: classify.BaggedTrees}
	var encoded [2][]byte
	for i := range encoded {
		models, err := Train(t.Context(), lastNouns(t, 300), s)
		if err != nil {
			t.Fatal(err)
		}
		if encoded[i], err = Encode(models[0]); err != nil {
			t.Fatal(err)
		}
	}
	m, err := Open(s, encoded[0])
	if err != nil || !bytes.Equal(encoded[0], encoded[1]) {
		t.Fatalf("the models differ, or %v", err)
	}
	d := documentOf(t, "en", read.Record{Text: "We saw the castle. We saw the river. We saw the tower."})
	if scored := m.Score(d); d.Show(scored[0].Candidate, false) != "tower" || scored[0].Score < m.Calibration.Threshold || scored[1].Score > 0.1 {
		t.Errorf("got %+v", scored)
	}
	if got := fmt.Sprint(m.Patterns); got != "map[en:[NOUN]]" {
		t.Errorf("the patterns are %s", got)
	}
	s.Features = s.Features[:2]
	if _, err := Open(s, encoded[0]); !errors.Is(err, ErrUntrained) {
		t.Errorf("with other settings: %v", err)
	}
	if _, err := Open(s, encoded[0][:50]); err == nil {
		t.Error("a model that was cut short was opened")
	}
}

func TestATrainingDocumentIsLeftOutOfItsOwnCounts(t *testing.T) {
	p := pupil{Model: newModel(Settings{Candidates: NounPhrases, Features: []string{"keyphraseness"}})}
	s := p.newSheet(documentOf(t, "en", read.Record{Text: "We saw the castle."}))
	s.isKeyphrase = func(*phrase.Candidate) bool { return true }
	p.count(s)
	inTraining := s.describe().Values[0]
	if s.isKeyphrase = nil; inTraining != 0 || s.describe().Values[0] != 1 {
		t.Errorf("keyphraseness is %v in training and %v after", inTraining, s.describe().Values[0])
	}
}

func TestWeightsNeedNoTrainingAndPartsCanBeDropped(t *testing.T) {
	for settings, want := range map[string][]string{
		"candidates = 'nouns-and-adjectives'\n[weights]\nwords = 3\nfrequency = 1":                         {"honey bees", "old gardens", "honey", "bees", "hives"},
		"candidates = 'nouns-and-adjectives'\ndrop-subphrases = true\n[weights]\nwords = 3\nfrequency = 1": {"honey bees", "old gardens", "hives"},
	} {
		s, err := Parse(settings)
		if err != nil {
			t.Fatal(err)
		}
		m, err := Open(s, nil)
		if err != nil {
			t.Fatal(err)
		}
		d := documentOf(t, "en", bees)
		var got []string
		for _, scored := range m.Score(d) {
			got = append(got, d.Show(scored.Candidate, false))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBadSettingsAreExplained(t *testing.T) {
	for settings, want := range map[string]string{
		"":                                              "needs features",
		"%PDF-1.7":                                      "not a pipeline's settings",
		"longest = 'three'":                             "line 1",
		"feature = ['tf']":                              `no setting "feature"; did you mean features?`,
		"features = ['tf']":                             "needs a scorer, one of naive-bayes",
		"features = ['tf']\nscorer = 'svm'":             `no scorer "svm"; choose from naive-bayes`,
		"features = ['TF_IDF']\nscorer = 'mlp'":         "did you mean tfidf or",
		"features = ['tf','tf']\nscorer = 'mlp'":        "listed twice",
		"candidates = 'nouns'":                          "did you mean noun-phrases or nouns-and-adjectives?",
		"scorer = 'mlp'\n[weights]\ntf = 1":             "learns its own weights",
		"[weights]\ntf = nan":                           `"tf" needs a finite number`,
		"[weights]\ntf = 1\nlongest = 3":                "must stand above [weights]",
		"features = ['tf']\n[weights]\ntf = 1\ndpm = 1": `"dpm" has a weight but`,
	} {
		if _, err := Parse(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", settings, err, want)
		}
	}
}

func BenchmarkEveryFeature(b *testing.B) {
	words := strings.Fields("the of and it they which is has old new large , . .")
	for name, size := range map[string]int{"paper": 10_000, "book": 100_000} {
		random := rand.New(rand.NewPCG(1, 0))
		var text strings.Builder
		for i := range size {
			if i%2 == 0 {
				text.WriteString(words[random.IntN(len(words))] + " ")
			}
			fmt.Fprintf(&text, "%c%cation ", 'a'+random.IntN(26), 'a'+random.IntN(26))
		}
		d, m := documentOf(b, "en", read.Record{Text: text.String()}), newModel(Settings{Candidates: NGrams, Features: featureNames()})
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m.newSheet(&Document{Analysis: d.Analysis, Grammar: d.Grammar, Statistics: d.Statistics}).describe()
			}
		})
	}
}
