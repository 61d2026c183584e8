package cli

import (
	"errors"

	"catchword/core/nn/device"
)

// maxJobs is far more than any machine gains from.
const maxJobs = 1024

type jobs int

// Validate is called by the parser.
func (j *jobs) Validate() error {
	if j != nil && *j < 1 {
		return errors.New("must be at least 1")
	}
	return nil
}

// computing is the flags of the commands that can run the deep method.
type computing struct {
	Device string `default:"auto" enum:"auto,cpu,gpu" help:"Where the deep method runs: auto takes a GPU if that is faster; cpu; gpu takes any OpenCL device."`
	Jobs   *jobs  `placeholder:"N" help:"How many documents to work on at once. The default is one for each core."`
}

func (c computing) apply(s *session) {
	if c.Jobs != nil {
		s.engine.Jobs = min(int(*c.Jobs), maxJobs)
	}
	s.engine.UseDevice(device.Options{Choice: device.Choice(c.Device), OnFailure: func(err error) {
		s.tell("the GPU failed, and the CPU goes on: " + err.Error())
	}})
}
