package nn

import (
	"context"

	"catchword/core/nn/kernel"
)

// Summarise returns the vector of each sequence's first piece, as Encode has it.
// It spares the other pieces most of the last layer.
func (s *Stack) Summarise(ctx context.Context, sequences [][]int32) (kernel.View, error) {
	width, last := s.Shape.Width, &s.Layers[len(s.Layers)-1]
	x := kernel.Dense(make([]float32, Rows(sequences)*width), Rows(sequences), width)
	lower := Stack{s.Shape, s.Embeddings, s.Layers[:len(s.Layers)-1]}
	if err := lower.Encode(ctx, x.Data, sequences); err != nil {
		return kernel.View{}, err
	}
	m := stackMemories.Get().(*stackMemory)
	defer stackMemories.Put(m)
	firsts := kernel.Dense(make([]float32, len(sequences)*width), len(sequences), width)
	changes := kernel.Dense(make([]float32, len(firsts.Data)), firsts.Rows, width)
	for done, row := 0, 0; done < len(sequences); {
		batch := sequences[done:][:Leading(sequences[done:], batchRows)]
		mixed, start := m.mix(last, s.Shape, x.RowRange(row, Rows(batch)), batch), row
		for _, sequence := range batch {
			copy(firsts.Row(done), x.Row(row))
			copy(changes.Row(done), mixed.Row(row-start))
			done, row = done+1, row+len(sequence)
		}
	}
	m.feed(last, s.Shape, firsts, changes)
	return firsts, nil
}
