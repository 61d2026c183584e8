package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"catchword/core/read"
	"catchword/library"
)

// explain adds what to do on the command line to an error's message.
func explain(err error) string {
	switch {
	case errors.Is(err, read.ErrNeedsPassword):
		return err.Error() + "; give it with --password"
	case errors.Is(err, library.ErrDamaged):
		return err.Error() + `; "catchword restore" recovers it`
	case errors.Is(err, library.ErrBusy):
		return err.Error() + "; close that first, or pick another library with --library"
	case errors.Is(err, context.Canceled):
		return "interrupted"
	}
	return err.Error()
}

// note writes one line to standard error, after the results so far.
func (s *session) note(format string, args ...any) {
	_ = s.out.Flush() // The error stays in the writer, and Run reports it.
	s.tell(fmt.Sprintf(format, args...))
}

// tell writes one line to standard error, from any goroutine.
func (s *session) tell(line string) {
	s.telling.Lock()
	defer s.telling.Unlock()
	fmt.Fprintln(s.Stderr, "catchword:", oneLine(line))
}

// report tells of an input's error and warnings.
func (s *session) report(name string, err error, warnings ...string) {
	for _, warning := range warnings {
		s.note("%s: warning: %s", name, warning)
	}
	if err != nil {
		s.failed = true
		s.note("%s: %s", name, explain(err))
	}
}

func (s *session) reportSkipped(skipped read.Skipped) {
	var parts []string
	for _, kind := range []struct {
		count int
		name  string
	}{{skipped.Hidden, "hidden"}, {skipped.Temporary, "temporary"}, {skipped.CloudOnly, "cloud-only"}, {skipped.Unsupported, "unsupported"}} {
		if kind.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", kind.count, kind.name))
		}
	}
	if len(parts) > 0 {
		s.note("skipped %s: %s", counted(skipped.Total(), "file"), strings.Join(parts, ", "))
	}
}

// noteIfNone tells a person why a list is empty. A script's formats get no such line.
func (s *session) noteIfNone(count int, format, why string) {
	if count == 0 && format == formatText {
		s.note("%s", why)
	}
}
