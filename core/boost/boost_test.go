package boost

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"testing"
)

func randomRows(random *rand.Rand, count int) []Row {
	rows := make([]Row, count)
	for i := range rows {
		for f := range rows[i] {
			rows[i][f] = uint8(random.IntN(MaxValue + 1))
		}
	}
	return rows
}

func TestEightAtOnceAgreesWithOneAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var data []byte
	for range 40 {
		for range depth {
			data = append(data, uint8(random.IntN(Width)), uint8(random.IntN(MaxValue+1)))
		}
		for range 2 * leaves {
			data = append(data, uint8(random.Uint32()))
		}
	}
	forest, err := Decode(string(data))
	if err != nil || !bytes.Equal(forest.Encode(), data) {
		t.Fatalf("the forest does not round-trip: %v", err)
	}
	rows := randomRows(random, 61)
	scores := make([]float32, len(rows))
	forest.Add(scores, rows, 1)
	for i, row := range rows {
		sum := 0
		for at := 0; at < len(data); at += encodedTreeSize {
			leaf := 0
			for level := range depth {
				if row[data[at+2*level]] > data[at+2*level+1] {
					leaf |= 1 << level
				}
			}
			sum += int(forest.trees[at/encodedTreeSize].values[leaf])
		}
		if want := float32(sum) / leafScale; scores[i] != want {
			t.Errorf("row %d scores %v, want %v", i, scores[i], want)
		}
	}
	if _, err := Decode(string(data[1:])); !errors.Is(err, ErrDamaged) {
		t.Errorf("a cut forest gave %v", err)
	}
}

func TestTrainingRecoversProbabilities(t *testing.T) {
	chance := func(row *Row) float32 {
		if row[2] > 40 && row[5] <= 90 {
			return 0.7
		}
		return 0.1
	}
	random := rand.New(rand.NewPCG(2, 2))
	rows := randomRows(random, 20_000)
	examples := make([]Example, len(rows))
	for i := range rows {
		examples[i] = Example{Positive: random.Float32() < chance(&rows[i]), Weight: 1}
	}
	forest, err := Train(t.Context(), rows, examples, Options{Features: 8, Trees: 30, Rate: 0.2, Sample: 10_000, Damping: 30})
	if err != nil {
		t.Fatal(err)
	}
	unseen := randomRows(random, 2000)
	scores, miss := make([]float32, len(unseen)), 0.0
	forest.Add(scores, unseen, 1)
	for i := range unseen {
		miss += math.Abs(float64(Probability(scores[i])-chance(&unseen[i]))) / float64(len(unseen))
	}
	if miss > 0.05 {
		t.Errorf("probabilities are off by %.3f on average", miss)
	}
}
