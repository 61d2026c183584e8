//go:build unix

package app

import (
	"syscall"
	"time"
)

// cpuTime is how much the process has used, which other programs' load does not change.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
