package method

import (
	"math"
	"slices"
	"testing"

	"catchword/core/graph"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/core/related"
	"catchword/core/wordvec"
)

func analysed(t *testing.T, record read.Record) *phrase.Analysis {
	t.Helper()
	a, err := NewExtractor().Analyse(t.Context(), record.Document(), "en")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// weightsOf returns each phrase's weight, before any list is made.
func weightsOf(t *testing.T, method registration, record read.Record, around *Surroundings) map[string]float64 {
	t.Helper()
	a := analysed(t, record)
	ranker, err := method.start(nil, around)
	if err != nil {
		t.Fatal(err)
	}
	ranking, err := ranker.Rank(t.Context(), a, Index)
	if err != nil {
		t.Fatal(err)
	}
	weights := make(map[string]float64)
	for _, entry := range ranking.Entries {
		weights[a.Show(entry.Candidate, false)] = float64(entry.Score)
	}
	return weights
}

func expectWeights(t *testing.T, method registration, text string, want map[string]float64) {
	t.Helper()
	got := weightsOf(t, method, read.Record{Text: text}, nil)
	for phrase, weight := range want {
		if !(math.Abs(got[phrase]-weight) <= 2e-3*weight) {
			t.Errorf("%s: %q weighs %.4f, want %.4f; all: %v", method.Name, phrase, got[phrase], weight, got)
		}
	}
}

func TestRAKEByHand(t *testing.T) {
	// "linear" has degree 2+3 in two phrases, and "equations" 3+1.
	expectWeights(t, rake, "We solve linear systems and linear differential equations. We like equations.",
		map[string]float64{"linear systems": 2.5 + 2, "linear differential equations": 2.5 + 3 + 2, "equations": 2})
}

func TestYAKEByHand(t *testing.T) {
	// The words that are not stop words occur 2, 1 and 1 times, and there are two sentences.
	usual := 4.0/3 + math.Sqrt(2.0/9)
	score := func(count, median, variety, sentences float64) float64 {
		rel := 1 + variety*count/2
		return rel * math.Log(math.Log(3+median)) / (count/usual/rel + sentences/2/rel)
	}
	// "honey" has two different words on its left and one on its right; "wild" one on each side.
	honey, wild := score(2, 0.5, 1+1, 2), score(1, 0, 1+1, 1)
	expectWeights(t, yake, "It is wild honey. The honey is sweet.",
		map[string]float64{"honey": 2 * (1 + honey) / honey, "wild honey": (1 + wild + honey) / (wild * honey)})
}

func TestGraphMethodsByHand(t *testing.T) {
	// The graph is the path red - wine - glasses, and the first edge occurs twice.
	const text = "We like red wine. We have wine glasses. We buy red wine."
	expectWeights(t, textRank, text, map[string]float64{"red wine": 0.2568 + 0.4865, "wine glasses": 0.2568 + 0.4865})
	// All three are near each other, so each has core number 2.
	expectWeights(t, kCore, text, map[string]float64{"wine": 2 + 3.0/4, "red": 2 + 2.0/3, "glasses": 2 + 1.0/2})
	// Two words, at positions 1 and 3, get jumps of 3/4 and 1/4: S = 0.15·3/4 + 0.85·(1 − S).
	expectWeights(t, positionRank, "Bread and cheese are here.", map[string]float64{"bread": 0.9625 / 1.85, "cheese": 0.8875 / 1.85})
}

func TestLocalVectorsByHand(t *testing.T) {
	// The rows are (0 2 2), (2 0 1) and (2 1 0), and their mean is (4/3 1 1).
	expectWeights(t, localVectors, "It is bread and cheese. It is bread and wine.",
		map[string]float64{"bread": math.Sqrt(16.0/9 + 2), "cheese": math.Sqrt(4.0/9 + 1), "wine": math.Sqrt(4.0/9+1) / 2})
}

func TestMeaningWeighsEdges(t *testing.T) {
	a := analysed(t, read.Record{Text: "doctor physician volcano"})
	var words wordGraph
	words.numberContent(a)
	vectors := new(wordvec.Static).Words(words.words)
	var g graph.Graph
	g.Reset(3)
	g.Link(0, 1, 2)
	g.Link(0, 2, 2)
	weighByMeaning(&g, vectors, []float32{2, 2, 2})
	for other, weight := range g.Into(0) {
		// PMI is log₂(1 + 2·6/(2·2)) = 2.
		if want := 2 / (1 - vectors.Cosine(0, int(other))); math.Abs(float64(weight-want)) > 1e-4 {
			t.Errorf("the edge to %d weighs %v, want %v", other, weight, want)
		}
	}
	if vectors.Cosine(0, 1) <= vectors.Cosine(0, 2) {
		t.Error("a doctor is no more like a physician than like a volcano")
	}
}

func TestKey2VecFollowsTheTheme(t *testing.T) {
	for title, order := range map[string][2]string{"Doctors": {"physicians", "lava"}, "Volcanoes": {"lava", "physicians"}} {
		if w := weightsOf(t, key2Vec, read.Record{Title: title, Text: "We saw physicians and lava."}, nil); w[order[0]] <= w[order[1]] {
			t.Errorf("under %q got %v", title, w)
		}
	}
}

func TestTopicsTakeTheirFirstPhrase(t *testing.T) {
	record := read.Record{Text: "We study solar panels on farms. We buy cheap solar panels for schools."}
	if w := weightsOf(t, topicRank, record, nil); w["solar panels"] == 0 || w["cheap solar panels"] != 0 {
		t.Errorf("topicrank gave %v", w)
	}
	if w := weightsOf(t, multipartiteRank, record, nil); w["cheap solar panels"] == 0 || w["solar panels"] <= w["cheap solar panels"] {
		t.Errorf("multipartiterank gave %v", w)
	}
}

func TestOtherTextsTipTheBalance(t *testing.T) {
	const other = "The cheese has a rind, the cheese has holes, and the cheese has a smell."
	record := read.Record{Text: "It is bread and cheese."}
	batch := related.NewBatch(slices.Values([]*read.Document{(&read.Record{Text: other, Lang: "en"}).Document()}), mustQuick(t).Statistics)
	cited := record
	cited.Cited = []string{other}
	for name, w := range map[string]map[string]float64{
		"expandrank":   weightsOf(t, expandRank, record, &Surroundings{Collection: batch}),
		"citetextrank": weightsOf(t, citeTextRank, cited, nil),
	} {
		if len(w) != 2 || w["cheese"] < 1.2*w["bread"] {
			t.Errorf("%s gave %v", name, w)
		}
	}
	expectWeights(t, expandRank, record.Text, map[string]float64{"bread": 0.5, "cheese": 0.5})
}

func mustQuick(t *testing.T) *QuickModel {
	t.Helper()
	quick, err := BundledQuick()
	if err != nil {
		t.Fatal(err)
	}
	return quick
}

func TestKPMinerPutsRarePhrasesLast(t *testing.T) {
	w := weightsOf(t, kpMiner, read.Record{Text: "It is water. We like water. We need water. We saw quokka habitats. We left quokka habitats."}, nil)
	if w["quokka habitats"] <= 0 || w["water"] <= w["quokka habitats"] {
		t.Errorf("got %v", w)
	}
}
