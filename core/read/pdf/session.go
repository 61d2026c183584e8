package pdf

import (
	"context"
	"errors"
	"fmt"
	"time"

	"catchword/core/read/draft"
	"catchword/core/worker"
)

// session is one file in one worker. It opens the file again whenever the worker
// has been restarted.
type session struct {
	process *process
	source  draft.Source
	// opened is the worker's answer to opening the file, or nil if it has to.
	opened *reply
	// stepTime is the limit for opening the file, and for each page.
	stepTime time.Duration
}

func (s *session) open(ctx context.Context) (*reply, error) {
	if s.opened == nil {
		// Neither the time to start a worker nor its death while idle is this file's fault.
		if _, err := s.process.Call(ctx, request{Action: warmUp}); err != nil && !errors.Is(err, worker.ErrCrashed) {
			return nil, err
		}
		out, err := s.send(ctx, request{Action: openFile, Source: s.source})
		if errors.Is(err, worker.ErrCrashed) {
			return nil, draft.ErrDamaged
		}
		if err != nil {
			return nil, err
		}
		if s.opened = &out; out.PageCount > draft.MaxPages {
			return nil, draft.TooManyPages()
		}
	}
	return s.opened, nil
}

func (s *session) call(ctx context.Context, r request) (reply, error) {
	if _, err := s.open(ctx); err != nil {
		return reply{}, err
	}
	out, err := s.send(ctx, r)
	if out.Bloated {
		s.process.Stop()
		s.opened = nil
	}
	return out, err
}

func (s *session) send(ctx context.Context, r request) (reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.stepTime, fmt.Errorf("%w: the limit for one page is %v", draft.ErrTooSlow, s.stepTime))
	defer cancel()
	out, err := s.process.Call(ctx, r)
	if err != nil {
		s.opened = nil
		return out, err
	}
	return out, out.Failure.Err()
}

// close lets go of the file, which Windows would not let the user move.
func (s *session) close(ctx context.Context) {
	if s.opened == nil {
		return
	}
	if _, err := s.call(ctx, request{Action: closeFile}); err != nil {
		s.process.Stop()
	}
}

// pages reads every page. One that crashes or stalls the worker is marked broken,
// and the rest are still read, unless that happens too often.
func (s *session) pages(ctx context.Context, count int) ([]page, error) {
	const batch, mostFailures = 32, 4
	pages := make([]page, 0, count)
	failures, singlyUntil, size := 0, 0, 0
	for len(pages) < count {
		from := len(pages)
		to := min(from+batch, count)
		if from < singlyUntil {
			to = from + 1
		}
		out, err := s.call(ctx, request{Action: readPages, From: from, To: to})
		switch {
		case err == nil:
			pages = append(pages, out.Pages...)
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case failures == mostFailures && errors.Is(err, draft.ErrTooSlow):
			return nil, err
		case failures == mostFailures:
			return nil, draft.ErrDamaged
		case to > from+1:
			failures, singlyUntil = failures+1, to
		default:
			failures, pages = failures+1, append(pages, page{Broken: true})
		}
		for _, p := range out.Pages {
			size += p.Glyphs
		}
		if size > draft.MaxText {
			return nil, draft.TooLarge("text", draft.MaxText)
		}
	}
	return pages, nil
}
