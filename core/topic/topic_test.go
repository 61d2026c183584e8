package topic

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAWordOfTheDocumentsTopicMattersMost(t *testing.T) {
	// Each document draws on the stems from 0 to 9, or on those from 10 to 19.
	random, documents := rand.New(rand.NewPCG(1, 1)), make([][]uint64, 12)
	for i := range documents {
		for range 200 {
			documents[i] = append(documents[i], uint64(i%2*10+random.IntN(10)))
		}
	}
	texts := map[string][][]uint64{"en": documents, "it": documents[:LeastDocuments-1]}
	data, err := Train(t.Context(), texts)
	if again, _ := Train(t.Context(), texts); err != nil || !slices.Equal(data, again) {
		t.Fatalf("two runs differ, or %v", err)
	}
	models, err := Open(string(data))
	if err != nil || len(models) != 1 {
		t.Fatalf("got %v, %v", models, err)
	}
	got := models["en"].Importances([]uint64{0, 1, 2, 3, 15, 99}, []float32{5, 5, 5, 5, 1, 1})
	if stray, unknown := got[4], got[5]; slices.Min(got[:4]) < 3*stray || unknown <= stray || unknown >= slices.Max(got) {
		t.Errorf("got %v", got)
	}
}
