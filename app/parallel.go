package app

import (
	"context"
	"iter"
	"sync"
	"time"
)

const (
	// lookahead is how many chunks each worker may run ahead of a slow one.
	lookahead = 16
	// commitPause lets results gather between transactions.
	commitPause = 150 * time.Millisecond
	// maxBatch keeps a transaction short.
	maxBatch = 1000
)

// inOrder maps chunks of inputs on several goroutines, and yields the results in
// the order of the inputs. Memory stays bounded however many there are. When
// the iteration ends, so has every worker.
func inOrder[In, Out any](
	ctx context.Context, workers int, chunks iter.Seq[[]In], newWorker func() func(context.Context, In) Out,
) iter.Seq[[]Out] {
	type task struct {
		inputs []In
		done   chan []Out
	}
	return func(yield func([]Out) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		waiting, ordered := make(chan task, workers*lookahead), make(chan task, workers*lookahead)
		go func() { // It is not waited for, since it may be blocked on a pipe.
			defer close(ordered)
			for inputs := range chunks {
				t := task{inputs, make(chan []Out, 1)}
				if !send(ctx, ordered, t) || !send(ctx, waiting, t) {
					return
				}
			}
		}()
		for range workers {
			running.Go(func() {
				work := sync.OnceValue(newWorker)
				for t, ok := receive(ctx, waiting); ok; t, ok = receive(ctx, waiting) {
					outputs := make([]Out, len(t.inputs))
					for i := 0; i < len(outputs) && ctx.Err() == nil; i++ {
						outputs[i] = work()(ctx, t.inputs[i])
					}
					t.done <- outputs
				}
			})
		}
		for t, ok := receive(ctx, ordered); ok; t, ok = receive(ctx, ordered) {
			if outputs, ok := receive(ctx, t.done); !ok || !yield(outputs) {
				return
			}
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// receive gives nothing after cancellation, so no half-made result gets through.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}

// inBatches commits the first result at once, and later ones together. Results
// that were complete at cancellation are still committed.
func inBatches[T any](ctx context.Context, results func(context.Context) iter.Seq[[]T], commit func([]T) error) error {
	working, stop := context.WithCancel(ctx)
	ready := make(chan []T, lookahead)
	go func() {
		defer close(ready)
		for chunk := range results(working) {
			ready <- chunk
		}
	}()
	defer func() {
		stop()
		for range ready { //nolint:revive // Draining waits for the workers.
		}
	}()
	var due time.Time
	for batch := range ready {
		if err := commit(gather(batch, ready, due)); err != nil {
			return err
		}
		due = time.Now().Add(commitPause)
	}
	return ctx.Err()
}

func gather[T any](batch []T, ready <-chan []T, due time.Time) []T {
	timeout := time.After(time.Until(due))
	for len(batch) < maxBatch {
		select {
		case chunk, more := <-ready:
			if !more {
				return batch
			}
			batch = append(batch, chunk...)
		case <-timeout:
			return batch
		}
	}
	return batch
}
