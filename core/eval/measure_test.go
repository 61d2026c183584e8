package eval

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"catchword/core/read"
)

// listOf takes a star for a selected phrase.
func listOf(phrases ...string) (list []Prediction) {
	for _, text := range phrases {
		phrase, selected := strings.CutPrefix(text, "*")
		list = append(list, Prediction{phrase, selected})
	}
	return list
}

func rowOf(record read.Record, phrases ...string) Row {
	record.Lang = "en"
	return new(Judge).Gold(&record).Score(listOf(phrases...))
}

func expectFigures(t *testing.T, sheet Sheet, figures map[string]float64) {
	t.Helper()
	for name, want := range figures {
		if got := sheet.Value(Find(name)); math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 0.06 {
			t.Errorf("%s is %.2f, want %.2f", name, got, want)
		}
	}
}

func TestMeasuresWorkedByHand(t *testing.T) {
	record := read.Record{
		Text:       "Solar panels on farms shade crops.",
		Keyphrases: []string{"solar panel", "farms", "energy policy"},
		Votes:      map[string]int{"solar panels": 3, "farms": 2, "crops": 1},
	}
	// The hits are second and fourth, and the fifth is a repeat.
	first := rowOf(record, "*crops", "*solar panels", "energy", "farm", "farms")
	expectFigures(t, Sheet{first}, map[string]float64{
		"P@5": 40, "P@10": 20, "R@5": 66.67, "F1@5": 50, "P@M": 50, "F1@M": 40, "micro-P@10": 40, "ACEK@10": 2,
		"MAP": 100 * (1.0/2 + 2.0/4) / 3, "MRR": 50, "Bpref": 100 * (0.8 + 0.6) / 2, "AUC": 100 * 3.0 / 6,
		"nDCG@10":      100 * (1 + 3 + 2.0/2) / (3 + 2 + 1/math.Log2(3)),
		"partial-P@10": 80, "partial-R@10": 80, "average-F1@10": (80 + 400.0/13) / 2,
		"present-F1@5": 400.0 / 7, "absent-R@10": 0, "distinct@10": 100 * 5.0 / 6,
	})
	second := rowOf(read.Record{Text: "Bees.", Keyphrases: []string{"pollination"}}, "pollination")
	expectFigures(t, Sheet{second}, map[string]float64{
		"absent-R@10": 100, "cosine@10": 100, "present-F1@5": math.NaN(), "AUC": math.NaN(), "nDCG@10": math.NaN(),
	})
	expectFigures(t, Sheet{first, second}, map[string]float64{"R@5": 83.33, "micro-R@5": 75, "micro-F1@5": 60, "AUC": 50})
	expectFigures(t, Sheet{rowOf(record)}, map[string]float64{"F1@M": 0, "MAP": 0, "Bpref": 0, "cosine@10": 0, "partial-F1@10": 0})
}

func TestCosineSeesMeaning(t *testing.T) {
	record := read.Record{Keyphrases: []string{"doctors"}}
	if alike, other := rowOf(record, "physicians")[Find("cosine@10")], rowOf(record, "volcano")[Find("cosine@10")]; alike.part < other.part+0.1 {
		t.Errorf("physicians %.2f, volcano %.2f", alike.part, other.part)
	}
}

// TestThesisTable takes systems A and C of Basaldella 2017, Table 1.3.
func TestThesisTable(t *testing.T) {
	var record read.Record
	for i := range 15 {
		record.Keyphrases = append(record.Keyphrases, "right "+strconv.Itoa(i))
	}
	for marks, want := range map[string]float64{"+++++----------": 33.33, "+++-+----+----+": 31.33} {
		var phrases []string
		for i, mark := range marks {
			phrases = append(phrases, map[rune]string{'+': "right ", '-': "wrong "}[mark]+strconv.Itoa(i))
		}
		expectFigures(t, Sheet{rowOf(record, phrases...)}, map[string]float64{"MAP": want})
	}
}

func TestSheetAgreesWithTally(t *testing.T) {
	random, words := rand.New(rand.NewPCG(1, 1)), strings.Fields("*bee bees *hive honey *wax queen drone pollen nectar swarm comb")
	var tally Tally
	var judge Judge
	var sheet Sheet
	for range 50 {
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		record := &read.Record{Lang: "en", Keyphrases: []string{"bees", "wax", "comb", "flowers"}[:1+random.IntN(4)]}
		list := listOf(words[:random.IntN(len(words))]...)
		tally.Add(record, list)
		sheet = append(sheet, judge.Gold(record).Score(list))
	}
	scores := tally.Scores()
	expectFigures(t, sheet, map[string]float64{"P@5": scores.At[0].Precision, "F1@10": scores.At[1].F1, "R@15": scores.At[2].Recall, "F1@M": scores.F1AtM})
}

func TestIntervals(t *testing.T) {
	record, mrr := read.Record{Keyphrases: []string{"bees"}}, Find("MRR")
	hit, miss := rowOf(record, "bees"), rowOf(record, "wasps")
	var half Sheet
	for range 200 {
		half = append(half, hit, miss)
	}
	// A share of a half in 400 draws has a standard error of 2.5.
	e := half.Estimates()[mrr]
	if e.Value != 50 || math.Abs(e.Low-45.1) > 0.8 || math.Abs(e.High-54.9) > 0.8 || e != half.Estimates()[mrr] {
		t.Errorf("got %v", e)
	}
	if gain := half.Gains(half)[mrr]; gain != (Estimate{}) {
		t.Errorf("a sheet gains %v over itself", gain)
	}
	if e := half.Estimates()[Find("nDCG@10")]; !math.IsNaN(e.Low) {
		t.Errorf("with no votes got %v", e)
	}
}

func TestAgreement(t *testing.T) {
	if got, want := ranks([]float64{3, 1, 3, 2}), []float64{3.5, 1, 3.5, 2}; !reflect.DeepEqual(got, want) {
		t.Errorf("ranks are %v", got)
	}
	record := read.Record{Keyphrases: []string{"bees"}}
	sheet := Sheet{rowOf(record, "bees"), rowOf(record, "a", "bees"), rowOf(record, "a", "b", "c", "bees"), rowOf(record, "a")}
	// MRR is 1, 0.5, 0.25 and 0. The differences 0.1, 0.3, −0.2, 0 have signed ranks 1, 3, −2: z = 2/√14.
	got := sheet.Agreement(Find("MRR"), []float64{0.9, 0.2, 0.45, 0})
	if got.Documents != 4 || math.Abs(got.Spearman-0.8) > 1e-9 || math.Abs(got.Wilcoxon-0.593) > 1e-3 || math.Abs(got.MSE-0.035) > 1e-9 {
		t.Errorf("got %+v", got)
	}
}
