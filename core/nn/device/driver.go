package device

import (
	"context"
	"errors"
	"fmt"
	"time"

	"catchword/core/nn"
	"catchword/core/nn/opencl"
	"catchword/core/nn/section"
	"catchword/core/worker"
)

// A driver is OpenCL in another process. Tests put a double in its place.
type driver interface {
	// list gives the devices, the most promising first.
	list(ctx context.Context) ([]opencl.Info, error)
	// load puts the stack on the device with the given index.
	load(ctx context.Context, index int, stack *nn.Stack) error
	encode(ctx context.Context, sequences [][]int32) ([]float32, error)
	// stop frees everything. The driver can then load again.
	stop()
}

type operation int

const (
	listDevices operation = iota
	loadStack
	encodeBatch
)

type request struct {
	Operation operation
	Device    int
	Stack     []byte
	Sequences [][]int32
}

type reply struct {
	Devices []opencl.Info
	Vectors []byte
	Failure string
}

// patience is how long a driver may take, to compile or over one batch, before it counts as hung.
const patience = 2 * time.Minute

var openCLWorker = worker.Define("opencl", func() func(request) reply {
	var s server
	return func(r request) reply {
		answer, err := s.answer(r)
		if err != nil {
			return reply{Failure: err.Error()}
		}
		return answer
	}
})

type server struct {
	devices []opencl.Device
	encoder *opencl.Encoder
	vectors []float32
}

func (s *server) answer(r request) (answer reply, err error) {
	if s.devices == nil {
		if s.devices, err = opencl.Devices(); err != nil {
			return answer, err
		}
	}
	switch {
	case r.Operation == listDevices:
		for _, d := range s.devices {
			answer.Devices = append(answer.Devices, d.Info)
		}
	case r.Operation == loadStack && r.Device < len(s.devices):
		var stack *nn.Stack
		if stack, err = nn.ParseStack(r.Stack, nn.Bundled().Embeddings); err == nil {
			s.encoder, err = s.devices[r.Device].Load(stack)
		}
	case r.Operation == encodeBatch && s.encoder != nil:
		s.vectors = append(s.vectors[:0], make([]float32, nn.Rows(r.Sequences)*nn.Width)...)
		answer.Vectors, err = section.Bytes(s.vectors), s.encoder.Encode(s.vectors, r.Sequences)
	default:
		err = worker.ErrCrashed // and this is its successor, which knows nothing
	}
	return answer, err
}

type workerDriver struct {
	process *worker.Process[request, reply]
}

func (w workerDriver) call(ctx context.Context, r request) (reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("the driver did not answer within %v", patience))
	defer cancel()
	answer, err := w.process.Call(ctx, r)
	if err == nil && answer.Failure != "" {
		err = errors.New(answer.Failure)
	}
	return answer, err
}

func (w workerDriver) list(ctx context.Context) ([]opencl.Info, error) {
	answer, err := w.call(ctx, request{Operation: listDevices})
	return answer.Devices, err
}

func (w workerDriver) load(ctx context.Context, index int, stack *nn.Stack) error {
	// The worker has its own copy of the table, in the same binary.
	if stack.Embeddings != nn.Bundled().Embeddings {
		return errors.New("only the bundled embeddings can be put on a device")
	}
	_, err := w.call(ctx, request{Operation: loadStack, Device: index, Stack: stack.Marshal()})
	return err
}

func (w workerDriver) encode(ctx context.Context, sequences [][]int32) ([]float32, error) {
	answer, err := w.call(ctx, request{Operation: encodeBatch, Sequences: sequences})
	return section.View[float32](answer.Vectors), err
}

func (w workerDriver) stop() { w.process.Stop() }
