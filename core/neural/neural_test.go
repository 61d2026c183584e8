package neural

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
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
	animals = strings.Fields("horse rabbit tiger camel otter badger")
	things  = strings.Fields("bridge engine window castle harbour museum")

	smallText  = Chain(Convolution(8, 4, 2), Pool, Convolution(8, 2, 1), Peaks)
	smallEnds  = Chain(BiLSTM(8), Ends)
	smallKinds = map[string]Architecture{
		"reader":   Reader(WithSummary(smallEnds), BiLSTM(16), Dense(8), ReLU),
		"field":    Field(BiLSTM(16)),
		"context":  InContext(Field(BiLSTM(16))),
		"selector": Selector(smallEnds, smallEnds, Dense(8), Tanh),
		"comparer": Comparer(smallText, Chain(Convolution(8, 2, 1), Peaks)),
	}
	shortCourse = learn.Course{Seed: 1, Epochs: 8, Batch: 4, Rate: 0.01, Patience: 8}
)

func analyse(t testing.TB, analyzer *phrase.Analyzer, text string) *phrase.Analysis {
	t.Helper()
	a, err := analyzer.Analyse(t.Context(), (&read.Record{Text: text}).Document(), "en")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// aboutAnimals are lessons whose keyphrase is the one animal, wherever it stands.
func aboutAnimals(t *testing.T, architecture Architecture) (lessons []Lesson) {
	analyzer, cutter, random := phrase.NewAnalyzer(lang.Bundled()), Cutter{Architecture: architecture}, rand.New(rand.NewPCG(1, 1))
	for i := range 24 {
		animal := animals[i%len(animals)]
		nouns := []string{things[random.IntN(3)], things[3+random.IntN(3)]}
		a := analyse(t, analyzer, "We saw the "+strings.Join(slices.Insert(nouns, random.IntN(3), animal), ". We saw the ")+".")
		lesson, err := cutter.Lesson(t.Context(), a, []string{animal}, func(c *phrase.Candidate) bool { return a.Show(c, false) == animal })
		if err != nil || !lesson.Teaches() {
			t.Fatal(animal, " is no lesson: ", err)
		}
		lessons = append(lessons, lesson)
	}
	return lessons
}

func TestEveryKindOfNetworkLearns(t *testing.T) {
	for name, architecture := range smallKinds {
		t.Run(name, func(t *testing.T) {
			trained := architecture.New(1)
			if err := trained.Train(t.Context(), shortCourse, aboutAnimals(t, architecture), nil); err != nil {
				t.Fatal(err)
			}
			stored, err := architecture.Open(trained.Marshal())
			if err != nil {
				t.Fatal(err)
			}
			analyzer, cutter := phrase.NewAnalyzer(lang.Bundled()), &Cutter{Architecture: architecture}
			for i, animal := range animals {
				a := analyse(t, analyzer, fmt.Sprintf("We saw the %s. We saw the %s. We saw the %s.", things[i], animal, things[5-i]))
				weights, err := stored.Weigh(t.Context(), new(nn.Graph), cutter, a)
				if err != nil {
					t.Fatal(err)
				}
				if best := a.Show(&cutter.Candidates(a)[slices.Index(weights, slices.Max(weights))], false); best != animal {
					t.Errorf("the best phrase is %q, want %q; weights %v", best, animal, weights)
				}
			}
		})
	}
}

func TestAStoppedCourseResumesExactly(t *testing.T) {
	architecture := smallKinds["selector"]
	lessons, whole := aboutAnimals(t, architecture), architecture.New(1)
	if err := whole.Train(t.Context(), shortCourse, lessons, nil); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	course, epochs := shortCourse, 0
	course.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	course.Report = func(learn.Progress) {
		if epochs++; epochs == 3 {
			cancel()
		}
	}
	if err := architecture.New(1).Train(ctx, course, lessons, nil); !errors.Is(err, context.Canceled) {
		t.Fatalf("the stopped course gave %v", err)
	}
	resumed := architecture.New(1)
	if err := resumed.Train(t.Context(), course, lessons, nil); err != nil || epochs != course.Epochs || !bytes.Equal(resumed.Marshal(), whole.Marshal()) {
		t.Errorf("after %d epochs in all, the weights differ or the course failed: %v", epochs, err)
	}
}

func TestACourseThatGainsNothingStopsAndChangesNothing(t *testing.T) {
	architecture := smallKinds["field"]
	network, lessons, course, epochs := architecture.New(1), aboutAnimals(t, architecture), shortCourse, 0
	course.Patience, course.Report = 1, func(learn.Progress) { epochs++ }
	before := network.Marshal()
	// Each of these lessons has so few candidates that every list holds its keyphrase.
	if err := network.Train(t.Context(), course, lessons[4:], lessons[:4]); err != nil || epochs != 2 || !bytes.Equal(network.Marshal(), before) {
		t.Errorf("after %d epochs, the weights differ or the course failed: %v", epochs, err)
	}
}

func TestPassagesCoverAnyText(t *testing.T) {
	analyzer, random := phrase.NewAnalyzer(lang.Bundled()), rand.New(rand.NewPCG(2, 2))
	for range 20 {
		var text strings.Builder
		for range 1 + random.IntN(4) {
			text.WriteString("We saw " + strings.Repeat("the horse, ", random.IntN(300)) + "and the horse. ")
		}
		a, mentions := analyse(t, analyzer, text.String()), 0
		for _, p := range new(Cutter).cut(a) {
			if p.end-p.start > passageTokens {
				t.Fatalf("a passage has %d tokens", p.end-p.start)
			}
			for _, m := range p.mentions {
				if m.Len() == 1 && a.Tokens[int(p.start)+m.Start].Folded == "horse" {
					mentions++
				}
			}
		}
		if want := strings.Count(text.String(), "horse"); mentions != want {
			t.Fatalf("%d of %d mentions are in a passage", mentions, want)
		}
	}
}

func TestDamagedWeightsAreRefused(t *testing.T) {
	file := smallKinds["field"].New(1).Marshal()
	for size := 0; size < len(file); size += 97 {
		if _, err := smallKinds["field"].Open(file[:size]); err == nil {
			t.Fatalf("the first %d bytes were taken for a model", size)
		}
	}
	if _, err := smallKinds["reader"].Open(file); err == nil {
		t.Error("another network's weights were taken")
	}
}

// BenchmarkReaderStep is one training step of the thesis's first network, on 32 texts of 128 words.
func BenchmarkReaderStep(b *testing.B) {
	network, random := Reader(BiLSTM(600), Dense(150), ReLU).New(1), rand.New(rand.NewPCG(3, 3))
	passages := make([]*passage, 32)
	for i := range passages {
		passages[i] = &passage{mentions: []mention{{Start: i, End: i + 2, right: true}}}
		for range 128 {
			word := nn.NewParam("", 1, nn.Width)
			word.Randomize(random, nn.Width, 0.09)
			passages[i].words = append(passages[i].words, word.Data)
		}
	}
	trainer := learn.New(1, &learn.Group{Params: network.params, Rate: 1e-3})
	for b.Loop() {
		_, err := trainer.Backward(network.judge.loss(trainer.Begin(), passages, random))
		if err = errors.Join(err, trainer.Step()); err != nil {
			b.Fatal(err)
		}
	}
}
