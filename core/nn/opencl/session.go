package opencl

import (
	"cmp"
	"fmt"
	"unsafe"

	"catchword/core/nn/section"
)

// A session is a compiled program and a queue on one device. After the first failure it does nothing.
type session struct {
	cl                      *api
	context, queue, program handle
	err                     error
}

// try makes a call unless an earlier one failed.
func (s *session) try(doing string, call func() status) {
	if s.err == nil {
		s.err = call().err(doing)
	}
}

func (s *session) create(doing string, call func(*status) handle) (h handle) {
	s.try(doing, func() (result status) {
		h = call(&result)
		return result
	})
	return h
}

func newSession(d Device, source, options string) *session {
	const opening, compiling = "opening the device", "compiling"
	options = fmt.Sprintf("-cl-mad-enable -DTILE=%d %s", tile, options)
	s, code, length := &session{cl: d.cl}, unsafe.StringData(source), uintptr(len(source))
	s.context = s.create(opening, func(r *status) handle { return s.cl.createContext(0, 1, &d.id, 0, 0, r) })
	s.queue = s.create(opening, func(r *status) handle { return s.cl.createQueue(s.context, d.id, 0, r) })
	s.program = s.create(compiling, func(r *status) handle { return s.cl.createProgram(s.context, 1, &code, &length, r) })
	s.try(compiling, func() status { return s.cl.buildProgram(s.program, 1, &d.id, options, 0, 0) })
	if s.err != nil && s.program != 0 {
		log := text(query(func(size uintptr, value *byte, written *uintptr) status {
			return s.cl.getBuildInfo(s.program, d.id, programBuildLog, size, value, written)
		}))
		s.err = fmt.Errorf("%w: %.300s", s.err, cmp.Or(log, "the compiler left no message"))
	}
	return s
}

func (s *session) kernel(name string) handle {
	return s.create("finding a kernel", func(r *status) handle { return s.cl.createKernel(s.program, name, r) })
}

// allocate makes a buffer of n values of four bytes.
func (s *session) allocate(n int) handle {
	return s.create("reserving memory", func(r *status) handle {
		return s.cl.createBuffer(s.context, memoryReadWrite, uintptr(4*n), nil, r)
	})
}

// upload makes a buffer that never changes.
func upload[T section.Number](s *session, values []T) handle {
	data := section.Bytes(values)
	return s.create("copying the weights", func(r *status) handle {
		return s.cl.createBuffer(s.context, memoryReadOnly|memoryCopyHost, uintptr(len(data)), &data[0], r)
	})
}

func write[T section.Number](s *session, buffer handle, values []T) {
	data := section.Bytes(values)
	s.try("sending work", func() status {
		return s.cl.write(s.queue, buffer, blocking, 0, uintptr(len(data)), &data[0], 0, 0, 0)
	})
}

// read fetches the values of a buffer from first on.
func (s *session) read(values []float32, buffer handle, first int) {
	data := section.Bytes(values)
	s.try("fetching results", func() status {
		return s.cl.read(s.queue, buffer, blocking, uintptr(4*first), uintptr(len(data)), &data[0], 0, 0, 0)
	})
}

// A grid is across × down work-groups of the given number of threads.
type grid struct{ threads, across, down int }

// run queues a kernel whose arguments are buffers and then integers.
func (s *session) run(kernel handle, g grid, buffers []handle, integers ...int32) {
	const doing = "starting a kernel"
	for i := range buffers {
		s.try(doing, func() status {
			return s.cl.setArgument(kernel, uint32(i), unsafe.Sizeof(buffers[i]), unsafe.Pointer(&buffers[i]))
		})
	}
	for i := range integers {
		s.try(doing, func() status {
			return s.cl.setArgument(kernel, uint32(len(buffers)+i), 4, unsafe.Pointer(&integers[i]))
		})
	}
	global, local := [2]uintptr{uintptr(g.threads * g.across), uintptr(g.down)}, [2]uintptr{uintptr(g.threads), 1}
	s.try(doing, func() status { return s.cl.run(s.queue, kernel, 2, nil, &global[0], &local[0], 0, 0, 0) })
}
