package device

import (
	"catchword/core/nn"
	"catchword/core/nn/opencl"
	"catchword/core/nn/section"
	"catchword/core/worker"
)

type operation int

const (
	listDevices operation = iota
	loadStack
	encodeBatch
	attachMemory
	multiplyInMemory
)

type request struct {
	Operation operation
	Device    int
	Stack     []byte
	Sequences [][]int32
	Memory    string // its name
	Size      int    // of the memory
	Product   opencl.Product
}

type reply struct {
	Devices []opencl.Info
	Vectors []byte
	Failure string
}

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

// A server is the driver's side of the worker process.
type server struct {
	devices    []opencl.Device
	encoder    *opencl.Encoder
	vectors    []float32
	multiplier *opencl.Multiplier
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
	case r.Operation == attachMemory && r.Device < len(s.devices):
		var memory *worker.Memory
		if memory, err = worker.OpenMemory(r.Memory, r.Size); err == nil {
			s.multiplier, err = s.devices[r.Device].NewMultiplier(section.View[float32](memory.Data))
		}
	case r.Operation == multiplyInMemory && s.multiplier != nil:
		err = s.multiplier.Multiply(r.Product)
	default:
		err = worker.ErrCrashed // and this is its successor, which knows nothing
	}
	return answer, err
}
