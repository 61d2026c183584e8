package opencl

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

var (
	// ErrNoDriver means that the OpenCL library cannot be loaded.
	ErrNoDriver = errors.New("no OpenCL driver is installed")
	// ErrNoDevice means that the library is there, but no driver offers a device.
	ErrNoDevice = errors.New("OpenCL lists no device; the graphics driver may lack OpenCL support")
)

// Info describes a device.
type Info struct {
	Name, Driver string
	GPU          bool
}

// A Device is something that OpenCL can compute on.
type Device struct {
	Info
	cl   *api
	id   handle
	rank uint64
}

// Devices lists at least one device, the most promising first: GPUs with their own memory, other GPUs,
// then the rest, each by their number of compute units.
func Devices() ([]Device, error) {
	cl, err := load()
	if err != nil {
		return nil, err
	}
	var devices []Device
	for _, platform := range list(cl.getPlatformIDs) {
		for _, id := range list(func(n uint32, into *handle, found *uint32) status {
			return cl.getDeviceIDs(platform, typeAll, n, into, found)
		}) {
			devices = append(devices, describe(cl, id))
		}
	}
	if len(devices) == 0 {
		return nil, ErrNoDevice
	}
	slices.SortStableFunc(devices, func(a, b Device) int { return cmp.Compare(b.rank, a.rank) })
	return devices, nil
}

func describe(cl *api, id handle) Device {
	property := func(what uint32) []byte {
		return query(func(size uintptr, value *byte, written *uintptr) status {
			return cl.getDeviceInfo(id, what, size, value, written)
		})
	}
	number := func(what uint32) uint64 {
		return binary.LittleEndian.Uint64(append(property(what), make([]byte, 8)...))
	}
	d := Device{
		Info: Info{text(property(deviceName)), text(property(driverVersion)), number(deviceType)&typeGPU != 0},
		cl:   cl, id: id, rank: number(deviceComputeUnits),
	}
	if d.GPU {
		d.rank |= 1 << 32
		if number(deviceUnifiedMemory) == 0 {
			d.rank |= 1 << 33
		}
	}
	return d
}
