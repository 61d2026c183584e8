// Package device chooses where the encoder and training run: on the CPU, or on an OpenCL device in a
// worker process. A Device serves the encoder, and a Multiplier serves training.
package device

import (
	"context"
	"errors"
	"fmt"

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

var errNotGPU = errors.New("it is not a GPU")

// Options adjust a Device or a Multiplier. The zero value chooses automatically.
// The functions may be nil, and are called on any goroutine.
type Options struct {
	Choice Choice
	// Cache is the folder that remembers checks. The default is in the user's cache folder.
	Cache string
	// OnFailure is told when a device fails in use and the CPU takes over.
	// It may call Status, and no other method.
	OnFailure func(error)
	// OnTraining is told the name of the device that a Multiplier has started.
	OnTraining func(name string)
}

func (o Options) failed(err error) {
	if o.OnFailure != nil {
		o.OnFailure(err)
	}
}

func tookOver(name string, err error) error {
	return fmt.Errorf("%s failed, so the CPU took over: %w", name, err)
}

func (c Choice) check() error {
	if c != "" && c != Auto && c != CPU && c != GPU {
		return fmt.Errorf("there is no device %q: choose auto, cpu or gpu", c)
	}
	return nil
}

// unmet is the caller's error after a search that ended in err. It is nil if the CPU will do.
func (c Choice) unmet(ctx context.Context, err error) error {
	if err != nil && ctx.Err() == nil && c == GPU {
		return fmt.Errorf("cannot use a GPU: %w", err)
	}
	return ctx.Err()
}

// search names the first device that the choice allows and that starts. Without one, the driver is stopped.
func search(ctx context.Context, d driver, choice Choice, start func(index int, info opencl.Info) error) (string, error) {
	devices, err := d.list(ctx)
	if err != nil {
		d.stop()
		return "", err
	}
	var objections []error
	for i, info := range devices {
		if err = errNotGPU; info.GPU || choice == GPU {
			err = start(i, info)
		}
		if err == nil {
			return info.Name, nil
		}
		d.stop() // frees whatever the attempt left on the device
		objections = append(objections, fmt.Errorf("%s: %w", info.Name, err))
	}
	return "", errors.Join(objections...)
}
