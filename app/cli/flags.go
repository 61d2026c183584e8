package cli

import (
	"errors"
	"fmt"

	"catchword/core/lang"
	"catchword/core/nn/device"
)

// maxJobs is far more than any machine gains from.
const maxJobs = 1024

// positive is a flag's number of things.
type positive int

// Validate is called by the parser.
func (n *positive) Validate() error {
	if n != nil && *n < 1 {
		return errors.New("must be at least 1")
	}
	return nil
}

// computing is the flags of the commands that can run the deep method.
type computing struct {
	Device string    `default:"auto" enum:"auto,cpu,gpu" help:"Where the deep method runs: auto takes a GPU if that is faster; cpu; gpu takes any OpenCL device."`
	Jobs   *positive `placeholder:"N" help:"How many documents to work on at once. The default is one for each core."`
}

func (c computing) apply(s *session) {
	if c.Jobs != nil {
		s.engine.Jobs = min(int(*c.Jobs), maxJobs)
	}
	s.engine.UseDevice(device.Options{Choice: device.Choice(c.Device), OnFailure: func(err error) {
		s.tell("the GPU failed, and the CPU goes on: " + err.Error())
	}})
}

type textOrJSONL struct {
	Format string `default:"text" enum:"text,jsonl" help:"text or jsonl."`
}

type textJSONLOrCSV struct {
	Format string `default:"text" enum:"text,jsonl,csv" help:"text, jsonl or csv."`
}

func parseLanguage(flag *string) error {
	code, ok := lang.Parse(*flag)
	if !ok && *flag != "" {
		return fmt.Errorf("--lang takes a language code such as en or pt, not %q", *flag)
	} else if ok {
		*flag = code
	}
	return nil
}
