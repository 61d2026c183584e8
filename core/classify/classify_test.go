package classify

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"
)

// examples has three features, of which only the second decides the label. A
// positive is labelled with the given chance.
func examples(seed uint64, labelled float32) (t *Table, truth []bool) {
	random, t := rand.New(rand.NewPCG(seed, 0)), &Table{Width: 3}
	for range 3000 {
		row := []float32{random.Float32(), 100 * random.Float32(), 7}
		truth = append(truth, row[1] > 85)
		t.Add(row, row[1] > 85 && random.Float32() < labelled, 1)
	}
	return t, truth
}

func accuracy(m *Model, t *Table, truth []bool) float64 {
	scores, right := make([]float32, t.Len()), 0
	m.LogOdds(scores, t.Matrix)
	for i, score := range scores {
		right += class(score > 0 == truth[i])
	}
	return float64(right) / float64(len(scores))
}

func TestEveryLearnerFindsTheFeatureThatMattersAndSurvivesEncoding(t *testing.T) {
	train, _ := examples(1, 1)
	test, truth := examples(2, 1)
	for _, learner := range Learners() {
		fitted, err := Fit(t.Context(), train, Options{Learner: learner, Negatives: 3})
		if err != nil {
			t.Fatal(learner, err)
		}
		data, err := cbor.Marshal(fitted)
		m := new(Model)
		if err = errors.Join(err, cbor.Unmarshal(data, m)); err != nil {
			t.Fatal(learner, err)
		}
		if got := accuracy(m, test, truth); got < 0.97 || got != accuracy(fitted, test, truth) {
			t.Errorf("%s is right on %.3f", learner, got)
		}
		if m.Importances[1] < 0.6 {
			t.Errorf("%s has importances %v", learner, m.Importances)
		}
	}
}

func TestUnlabelledPositivesAreRecovered(t *testing.T) {
	train, _ := examples(1, 0.3)
	test, truth := examples(2, 1)
	var accuracies []float64
	for _, unlabelled := range []bool{false, true} {
		m, err := Fit(t.Context(), train, Options{Learner: NaiveBayes, Unlabelled: unlabelled})
		if err != nil {
			t.Fatal(err)
		}
		accuracies = append(accuracies, accuracy(m, test, truth))
	}
	if accuracies[0] > 0.9 || accuracies[1] < 0.98 {
		t.Errorf("plain and positive-unlabelled accuracy: %v", accuracies)
	}
}

func TestDiscretisationCutsOnlyWhereTheClassChanges(t *testing.T) {
	bins := []tally{{50, 1}, {49, 2}, {5, 40}, {4, 41}, {60, 0}}
	if got := cuts(bins, 0); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("cuts after %v", got)
	}
}

func TestGarsonByHand(t *testing.T) {
	// The first unit gives 3/4 of its 2 to the first input, and the second half of its 4.
	n := Network{Scales: make([]Scale, 2), Hidden: []float32{3, -1, -1, 1, 9, 9}, Output: []float32{2, -4, 9}}
	if got := n.garson(); !slices.Equal(got, []float64{3.5, 2.5}) {
		t.Errorf("got %v", got)
	}
}

func TestCalibrationMatchesTheRates(t *testing.T) {
	c, err := Calibrate(t.Context(), []float32{0, 0, 1, 1}, []bool{true, false, true, false}, []float32{1e3, 9e3, 5e3, 5e3})
	if low, high := c.Probability(0), c.Probability(1); err != nil || c.Threshold != high || math.Abs(float64(low-0.1)) > 0.01 || math.Abs(float64(high-0.5)) > 0.01 {
		t.Errorf("got %v and %v, %v", low, high, err)
	}
}

func TestRefusals(t *testing.T) {
	none, _ := examples(1, 0)
	if _, err := Fit(t.Context(), none, Options{Learner: Logistic}); !errors.Is(err, ErrOneClass) {
		t.Errorf("with no positives: %v", err)
	}
	some, _ := examples(1, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ctx, some, Options{Learner: MLP}); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
}
