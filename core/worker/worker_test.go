package worker_test

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"catchword/core/worker"
)

type answer struct{ Process, Calls int }

// descriptorOne is where code in C prints, whatever becomes of os.Stdout.
var descriptorOne = os.Stdout

var counter = worker.Define("counter", func() func(string) answer {
	calls := 0
	return func(request string) answer {
		switch request {
		case "crash":
			panic(request)
		case "hang":
			time.Sleep(time.Hour)
		case "print":
			_, _ = os.Stdout.WriteString("stray output")
			if runtime.GOOS != "windows" {
				_, _ = descriptorOne.WriteString("a driver's output")
			}
		}
		calls++
		return answer{Process: os.Getpid(), Calls: calls}
	}
})

type place struct {
	Name string
	Size int
}

// reverser opens the memory that it is first told of, and reverses it at each call.
var reverser = worker.Define("reverser", func() func(place) string {
	var memory *worker.Memory
	return func(p place) string {
		if memory == nil {
			var err error
			if memory, err = worker.OpenMemory(p.Name, p.Size); err != nil {
				return err.Error()
			}
		}
		slices.Reverse(memory.Data)
		return ""
	}
})

func TestMain(m *testing.M) {
	worker.Main()
	os.Exit(m.Run())
}

func call(t *testing.T, p *worker.Process[string, answer], request string) answer {
	t.Helper()
	got, err := p.Call(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestWorkerKeepsItsStateInAnotherProcess(t *testing.T) {
	p := counter.New()
	defer p.Stop()
	call(t, p, "print")
	if got := call(t, p, "count"); got.Calls != 2 || got.Process == os.Getpid() {
		t.Errorf("got %+v", got)
	}
}

func TestWorkerRestartsAfterACrashOrAHang(t *testing.T) {
	for request, want := range map[string]error{"crash": worker.ErrCrashed, "hang": context.DeadlineExceeded} {
		p := counter.New()
		first := call(t, p, "count")
		limit := time.Minute
		if request == "hang" {
			limit = 50 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		if _, err := p.Call(ctx, request); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", request, err, want)
		}
		cancel()
		if got := call(t, p, "count"); got.Calls != 1 || got.Process == first.Process {
			t.Errorf("after a %s, got %+v", request, got)
		}
		p.Stop()
	}
}

func TestMemoryIsSharedAndLeavesNoFile(t *testing.T) {
	memory, err := worker.NewMemory(3)
	if err != nil {
		t.Fatal(err)
	}
	defer memory.Close()
	p := reverser.New()
	defer p.Stop()
	for text, want := range map[string]string{"abc": "cba", "xyz": "zyx"} {
		copy(memory.Data, text)
		if failure, err := p.Call(t.Context(), place{memory.Name, 3}); err != nil || string(memory.Data) != want {
			t.Errorf("got %q, %q, %v", memory.Data, failure, err)
		}
	}
	unopened, err := worker.NewMemory(3)
	if err != nil {
		t.Fatal(err)
	}
	unopened.Close()
	for _, name := range []string{memory.Name, unopened.Name} {
		if _, err := os.Stat(name); err == nil {
			t.Errorf("%s is left", name)
		}
	}
}

func TestPoolHasAtMostAWorkerForEachCore(t *testing.T) {
	pool := counter.NewPool()
	defer pool.Close()
	var mu sync.Mutex
	var jobs sync.WaitGroup
	processes := map[int]bool{}
	for range 4 * runtime.GOMAXPROCS(0) {
		jobs.Go(func() {
			err := pool.Use(t.Context(), func(ctx context.Context, p *worker.Process[string, answer]) error {
				got, err := p.Call(ctx, "count")
				mu.Lock()
				defer mu.Unlock()
				processes[got.Process] = true
				return err
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	jobs.Wait()
	if len(processes) > runtime.GOMAXPROCS(0) {
		t.Errorf("%d workers ran", len(processes))
	}
}

func TestClosingAPoolEndsItsJobs(t *testing.T) {
	pool := counter.NewPool()
	hang := func(ctx context.Context, p *worker.Process[string, answer]) error {
		go pool.Close()
		_, err := p.Call(ctx, "hang")
		return err
	}
	for range 2 {
		if err := pool.Use(t.Context(), hang); !errors.Is(err, worker.ErrClosed) {
			t.Errorf("got %v", err)
		}
	}
}

func TestATakenWorkerStaysWarmUntilThePoolCloses(t *testing.T) {
	pool := counter.NewPool()
	p := pool.Take()
	defer p.Stop()
	first := call(t, p, "count")
	pool.Keep(p)
	if got := call(t, pool.Take(), "count"); got != (answer{first.Process, 2}) {
		t.Errorf("after Keep, got %+v", got)
	}
	pool.Close()
	if pool.Keep(p); call(t, p, "count").Calls != 1 {
		t.Error("a closed pool left a worker running")
	}
}
