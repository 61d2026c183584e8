package wordvec

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
)

func TestGloVeJoinsWordsThatKeepCompany(t *testing.T) {
	// Passages of the words from 0 to 4 take turns with passages of those from 5 to 9.
	random, text := rand.New(rand.NewPCG(1, 1)), make([]int32, 2000)
	for i := range text {
		text[i] = int32(i/200%2*5 + random.IntN(5))
	}
	vectors, err := GloVe(t.Context(), text, 10)
	if err != nil || vectors.Cosine(0, 1) < vectors.Cosine(0, 7)+0.5 {
		t.Errorf("together %.2f, apart %.2f, %v", vectors.Cosine(0, 1), vectors.Cosine(0, 7), err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := GloVe(ctx, text, 10); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}
