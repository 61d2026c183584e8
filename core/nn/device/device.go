package device

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
)

// leastWork is the pieces below which Auto does not even look for a GPU: a second or two of the CPU's time.
const leastWork = 100_000

var (
	errSmallWork = errors.New("the work is too small to repay starting a GPU")
	errSlower    = errors.New("it is no faster than the CPU")
)

// Status is what a settings screen shows.
type Status struct {
	Name string // such as "CPU (AVX2)"
	GPU  bool   // an OpenCL device is in use
	// Reason says why none is, if one was looked for.
	Reason string
}

// A Device hands out encoders for one stack. It is safe for concurrent use.
type Device struct {
	stack   *nn.Stack
	options Options
	driver  driver
	status  atomic.Pointer[Status]

	mu      sync.Mutex
	batcher *batcher
	refusal error // why no device will do, whatever the work
}

// New starts nothing.
func New(stack *nn.Stack, options Options) *Device {
	d := &Device{stack: stack, options: options, driver: newWorkerDriver()}
	d.useCPU(nil)
	return d
}

// Status does not wait for anything.
func (d *Device) Status() Status { return *d.status.Load() }

func (d *Device) useCPU(reason error) {
	status := Status{Name: "CPU (" + kernel.Name() + ")"}
	if reason != nil {
		status.Reason = reason.Error()
	}
	d.status.Store(&status)
}

// Encoder returns the encoder for a job of about the given number of pieces. Ask once a job, so that all
// its documents meet the same device. It fails only if ctx ends, the choice is unknown, or the choice is
// GPU and cannot be met. If a device fails later, the encoder goes on with the CPU and loses nothing.
func (d *Device) Encoder(ctx context.Context, pieces int) (nn.Encoder, error) {
	choice := d.options.Choice
	if err := choice.check(); err != nil {
		return nil, err
	} else if choice == CPU || choice != GPU && pieces < leastWork {
		return d.stack, nil
	}
	encoder, err := d.open(ctx, pieces)
	if err == nil {
		return encoder, nil
	} else if err := choice.unmet(ctx, err); err != nil {
		return nil, err
	}
	return d.stack, nil
}

func (d *Device) open(ctx context.Context, pieces int) (*batcher, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.refusal != nil {
		return nil, d.refusal
	}
	if d.batcher != nil {
		if status := d.Status(); !status.GPU {
			return nil, errors.New(status.Reason)
		}
		return d.batcher, nil
	}
	name, err := search(ctx, d.driver, d.options.Choice, func(index int, info opencl.Info) error {
		if d.options.Choice == GPU {
			return d.start(ctx, index)
		}
		return d.consider(ctx, index, info, pieces)
	})
	if err != nil {
		if ctx.Err() == nil {
			d.useCPU(err)
			if !errors.Is(err, errSmallWork) {
				d.refusal = err
			}
		}
		return nil, err
	}
	d.status.Store(&Status{Name: name + " (OpenCL)", GPU: true})
	d.batcher = startBatcher(d.driver, d.stack, func(err error) {
		err = tookOver(name, err)
		d.useCPU(err)
		d.options.failed(err)
	})
	return d.batcher, nil
}

func (d *Device) start(ctx context.Context, index int) error {
	if err := d.driver.load(ctx, index, d.stack); err != nil {
		return err
	}
	return checkResult(ctx, d.driver, d.stack)
}

// consider starts a device if its verdict, remembered or new, allows.
func (d *Device) consider(ctx context.Context, index int, info opencl.Info, pieces int) error {
	path := d.verdictPath(info)
	if v, found := recall(path); found {
		if err := v.objection(pieces); err != nil {
			return err
		}
		return d.start(ctx, index)
	}
	var v verdict
	began := time.Now()
	err := d.start(ctx, index)
	if v.Start = time.Since(began).Seconds(); err == nil {
		v.Device, v.CPU, err = checkSpeed(ctx, d.driver, d.stack)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		v.Failure = err.Error()
	}
	remember(path, v)
	v.Start = 0 // it has been paid
	return v.objection(pieces)
}

// Close stops the worker. Encoders that were handed out go on with the CPU.
func (d *Device) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.batcher != nil {
		d.batcher.stop()
		<-d.batcher.ended
		d.batcher = nil
		d.useCPU(nil)
	}
}
