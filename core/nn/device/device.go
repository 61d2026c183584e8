// Package device chooses where the encoder runs: on the CPU, or on an OpenCL device in a worker process.
package device

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
)

// A Choice is the user's setting.
type Choice string

const (
	// Auto takes a real GPU if it is right, faster, and the work repays its start. It is the default.
	Auto Choice = "auto"
	// CPU never loads a driver.
	CPU Choice = "cpu"
	// GPU takes any OpenCL device that gives right results, whatever its speed.
	GPU Choice = "gpu"
)

// leastWork is the pieces below which Auto does not even look for a GPU: a second or two of the CPU's time.
const leastWork = 100_000

var (
	errSmallWork = errors.New("the work is too small to repay starting a GPU")
	errSlower    = errors.New("it is no faster than the CPU")
	errNotGPU    = errors.New("it is not a GPU")
)

// Options adjust a Device. The zero value chooses automatically.
type Options struct {
	Choice Choice
	// Cache is the folder that remembers checks. The default is in the user's cache folder.
	Cache string
	// OnFailure is told, on another goroutine, when a device fails in use and the CPU takes over.
	// It may call Status, and no other method.
	OnFailure func(error)
}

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
	d := &Device{stack: stack, options: options, driver: workerDriver{openCLWorker.New()}}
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
	switch d.options.Choice {
	case CPU:
		return d.stack, nil
	case Auto, "":
		if pieces < leastWork {
			return d.stack, nil
		}
	case GPU:
	default:
		return nil, fmt.Errorf("there is no device %q: choose auto, cpu or gpu", d.options.Choice)
	}
	encoder, err := d.open(ctx, pieces)
	switch {
	case err == nil:
		return encoder, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case d.options.Choice == GPU:
		return nil, fmt.Errorf("cannot use a GPU: %w", err)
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
	name, err := d.search(ctx, pieces)
	if err != nil {
		d.driver.stop()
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
		err = fmt.Errorf("%s failed, so the CPU took over: %w", name, err)
		d.useCPU(err)
		if d.options.OnFailure != nil {
			d.options.OnFailure(err)
		}
	})
	return d.batcher, nil
}

// search leaves the stack on the first device that will do, and names it.
func (d *Device) search(ctx context.Context, pieces int) (string, error) {
	devices, err := d.driver.list(ctx)
	if err != nil {
		return "", err
	}
	var objections []error
	for i, info := range devices {
		if d.options.Choice == GPU {
			err = d.start(ctx, i)
		} else {
			err = d.consider(ctx, i, info, pieces)
		}
		if err == nil {
			return info.Name, nil
		}
		d.driver.stop() // frees whatever the attempt left on the device
		objections = append(objections, fmt.Errorf("%s: %w", info.Name, err))
	}
	return "", errors.Join(objections...)
}

func (d *Device) start(ctx context.Context, index int) error {
	if err := d.driver.load(ctx, index, d.stack); err != nil {
		return err
	}
	return checkResult(ctx, d.driver, d.stack)
}

// consider starts a device if its verdict, remembered or new, allows.
func (d *Device) consider(ctx context.Context, index int, info opencl.Info, pieces int) error {
	if !info.GPU {
		return errNotGPU
	}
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
