// Package app holds Catchword's use cases. The command line and the window are
// two thin faces on them.
package app

import (
	"context"
	"fmt"
	"runtime"

	"catchword/core/method"
	"catchword/core/nn/device"
	"catchword/core/read"
)

// StandardInput is the path that stands for Inputs.Stdin.
const StandardInput = "-"

// A chunk of records is large enough that handing it over costs nothing, and
// small enough that all workers finish together.
const chunkRecords, chunkBytes = 64, 32 << 10

// Extractor finds keyphrases. Each goroutine needs its own.
type Extractor interface {
	Extract(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error)
}

// Engine reads documents and extracts their phrases, several at a time.
type Engine struct {
	// Jobs is how many documents are worked on at once; 0 suits the machine.
	Jobs int
	// SpareCores is how many cores Refine leaves to the user, if it can.
	SpareCores int
	// DefaultMethod is used where no method is asked for.
	DefaultMethod string
	// NewExtractor makes the extractors that need no device.
	NewExtractor func() Extractor
	// Caller says what relative paths start from.
	Caller  Caller
	reader  *read.Reader
	cores   int
	devices devices
}

// NewEngine returns an engine that uses every core. It must be closed.
func NewEngine() *Engine {
	return &Engine{
		cores:         runtime.GOMAXPROCS(0),
		DefaultMethod: method.Default,
		NewExtractor:  func() Extractor { return method.NewExtractor() },
		reader:        read.NewReader(),
	}
}

// Warm starts the PDF engine in the background, so that the first PDF does not wait for it.
func (e *Engine) Warm() { e.reader.Warm() }

// Close stops the engine's worker processes.
func (e *Engine) Close() error {
	e.UseDevice(device.Options{})
	return e.reader.Close()
}

func (e *Engine) read(ctx context.Context, in input, password string) (*read.Document, error) {
	switch {
	case in.err != nil:
		return nil, in.err
	case in.record != nil:
		return in.record.Document(), nil
	case in.stream != nil:
		return e.reader.ReadStream(ctx, in.path, in.stream, read.Options{Password: password})
	}
	doc, err := e.reader.Read(ctx, in.file, read.Options{Password: password})
	if err == nil {
		doc.ID = in.path
	}
	return doc, err
}

// contain, when deferred, turns a panic over one document into that document's error.
func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a fault in Catchword stopped work on this document: %v", cause)
	}
}
