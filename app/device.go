package app

import (
	"cmp"
	"context"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"catchword/core/method"
	"catchword/core/nn"
	"catchword/core/nn/device"
	"catchword/core/nn/learn"
	"catchword/core/rerank"
)

const (
	// gpuWorkers is how many goroutines for each core keep a GPU's batches full.
	gpuWorkers = 4
	// largeJob is more pieces than any GPU needs to repay its start.
	largeJob = 20_000_000
)

// devices holds the device of the user's choice, from when it is first needed.
type devices struct {
	mu      sync.Mutex
	options device.Options
	chosen  *device.Device
}

// UseDevice says where later jobs run the deep method's encoder. It starts
// nothing, but may wait for a GPU in use to stop.
func (e *Engine) UseDevice(options device.Options) {
	e.devices.mu.Lock()
	before := e.devices.chosen
	e.devices.options, e.devices.chosen = options, nil
	e.devices.mu.Unlock()
	if before != nil {
		before.Close()
	}
}

// Training returns a context under which networks train on the device of UseDevice.
func (e *Engine) Training(ctx context.Context) context.Context {
	e.devices.mu.Lock()
	defer e.devices.mu.Unlock()
	return learn.WithDevice(ctx, e.devices.options)
}

func (e *Engine) device() (chosen *device.Device, err error) {
	e.devices.mu.Lock()
	defer e.devices.mu.Unlock()
	if e.devices.chosen == nil {
		e.devices.chosen, err = method.NewDevice(e.devices.options)
	}
	return e.devices.chosen, err
}

// DeviceStatus says which device is in use. If the choice is a GPU, it starts
// that, or says why it cannot.
func (e *Engine) DeviceStatus(ctx context.Context) (device.Status, error) {
	chosen, err := e.device()
	if err != nil {
		return device.Status{}, err
	}
	_, err = chosen.Encoder(ctx, 0)
	return chosen.Status(), err
}

// crew is how one job is worked on.
type crew struct {
	workers int
	// chunk is the most records to hand a worker at once.
	chunk        int
	newExtractor func() Extractor
	encoder      nn.Encoder // nil for the CPU
}

// plainCrew is for work that needs no device.
func (e *Engine) plainCrew() crew {
	return crew{cmp.Or(e.Jobs, e.cores), chunkRecords, e.NewExtractor, nil}
}

// crewFor picks the device once, so that all documents of a job meet the same one.
func (e *Engine) crewFor(ctx context.Context, methodName string, pieces func() int) (crew, error) {
	c := e.plainCrew()
	if methodName != method.Deep {
		return c, nil
	}
	chosen, err := e.device()
	if err != nil {
		return c, err
	}
	encoder, err := chosen.Encoder(ctx, pieces())
	if e.Jobs == 0 && chosen.Status().GPU {
		c.workers *= gpuWorkers
	}
	c.chunk, c.encoder, c.newExtractor = 1, encoder, func() Extractor { return method.NewExtractorOn(encoder) }
	return c, err
}

// piecesIn guesses from file sizes how much the encoder will read. Standard input counts for nothing.
func piecesIn(files iter.Seq[input]) func() int {
	const recordBytes, gzipRatio = 2000, 3
	return func() (pieces int) {
		for in := range files {
			switch info, err := os.Stat(in.file); {
			case pieces >= largeJob:
				return pieces
			case err != nil || in.err != nil:
			case !in.corpus:
				pieces += rerank.EstimatePieces(info.Size())
			case filepath.Ext(in.file) == ".gz":
				pieces += int(info.Size()*gzipRatio/recordBytes) * rerank.EstimatePieces(recordBytes)
			default:
				pieces += int(info.Size()/recordBytes) * rerank.EstimatePieces(recordBytes)
			}
		}
		return pieces
	}
}
