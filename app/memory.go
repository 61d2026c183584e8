package app

import (
	"os"
	"runtime/debug"
	"sync"
)

const (
	// largeShelf is the number of entries from which they fill most of the heap.
	largeShelf = 20_000
	// The collector lets the heap grow by these percentages between its runs.
	usualGrowth, browsingGrowth = 100, 30
)

// collector paces garbage collection. Go would keep as much room free as a large
// shelf fills, which pays only while bulk work makes garbage quickly.
var collector pacer

type pacer struct {
	mu    sync.Mutex
	large bool
	jobs  int
}

// working marks the start of bulk work.
func (p *pacer) working() (done func()) {
	p.change(func() { p.jobs++ })
	return func() { p.change(func() { p.jobs-- }) }
}

// holding is told the size of a shelf.
func (p *pacer) holding(entries int) {
	if entries >= largeShelf {
		p.change(func() { p.large = true })
	}
}

func (p *pacer) change(step func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	frugal := func() bool { return p.large && p.jobs == 0 }
	before := frugal()
	if step(); frugal() == before || os.Getenv("GOGC") != "" {
		return
	}
	if frugal() {
		debug.SetGCPercent(browsingGrowth)
	} else {
		debug.SetGCPercent(usualGrowth)
	}
}
