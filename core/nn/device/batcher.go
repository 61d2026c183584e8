package device

import (
	"context"
	"errors"
	"math"
	"slices"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
)

// A batcher is the nn.Encoder of a device. What callers ask while the device is busy goes in its next
// batch. Once the device has failed or been closed, each caller computes its own work on the CPU.
type batcher struct {
	stack *nn.Stack
	jobs  chan job
	stop  context.CancelFunc
	ended chan struct{}
}

type job struct {
	sequences [][]int32
	vectors   chan []float32 // gets nothing if the batcher ends first
}

// startBatcher serves until stop, or until the device fails, which it reports before any caller goes on.
func startBatcher(d driver, stack *nn.Stack, failed func(error)) *batcher {
	ctx, stop := context.WithCancel(context.Background())
	b := &batcher{stack: stack, jobs: make(chan job), stop: stop, ended: make(chan struct{})}
	go func() {
		defer close(b.ended)
		err := b.serve(ctx, d)
		d.stop()
		if ctx.Err() == nil {
			failed(err)
		}
	}()
	return b
}

func (b *batcher) serve(ctx context.Context, d driver) error {
	for {
		var jobs []job
		select {
		case first := <-b.jobs:
			jobs = b.gather(first)
		case <-ctx.Done():
			return ctx.Err()
		}
		var sequences [][]int32
		for _, j := range jobs {
			sequences = append(sequences, j.sequences...)
		}
		vectors, err := encodeSoundly(ctx, d, sequences)
		if err != nil {
			return err
		}
		for _, j := range jobs {
			size := nn.Rows(j.sequences) * nn.Width
			j.vectors <- vectors[:size]
			vectors = vectors[size:]
		}
	}
}

// gather adds the jobs that are waiting, and never waits for more.
func (b *batcher) gather(first job) []job {
	jobs := []job{first}
	for rows := nn.Rows(first.sequences); rows < opencl.BatchRows; {
		select {
		case j := <-b.jobs:
			jobs, rows = append(jobs, j), rows+nn.Rows(j.sequences)
		default:
			return jobs
		}
	}
	return jobs
}

// encodeSoundly refuses what a failing device typically returns: too little, not numbers, or rows of zeros.
func encodeSoundly(ctx context.Context, d driver, sequences [][]int32) ([]float32, error) {
	vectors, err := d.encode(ctx, sequences)
	if err != nil {
		return nil, err
	}
	sound := len(vectors) == nn.Rows(sequences)*nn.Width
	for row := range slices.Chunk(vectors, nn.Width) {
		square := kernel.Dot(row, row)
		sound = sound && square > 0 && square <= math.MaxFloat32
	}
	if !sound {
		return nil, errors.New("it returned something other than vectors")
	}
	return vectors, nil
}

// Encode implements nn.Encoder.
func (b *batcher) Encode(ctx context.Context, out []float32, sequences [][]int32) error {
	if err := b.stack.Check(out, sequences); err != nil {
		return err
	}
	for len(out) > 0 {
		batch := sequences[:nn.Leading(sequences, opencl.BatchRows)]
		vectors := b.submit(ctx, batch)
		if vectors == nil {
			return b.stack.Encode(ctx, out, sequences) // which also reports the end of ctx
		}
		out, sequences = out[copy(out, vectors):], sequences[len(batch):]
	}
	return nil
}

// submit gives nil if the batcher or ctx ends first.
func (b *batcher) submit(ctx context.Context, batch [][]int32) []float32 {
	// A caller that gives up may reuse its memory while the batch is still under way.
	j := job{make([][]int32, len(batch)), make(chan []float32, 1)}
	for i, sequence := range batch {
		j.sequences[i] = slices.Clone(sequence)
	}
	for queue := b.jobs; ctx.Err() == nil; {
		select {
		case queue <- j:
			queue = nil
		case vectors := <-j.vectors:
			return vectors
		case <-b.ended:
			return nil
		case <-ctx.Done():
		}
	}
	return nil
}
