package kernel

import (
	"sync"
	"sync/atomic"
)

// Parallel calls work on consecutive ranges of at most grain items that cover [0, n), on up to the given
// number of threads. The ranges are the same for any number of threads.
func Parallel(threads, n, grain int, work func(first, end int)) {
	if threads <= 1 || n <= grain {
		for first := 0; first < n; first += grain {
			work(first, min(n, first+grain))
		}
		return
	}
	var next atomic.Int64
	// Counting ranges and not goroutines lets the caller finish alone when no other core is free.
	var pending sync.WaitGroup
	ranges := ceilDiv(n, grain)
	pending.Add(ranges)
	drain := func() {
		for i := int(next.Add(1)) - 1; i < ranges; i = int(next.Add(1)) - 1 {
			work(i*grain, min(n, (i+1)*grain))
			pending.Done()
		}
	}
	for range min(threads, ranges) - 1 {
		go drain()
	}
	drain()
	pending.Wait()
}
