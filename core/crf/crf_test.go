package crf

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomScores(random *rand.Rand, n int) []float32 {
	scores := make([]float32, n)
	for i := range scores {
		scores[i] = float32(2 * random.NormFloat64())
	}
	return scores
}

func TestAgainstEveryPath(t *testing.T) {
	const k, length = 3, 4
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		chain, emissions := Chain{k, randomScores(random, (k+1)*k)}, randomScores(random, length*k)
		var total, matching, most float64
		var best []int
		for n := range k * k * k * k {
			path, previous, score := []int{n % k, n / k % k, n / k / k % k, n / k / k / k}, k, 0.0
			for i, label := range path {
				score, previous = score+float64(emissions[i*k+label]+chain.Transitions[previous*k+label]), label
			}
			if total += math.Exp(score); path[1] == 2 && path[2] == 0 {
				matching += math.Exp(score)
			}
			if math.Exp(score) > most {
				most, best = math.Exp(score), path
			}
		}
		var lattice Lattice
		lattice.Run(chain, emissions)
		if got := chain.Viterbi(emissions); !slices.Equal(got, best) {
			t.Errorf("Viterbi gives %v, not %v", got, best)
		}
		if got := lattice.Probability(1, 2, 0); math.Abs(got-matching/total) > 1e-5 {
			t.Errorf("the probability is %v, not %v", got, matching/total)
		}
		if got := lattice.Loss(best, make([]float32, length*k), make([]float32, (k+1)*k)); math.Abs(got+math.Log(most/total)) > 1e-4 {
			t.Errorf("the loss is %v, not %v", got, -math.Log(most/total))
		}
	}
}

func TestGradientsMatchDifferences(t *testing.T) {
	random, labels := rand.New(rand.NewPCG(1, 0)), []int{2, 0, 0, 1, 2}
	scores := randomScores(random, 12+15)
	loss := func(gradient []float32) float64 {
		var lattice Lattice
		lattice.Run(Chain{3, scores[:12]}, scores[12:])
		return lattice.Loss(labels, gradient[12:], gradient[:12])
	}
	gradient, ignored := make([]float32, len(scores)), make([]float32, len(scores))
	loss(gradient)
	for i := range scores {
		const step = 0.01
		scores[i] -= step
		below := loss(ignored)
		scores[i] += 2 * step
		above := loss(ignored)
		scores[i] -= step
		if want := (above - below) / (2 * step); math.Abs(want-float64(gradient[i])) > 0.002 {
			t.Errorf("gradient %d is %v, not %v", i, gradient[i], want)
		}
	}
}

func TestALongSequenceStaysFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var lattice Lattice
	lattice.Run(Chain{2, randomScores(random, 6)}, randomScores(random, 200_000))
	if sum := lattice.Probability(500, Inside) + lattice.Probability(500, Outside); !(math.Abs(sum-1) < 1e-6) {
		t.Errorf("the chances sum to %v", sum)
	}
}

func TestTheTaggerLearnsWhatOnlyTransitionsTell(t *testing.T) {
	// Slot 3 says nothing: it has the label of the position before.
	sequences := []Sequence{{[]Slot{1, 3, 3}, []int{1, 1, 1}}, {[]Slot{2, 3, 3}, []int{0, 0, 0}}}
	tagger, err := Train(t.Context(), sequences, 1, 300)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range sequences {
		if got := tagger.Chain.Viterbi(tagger.Emissions(nil, s.Features)); !slices.Equal(got, s.Labels) {
			t.Errorf("got %v, want %v", got, s.Labels)
		}
	}
}
