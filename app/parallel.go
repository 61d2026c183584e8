package app

import (
	"context"
	"iter"
	"slices"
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
// the iteration ends, so has every worker. With a patience above 0, a chunk that
// keeps the others waiting that long gives up its turn.
func inOrder[In, Out any](
	ctx context.Context, workers int, patience time.Duration, chunks iter.Seq[[]In], newWorker func() func(context.Context, In) Out,
) iter.Seq[[]Out] {
	return func(yield func([]Out) bool) {
		defer collector.running()()
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		waiting, ordered := make(chan task[In, Out], workers*lookahead), make(chan chan []Out, workers*lookahead)
		go func() { // It is not waited for, since it may be blocked on a pipe.
			defer close(ordered)
			for inputs := range chunks {
				t := task[In, Out]{inputs, make(chan []Out, 1)}
				if !send(ctx, ordered, t.done) || !send(ctx, waiting, t) {
					return
				}
			}
		}()
		for range workers {
			running.Go(func() {
				work := sync.OnceValue(newWorker)
				for t, ok := receive(ctx, waiting); ok; t, ok = receive(ctx, waiting) {
					t.run(ctx, work())
				}
			})
		}
		collect(ctx, ordered, patience, yield)
	}
}

type task[In, Out any] struct {
	inputs []In
	done   chan []Out
}

func (t task[In, Out]) run(ctx context.Context, work func(context.Context, In) Out) {
	outputs := make([]Out, len(t.inputs))
	for i := 0; i < len(outputs) && ctx.Err() == nil; i++ {
		outputs[i] = work(ctx, t.inputs[i])
	}
	t.done <- outputs
}

func collect[T any](ctx context.Context, ordered <-chan chan T, patience time.Duration, yield func(T) bool) {
	// late chunks have given up their turn. They are looked at again after each other one.
	var late []chan T
	for ctx.Err() == nil {
		i := slices.IndexFunc(late, func(done chan T) bool { return len(done) > 0 })
		var next chan T
		if i < 0 {
			next, _ = receive(ctx, ordered)
		}
		if next == nil && len(late) == 0 {
			return
		} else if next == nil {
			i = max(i, 0)
			next = late[i]
			late = slices.Delete(late, i, i+1)
		}
		var timeout <-chan time.Time
		if patience > 0 {
			timeout = time.After(patience)
		}
		select {
		case outputs := <-next:
			if ctx.Err() != nil || !yield(outputs) { // Cancellation leaves chunks half made.
				return
			}
		case <-timeout:
			late = append(late, next)
		case <-ctx.Done():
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

// receive gives nothing after cancellation.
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
		for range ready { // Draining waits for the workers.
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

// numbers yields each number as a chunk of its own.
func numbers(first, end int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for i := first; i < end && yield([]int{i}); {
			i++
		}
	}
}
