package method_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catchword/core/method"
	"catchword/core/pipeline"
	"catchword/core/read"
)

const threeSights = "We saw the %s. We saw the %s. We saw the %s again."

// lastSights teaches what no bundled model believes: that the last noun is the keyphrase.
func lastSights() (examples []method.Example) {
	nouns := strings.Fields("river garden engine forest market bridge window castle harbour valley school museum")
	random := rand.New(rand.NewPCG(1, 0))
	for range 60 {
		order := random.Perm(len(nouns))
		text := fmt.Sprintf(threeSights, nouns[order[0]], nouns[order[1]], nouns[order[2]])
		examples = append(examples, method.ExampleOf(&read.Record{Lang: "en", Text: text, Keyphrases: []string{nouns[order[2]]}}))
	}
	return examples
}

func fileWith(t *testing.T, name string, contents []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, contents, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSupervisedMethodsAndComposedPipelinesRetrain(t *testing.T) {
	composed := fileWith(t, "mine.toml", []byte("features = ['depth', 'tfidf']\nscorer = 'logistic'"))
	record := read.Record{Lang: "en", Text: fmt.Sprintf(threeSights, "castle", "river", "tower")}
	if _, err := method.NewExtractor().Extract(t.Context(), record.Document(), method.Request{Method: composed}); !errors.Is(err, pipeline.ErrUntrained) {
		t.Errorf("before training: %v", err)
	}
	for _, name := range []string{"distiller", "anaphora", "kea", "maui", "ceke", "crf", composed} {
		model, err := method.Learn(t.Context(), name, lastSights(), nil)
		if err != nil {
			t.Fatal(name, err)
		}
		contents, err := method.ModelFile(name, model)
		if err != nil {
			t.Fatal(name, err)
		}
		if got := extract(t, record, method.Request{Method: fileWith(t, "mine.model", contents)}); got.phrases()[0] != "tower" || got.Keyphrases[1].Selected {
			t.Errorf("%s lists %+v", name, got.Keyphrases)
		}
		absent := []method.Example{method.ExampleOf(&read.Record{Text: record.Text, Keyphrases: []string{"outing"}})}
		if _, err := method.Learn(t.Context(), name, absent, nil); !errors.Is(err, method.ErrTooLittle) {
			t.Errorf("%s, with no keyphrase in the text: %v", name, err)
		}
	}
}

func TestAComposedSumRunsAtOnce(t *testing.T) {
	path := fileWith(t, "late.toml", []byte("\ufeff[weights]\r\nheight = 1\r\n"))
	if got := extract(t, read.Record{Text: fmt.Sprintf(threeSights, "castle", "river", "tower")}, method.Request{Method: path}).phrases(); got[0] != "tower" {
		t.Errorf("got %q", got)
	}
}

func TestAnaphoraIsEnglishOnly(t *testing.T) {
	doc := (&read.Record{Lang: "fr", Text: "Nous enseignons la théorie des jeux."}).Document()
	if _, err := method.NewExtractor().Extract(t.Context(), doc, method.Request{Method: "anaphora"}); err == nil || !strings.Contains(err.Error(), "English only") {
		t.Errorf("got %v", err)
	}
}

func TestCeKEReadsCitationContexts(t *testing.T) {
	record := read.Record{Lang: "en", Text: "We study the query planner. We also study the buffer manager."}
	score := func() float64 {
		l := extract(t, record, method.Request{Method: "ceke"})
		for _, keyphrase := range l.Keyphrases {
			if keyphrase.Phrase == "buffer manager" {
				return keyphrase.Score
			}
		}
		return 0
	}
	alone := score()
	record.Cited = []string{"Smith describes a buffer manager [3].", "A buffer manager is needed [3]."}
	if cited := score(); cited <= alone {
		t.Errorf("the phrase scores %v alone and %v when cited", alone, cited)
	}
}
