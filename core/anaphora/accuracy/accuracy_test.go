package accuracy

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"catchword/core/anaphora"
	"catchword/core/lang"
)

func TestGUMIsReadAndScored(t *testing.T) {
	d := parseGUM(strings.ReplaceAll(`# newpar
1 The _ DET _ _ 2 det _ Entity=(1-object
2 engine _ NOUN _ _ 6 nsubj _ _
3 of _ ADP _ _ 5 case _ _
4 the _ DET _ _ 5 det _ Entity=(2-object
5 boat _ NOUN _ _ 2 nmod _ Entity=2)1)
6 failed _ VERB _ _ 0 root _ SpaceAfter=No
7 . _ PUNCT _ _ 6 punct _ _

1-2 It's _ _ _ _ _ _ _ _
1 It _ PRON _ _ 3 nsubj _ Entity=(1-object)
2 's _ AUX _ _ 3 cop _ _
3 old _ ADJ _ _ 0 root _ _
`, " ", "\t"))
	if got := string(d.text); got != "The engine of the boat failed. It's old " {
		t.Fatalf("the text is %q", got)
	}
	for right, resolver := range []Resolver{NearestNoun, anaphora.Resolve} {
		var scores GUMScores
		r := resolve(lang.Bundled().NewVocabulary("en"), string(d.text), resolver)
		if d.scorePronouns(&scores, &r); scores.Pronouns != (Score{right, 1, 1}) {
			t.Errorf("got %v, want %d right", scores.Pronouns, right)
		}
	}
}

func TestTheResolverKeepsItsAccuracyOnDevelopmentData(t *testing.T) {
	data := os.Getenv("CATCHWORD_DATA")
	if data == "" {
		t.Skip("CATCHWORD_DATA is not set")
	}
	gum, err := GUM(filepath.Join(data, "coreference", "gum.conllu.gz"), true, anaphora.Resolve)
	if err != nil || gum.Pronouns.Recall() < 68 || gum.Relatives.Recall() < 72 || gum.Nominals.Precision() < 73 {
		t.Errorf("GUM: %+v, %v", gum, err)
	}
	gap, err := GAP(filepath.Join(data, "coreference", "gap-validation.tsv.gz"), anaphora.Resolve)
	if err != nil || gap.F1() < 64 {
		t.Errorf("GAP: %+v, %v", gap, err)
	}
	t.Logf("GUM %+v, GAP F1 %.1f", gum, gap.F1())
}

func TestFittingFavoursWhatTheRightOptionsHave(t *testing.T) {
	var weights anaphora.Factors
	right, wrong := anaphora.Option{Factors: anaphora.Factors{0: 1, 2: 1}}, anaphora.Option{Factors: anaphora.Factors{1: 1, 2: 1, anaphora.Fitted: 1}}
	ascend(&weights, slices.Repeat([]example{{[]anaphora.Option{right, wrong}, []bool{true, false}}}, 20))
	if weights[0] < 1 || weights[1] > -1 || math.Abs(weights[2]) > 1e-9 || weights[anaphora.Fitted] != 0 {
		t.Errorf("got %v", weights)
	}
}
