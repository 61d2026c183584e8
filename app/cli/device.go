package cli

import "catchword/core/nn/device"

// computing is the flag of the commands that can run the deep method.
type computing struct {
	Device string `default:"auto" enum:"auto,cpu,gpu" help:"Where the deep method runs: auto takes a GPU if that is faster; cpu; gpu takes any OpenCL device."`
}

func (c computing) apply(s *session) {
	s.engine.UseDevice(device.Options{Choice: device.Choice(c.Device), OnFailure: func(err error) {
		s.tell("the GPU failed, and the CPU goes on: " + err.Error())
	}})
}
