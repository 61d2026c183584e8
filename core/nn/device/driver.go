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
	// attach readies the device with the given index for products that lie in the memory.
	attach(ctx context.Context, index int, memory *worker.Memory) error
	multiply(ctx context.Context, p opencl.Product) error
	// stop frees everything. The driver can then load again.
	stop()
}

// patience is how long a driver may take, to compile or over one batch, before it counts as hung.
const patience = 2 * time.Minute

type workerDriver struct {
	process *worker.Process[request, reply]
}

func newWorkerDriver() driver { return workerDriver{openCLWorker.New()} }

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

func (w workerDriver) attach(ctx context.Context, index int, memory *worker.Memory) error {
	_, err := w.call(ctx, request{Operation: attachMemory, Device: index, Memory: memory.Name, Size: len(memory.Data)})
	return err
}

func (w workerDriver) multiply(ctx context.Context, p opencl.Product) error {
	_, err := w.call(ctx, request{Operation: multiplyInMemory, Product: p})
	return err
}

func (w workerDriver) stop() { w.process.Stop() }
