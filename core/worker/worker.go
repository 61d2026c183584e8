// Package worker runs code that may crash or hang, such as the PDF engine, in a
// child process of the same binary, which can be killed and started again.
//
// A package declares its kind of worker once:
//
//	var engine = worker.Define("pdf", func() func(request) reply { ... })
//
// and the program calls Main before anything else. Requests and replies travel
// as gob, so their fields must be exported, and bulk data is fastest as []byte,
// or faster still in a Memory.
package worker

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
)

// kindVariable tells a child which kind of worker it is.
const kindVariable = "CATCHWORD_WORKER"

var (
	servers    = map[string]func(){}
	mainCalled atomic.Bool
)

// Kind is a kind of worker, which answers each Request with a Reply.
type Kind[Request, Reply any] struct{ name string }

// Define declares a kind of worker, and belongs in a package-level variable.
// start runs once in each worker process, and returns the function that
// answers that process's requests, one at a time.
func Define[Request, Reply any](name string, start func() func(Request) Reply) Kind[Request, Reply] {
	servers[name] = func() { serve(start) }
	return Kind[Request, Reply]{name: name}
}

// Main must be the first call of main, and of TestMain in tests that use
// workers. In a worker it serves requests and never returns. Otherwise it
// returns at once.
func Main() {
	mainCalled.Store(true)
	name := os.Getenv(kindVariable)
	if name == "" {
		return
	}
	if server, known := servers[name]; known {
		server()
	}
	fmt.Fprintf(os.Stderr, "%s names no worker: %q\n", kindVariable, name)
	os.Exit(2)
}

func serve[Request, Reply any](start func() func(Request) Reply) {
	// The parent decides what an interrupt at the terminal means.
	signal.Ignore(os.Interrupt)
	// A driver written in C may print, and that must not get among the replies.
	replies, err := takeStdout()
	if err != nil {
		os.Exit(1)
	}
	out := bufio.NewWriterSize(replies, 64<<10)
	requests := make(chan Request)
	// Reading goes on during a request, so that a stuck worker ends with its parent.
	go func() {
		decoder := gob.NewDecoder(os.Stdin)
		for {
			var request Request
			if decoder.Decode(&request) != nil {
				os.Exit(0)
			}
			requests <- request
		}
	}()
	answer, encoder := start(), gob.NewEncoder(out)
	for request := range requests {
		if encoder.Encode(answer(request)) != nil || out.Flush() != nil {
			os.Exit(1)
		}
	}
}
