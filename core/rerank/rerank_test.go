package rerank

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/phrase"
	"catchword/core/read"
)

// add puts a text in the batch with its first and last candidates as the
// shortlist, and returns how they are written.
func add(t *testing.T, b *Batch, text string) []string {
	t.Helper()
	doc := &read.Document{Text: text, Sections: []read.Section{{Kind: read.Body, End: len(text)}}}
	a, err := phrase.NewAnalyzer(lang.Bundled()).Analyse(t.Context(), doc, "en")
	if err != nil {
		t.Fatal(err)
	}
	var contenders []feature.Contender
	var shown []string
	for i := range a.Candidates {
		if c := &a.Candidates[i]; i < 8 || i >= len(a.Candidates)-8 {
			contenders, shown = append(contenders, feature.Contender{Candidate: c, Bag: a.Bag(c)}), append(shown, a.Show(c, false))
		}
	}
	b.Add(a, contenders, make([]boost.Row, len(contenders)), make([]float32, len(contenders)))
	return shown
}

func TestOccurrencesPointAtTheirPiecesEvenDeepInABook(t *testing.T) {
	filler := strings.Repeat("Then they waited for it, and then they all went on again. ", 2000)
	b := NewBatch(nn.Bundled().Pieces)
	shown := add(t, b, "We love the sea. "+filler+strings.Repeat("We saw the coral bleaching. ", 3)+filler)
	if b.Pieces() > budget+2*len(b.Sequences) || b.Pieces() < budget/2 {
		t.Errorf("%d pieces are read, with a budget of %d", b.Pieces(), budget)
	}
	at := slices.Index(shown, "coral bleaching")
	if at < 0 || len(b.occurrences[at]) == 0 {
		t.Fatalf("the late topic is not read; the candidates are %q", shown)
	}
	ids, o := slices.Concat(b.Sequences...), b.occurrences[at][0]
	if got := ids[b.first[o] : b.last[o]+1]; !slices.Equal(got, b.spelling[at]) {
		t.Errorf("the occurrence has the pieces %v, want %v", got, b.spelling[at])
	}
}

func TestAnyTextFitsTheEncoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	bits := []string{"coral ", "reef. ", "The ", "\n", "of ", "学习", strings.Repeat("xq", 900) + " ", "\u200d", "(3) "}
	b := NewBatch(nn.Bundled().Pieces)
	for range 40 {
		text := []string{"Tea. "}
		for i := range random.IntN(1200) {
			text = append(text, bits[random.IntN(len(bits)-3*random.IntN(2))], fmt.Sprint("w", i%40, "x ")[:4*random.IntN(2)])
		}
		b.Reset()
		add(t, b, strings.Join(text, ""))
		if err := nn.Bundled().Embeddings.Check(b.Sequences); err != nil || b.Pieces() != nn.Rows(b.Sequences) || b.selector.spent > budget {
			t.Fatalf("%d pieces in %d sequences: %v", b.Pieces(), len(b.Sequences), err)
		}
		if placed := b.placed; !slices.IsSortedFunc(placed, func(a, b placedPiece) int { return a.Start - b.Start }) {
			t.Fatal("passages are out of order or overlap")
		}
	}
}

func TestADocumentScoresTheSameInAnyBatch(t *testing.T) {
	model, head := nn.Bundled(), NewHead(rand.New(rand.NewPCG(1, 1)))
	head.verdict.Randomize(rand.New(rand.NewPCG(2, 2)), len(head.verdict.Data), 0.1)
	score := func(texts ...string) []float32 {
		b := NewBatch(model.Pieces)
		last := 0
		for _, text := range texts {
			last = len(add(t, b, text))
		}
		var g nn.Graph
		states, err := g.Encode(t.Context(), model.Stack, b.Sequences)
		if err != nil {
			t.Fatal(err)
		}
		scores := head.Score(&g, b, head.Read(&g, b, model.Embeddings, states)).Verdict.Data
		return scores[len(scores)-last:]
	}
	const text = "Coral reefs shelter young fish. Warm water harms the coral reefs."
	alone, second := score(text), score("Honey bees visit wild flowers in the hills.", text)
	if !slices.Equal(alone, second) || alone[0] == alone[1] {
		t.Errorf("alone the scores are %v, and after another document %v", alone, second)
	}
}
