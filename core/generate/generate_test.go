package generate

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/nn/learn"
	"catchword/core/phrase"
	"catchword/core/read"
)

var (
	architectures = map[string]Architecture{"copying": {}, "correlated": {Correlated: true}, "guided": {Guided: true}}
	things        = strings.Fields("river garden engine forest market bridge")
	analyzer      = phrase.NewAnalyzer(lang.Bundled())
)

func analyse(t *testing.T, text, code string) *phrase.Analysis {
	t.Helper()
	a, err := analyzer.Analyse(t.Context(), (&read.Record{Text: text}).Document(), code)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// outing is a text whose keyphrases are the thing that was painted, which has to be
// copied, and a word for its weather, which it lacks.
func outing(t *testing.T, thing string, wet bool) (*phrase.Analysis, []string) {
	weather, subject := "sunshine", "picnics"
	if wet {
		weather, subject = "rain", "umbrellas"
	}
	return analyse(t, fmt.Sprintf("We painted the old %s in the %s. The %[2]s went on.", thing, weather), "en"), []string{"old " + thing, subject}
}

func untrained(t *testing.T, architecture Architecture) (*Network, []Lesson) {
	var census Census
	for _, wet := range []bool{false, true} {
		a, keyphrases := outing(t, "barn", wet)
		census.Add(a, keyphrases[1:])
	}
	network := architecture.New(census.Lexicon(16), 1)
	var lessons []Lesson
	for i := range 2 * len(things) {
		a, keyphrases := outing(t, things[i/2], i%2 == 0)
		lessons = append(lessons, network.Tutor().Lesson(a, keyphrases, []string{"ships", "old clocks"}[:i%3]))
	}
	return network, lessons
}

func written(t *testing.T, w *Writer, a *phrase.Analysis) (texts []string) {
	t.Helper()
	w.Read(a, []string{"ships"})
	phrases, err := w.Write(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range phrases {
		texts = append(texts, w.Spell(p))
	}
	return texts
}

func TestANetworkLearnsToCopyAndToInvent(t *testing.T) {
	for name, architecture := range architectures {
		t.Run(name, func(t *testing.T) {
			network, lessons := untrained(t, architecture)
			if err := network.Train(t.Context(), learn.Course{Epochs: 25, Batch: 4, Rate: 2e-3}, lessons, nil); err != nil {
				t.Fatal(err)
			}
			opened, err := architecture.Open(network.Marshal())
			if err != nil {
				t.Fatal(err)
			}
			opened.Finish()
			w := opened.Writer()
			for _, wet := range []bool{false, true} {
				a, want := outing(t, "tower", wet)
				if got := written(t, w, a); !slices.Contains(got[:2], want[0]) || !slices.Contains(got[:2], want[1]) {
					t.Errorf("it wrote %q, want %q first", got[:4], want)
				}
			}
			if architecture.Guided {
				checkGuidance(t, w)
			}
			if got := written(t, w, analyse(t, "Abbiamo dipinto la torre. Pioveva.", "it")); slices.Contains(got, "umbrellas") || slices.Contains(got, "picnics") {
				t.Errorf("for an Italian text it wrote %q", got)
			}
		})
	}
}

func checkGuidance(t *testing.T, w *Writer) {
	if got := w.Extract(); len(got) != 1 || w.Spell(got[0]) != "old tower" {
		t.Errorf("the extractor marked %d phrases, want only the old tower", len(got))
	}
	if chances := w.Judge([]Phrase{w.Phrase("old tower", 1), w.Phrase("ships", 1)}); chances[0] < 0.5 || chances[1] > 0.5 {
		t.Errorf("the scorer gave a keyphrase and a wrong hint %v", chances)
	}
}

// Training takes a batch and all of a phrase's steps at once, and the search takes one step of one text.
func TestTheSearchAgreesWithTheLoss(t *testing.T) {
	for name, architecture := range architectures {
		network, lessons := untrained(t, architecture)
		if err := network.Train(t.Context(), learn.Course{Epochs: 3, Batch: 4, Rate: 3e-3}, lessons, nil); err != nil {
			t.Fatal(err)
		}
		var g nn.Graph
		batch, steps, sum := lessons[:3], 0, 0.0
		loss := float64(network.writingLoss(&g, network.readLessons(&g, batch), batch).Data[0])
		for _, l := range batch {
			s := search{network.Writer(), analyzer.Vocabulary("en"), network.read(&g, []*passage{l.passage})}
			for i, words := range l.keyphrases {
				found := s.run(l.keyphrases[:i], wideBeam)
				at := slices.IndexFunc(found, func(p Phrase) bool { return p.Key == keyOf(words) })
				if at < 0 {
					t.Fatalf("%s: the search missed keyphrase %d", name, i)
				}
				steps, sum = steps+len(words)+1, sum-math.Log(float64(found[at].Score))
			}
		}
		if got := sum / float64(steps); math.Abs(got-loss) > 0.01 {
			t.Errorf("%s: the search's chances come to a loss of %.3f, and training's to %.3f", name, got, loss)
		}
	}
}

func TestAnExtendedNetworkStartsWhereTheSimplerOneEnded(t *testing.T) {
	simpler, _ := untrained(t, Architecture{})
	a, _ := outing(t, "tower", true)
	want, got := written(t, simpler.Writer(), a), written(t, Architecture{Correlated: true}.Extend(simpler, 2).Writer(), a)
	if !slices.Equal(got[:2], want[:2]) {
		t.Errorf("it wrote %q, want %q", got[:2], want[:2])
	}
}

func TestADamagedFileIsRefused(t *testing.T) {
	network, _ := untrained(t, Architecture{})
	file := network.Marshal()
	if _, err := (Architecture{Guided: true}).Open(file); err == nil {
		t.Error("another architecture's file opened")
	}
	for _, length := range []int{0, 40, 200, len(file) / 2, len(file) - 1} {
		if _, err := network.Open(bytes.Clone(file[:length])); err == nil {
			t.Errorf("its first %d bytes opened", length)
		}
	}
}
