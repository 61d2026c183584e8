package app

import (
	"time"

	"golang.org/x/sys/windows"
)

// cpuTime is how much the process has used, which other programs' load does not change.
func cpuTime() time.Duration {
	const tick = 100 * time.Nanosecond
	var created, ended, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &ended, &kernel, &user) // It fails only on a bad handle.
	return tick * (time.Duration(kernel.HighDateTime+user.HighDateTime)<<32 + time.Duration(kernel.LowDateTime) + time.Duration(user.LowDateTime))
}
