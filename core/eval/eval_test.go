package eval_test

import (
	"math"
	"testing"

	"catchword/core/eval"
	"catchword/core/read"
)

func TestKey(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "  Real-Time   Systems ", "real-time system"},
		{"en", "ﬁeld’s C++", "field's c++"},
		{"fr", "Réseaux sociaux", "réseau social"},
		{"ar", "الْمَكْتَبَـة", "مكتب"},
		{"zh", "机器学习", "机器学习"},
	} {
		if got := eval.Key(c[0], c[1]); got != c[2] {
			t.Errorf("Key(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTallyOnACaseWorkedByHand(t *testing.T) {
	var tally eval.Tally
	// Two of three are found, one of them twice; the third is sixth.
	tally.Add(&read.Record{Lang: "en", Keyphrases: []string{"neural networks", "pruning", "latency"}}, []eval.Prediction{
		{Phrase: "Neural network", Selected: true},
		{Phrase: "neural networks", Selected: true},
		{Phrase: "pruned"},
		{Phrase: "speed"},
		{Phrase: "size"},
		{Phrase: "latency"},
	})
	tally.Add(&read.Record{Lang: "en", Keyphrases: []string{"databas"}, Stemmed: true}, []eval.Prediction{{Phrase: "databases", Selected: true}})
	tally.Add(&read.Record{Lang: "en", Keyphrases: []string{"unanswered"}}, nil)
	tally.Add(&read.Record{Lang: "en"}, []eval.Prediction{{Phrase: "no gold"}})

	scores := tally.Scores()
	for name, c := range map[string][2]float64{
		"documents": {float64(scores.Documents), 3},
		"P@5":       {scores.At[0].Precision, 100 * (2.0/5 + 1.0/5) / 3},
		"R@5":       {scores.At[0].Recall, 100 * (2.0/3 + 1) / 3},
		"F1@10":     {scores.At[1].F1, 100 * (6.0/13 + 2.0/11) / 3},
		"F1@M":      {scores.F1AtM, 100 * (2.0/5 + 1) / 3},
	} {
		if math.Abs(c[0]-c[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, c[0], c[1])
		}
	}
}
