// Package opencl runs the encoder, and the matrix products of training, on an OpenCL 1.1 device.
// The driver is loaded at run time, without cgo.
//
// A driver can crash or hang its process, so only package device's worker calls this package, and
// what it holds on a device is freed when that process ends.
package opencl

import (
	"bytes"
	"fmt"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A handle is any of the driver's objects.
type handle uintptr

// A status is the result of a call.
type status int32

// Constants of the OpenCL headers.
const (
	typeGPU = 1 << 2
	typeAll = 0xffffffff

	deviceType          = 0x1000
	deviceComputeUnits  = 0x1002
	deviceName          = 0x102b
	driverVersion       = 0x102d
	deviceUnifiedMemory = 0x1035
	programBuildLog     = 0x1183

	memoryReadWrite = 1 << 0
	memoryReadOnly  = 1 << 2
	memoryCopyHost  = 1 << 5

	blocking = 1
)

func (s status) err(doing string) error {
	if s == 0 {
		return nil
	}
	meaning, known := map[status]string{
		-2: "the device is not available", -3: "the driver has no compiler", -4: "the device is out of memory",
		-5: "the device is out of resources", -6: "the computer is out of memory", -11: "the kernels do not compile",
		-54: "the device's work-groups are too small", -61: "the device's buffers are too small",
	}[s]
	if !known {
		meaning = "the driver refused"
	}
	return fmt.Errorf("%s: %s (OpenCL error %d)", doing, meaning, s)
}

type api struct {
	getPlatformIDs func(n uint32, platforms *handle, found *uint32) status
	getDeviceIDs   func(platform handle, kind uint64, n uint32, devices *handle, found *uint32) status
	getDeviceInfo  func(device handle, what uint32, size uintptr, value *byte, written *uintptr) status
	createContext  func(properties uintptr, n uint32, devices *handle, notify, data uintptr, s *status) handle
	createQueue    func(context, device handle, properties uint64, s *status) handle
	createProgram  func(context handle, n uint32, sources **byte, lengths *uintptr, s *status) handle
	buildProgram   func(program handle, n uint32, devices *handle, options string, notify, data uintptr) status
	getBuildInfo   func(program, device handle, what uint32, size uintptr, value *byte, written *uintptr) status
	createKernel   func(program handle, name string, s *status) handle
	createBuffer   func(context handle, flags uint64, size uintptr, host *byte, s *status) handle
	setArgument    func(kernel handle, index uint32, size uintptr, value unsafe.Pointer) status
	run            func(queue, kernel handle, dimensions uint32, offset, global, local *uintptr, waits uint32, events, event uintptr) status
	write, read    func(queue, buffer handle, block uint32, offset, size uintptr, host *byte, waits uint32, events, event uintptr) status
}

func load() (cl *api, err error) {
	library, err := openLibrary()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDriver, err)
	}
	// purego panics on a missing symbol.
	defer func() {
		if missing := recover(); missing != nil {
			cl, err = nil, fmt.Errorf("%w: %v", ErrNoDriver, missing)
		}
	}()
	cl = new(api)
	for name, function := range map[string]any{
		"clGetPlatformIDs": &cl.getPlatformIDs, "clGetDeviceIDs": &cl.getDeviceIDs, "clGetDeviceInfo": &cl.getDeviceInfo,
		"clCreateContext": &cl.createContext, "clCreateCommandQueue": &cl.createQueue,
		"clCreateProgramWithSource": &cl.createProgram, "clBuildProgram": &cl.buildProgram,
		"clGetProgramBuildInfo": &cl.getBuildInfo, "clCreateKernel": &cl.createKernel, "clCreateBuffer": &cl.createBuffer,
		"clSetKernelArg": &cl.setArgument, "clEnqueueNDRangeKernel": &cl.run,
		"clEnqueueWriteBuffer": &cl.write, "clEnqueueReadBuffer": &cl.read,
	} {
		purego.RegisterLibFunc(function, library, name)
	}
	return cl, nil
}

// query reads a property in the two calls that OpenCL wants. A failure gives nothing.
func query(get func(size uintptr, value *byte, written *uintptr) status) []byte {
	var size uintptr
	if get(0, nil, &size) != 0 || size == 0 {
		return nil
	}
	value := make([]byte, size)
	if get(size, &value[0], nil) != 0 {
		return nil
	}
	return value
}

func text(value []byte) string { return string(bytes.Trim(value, "\x00 \n")) }

// list reads a list of objects in the same way.
func list(get func(n uint32, into *handle, found *uint32) status) []handle {
	var n uint32
	if get(0, nil, &n) != 0 || n == 0 {
		return nil
	}
	handles := make([]handle, n)
	if get(n, &handles[0], nil) != 0 {
		return nil
	}
	return handles
}
