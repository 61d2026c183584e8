package app

import (
	"os"
	"runtime/debug"
	"sync"
)

const (
	// largeShelf is the number of documents from which memory is worth more collections.
	largeShelf = 20_000
	// The collector lets the heap grow by these percentages between its runs.
	loadingGrowth, usualGrowth, backgroundGrowth, browsingGrowth = 400, 100, 40, 20
)

// collector paces garbage collection. Go would keep as much room free as a large
// shelf fills, which pays only while bulk work makes garbage quickly.
var collector pacer

type pacer struct {
	mu                 sync.Mutex
	large              bool
	jobs, crews, loads int
}

// working marks the start of a pass over the library that the user waits for.
func (p *pacer) working() (done func()) { return p.during(&p.jobs) }

// running marks the start of workers, beside whom the user may browse for hours.
func (p *pacer) running() (done func()) { return p.during(&p.crews) }

// loading marks the start of filling a large shelf, which keeps half of what it allocates.
func (p *pacer) loading() (done func()) { return p.during(&p.loads) }

func (p *pacer) during(count *int) (done func()) {
	p.change(func() { *count++ })
	return func() { p.change(func() { *count-- }) }
}

// holding is told the size of a shelf.
func (p *pacer) holding(entries int) {
	if entries >= largeShelf {
		p.change(func() {
			if !p.large {
				go debug.FreeOSMemory() // The load's garbage would stay resident for long.
			}
			p.large = true
		})
	}
}

func (p *pacer) growth() int {
	switch {
	case p.loads > 0:
		return loadingGrowth
	case p.jobs > 0:
		return usualGrowth
	case p.large && p.crews > 0:
		return backgroundGrowth
	case p.large:
		return browsingGrowth
	}
	return usualGrowth
}

func (p *pacer) change(step func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.growth()
	if step(); p.growth() != before && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(p.growth())
	}
}
