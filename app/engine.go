// Package app holds Catchword's use cases. The command line and the window are
// two thin faces on them.
package app

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"runtime"
	"strings"

	"catchword/core/method"
	"catchword/core/nn/device"
	"catchword/core/read"
	"catchword/library"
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

// Inputs are the files, folders and corpora to work on.
type Inputs struct {
	Paths    []string
	Password string
	// Stdin holds one document or a corpus. If it is nil, "-" is a file's name.
	Stdin io.Reader
	// Skipped, if set, counts the files passed over in folders.
	Skipped *read.Skipped
}

// input is one file or record, or the reason that there is none.
type input struct {
	// path is as the user gave it, and file is absolute.
	path, file string
	// folders are the names from the folder that the user gave down to the file.
	folders []string
	corpus  bool
	// namesake is as in library.Item.
	namesake library.ID
	record   *read.Record
	stream   io.Reader
	err      error
}

// name identifies the input in a message.
func (in input) name() string {
	if in.record != nil {
		return in.path + ": record " + in.record.ID
	}
	return in.path
}

func (e *Engine) chunks(ctx context.Context, inputs Inputs, records int) iter.Seq[[]input] {
	return func(yield func([]input) bool) {
		out := chunker{yield, records}
		for rest := inputs.Paths; len(rest) > 0; {
			files := 0
			for files < len(rest) && (rest[files] != StandardInput || inputs.Stdin == nil) {
				files++
			}
			for file := range e.walk(ctx, rest[:files], inputs.Skipped) {
				if !out.file(file) {
					return
				}
			}
			if files < len(rest) && !out.stream(inputs.Stdin) {
				return
			}
			rest = rest[min(files+1, len(rest)):]
		}
	}
}

// chunker yields a file alone, and records a few at a time. Its methods report whether more are wanted.
type chunker struct {
	yield func([]input) bool
	most  int
}

func (c chunker) file(in input) bool {
	if in.err != nil || !in.corpus {
		return c.yield([]input{in})
	}
	file, err := os.Open(in.file)
	if err != nil {
		return c.yield([]input{{path: in.path, err: withoutPath(err)}})
	}
	defer file.Close()
	return c.records(in, read.CorpusStream(in.path, file))
}

// stream takes a stream for a corpus if it opens like a JSON object, or a list of them.
func (c chunker) stream(stream io.Reader) bool {
	buffered := bufio.NewReader(stream)
	start, _ := buffered.Peek(64) // An error comes again with the next read.
	opening := strings.Join(strings.Fields(strings.TrimPrefix(string(start), "\ufeff")), "")
	if strings.HasPrefix(strings.TrimPrefix(opening, "["), `{"`) {
		return c.records(input{path: StandardInput}, read.CorpusStream(StandardInput, buffered))
	}
	return c.yield([]input{{path: StandardInput, stream: buffered}})
}

func (c chunker) records(corpus input, records iter.Seq2[*read.Record, error]) bool {
	var chunk []input
	size := 0
	for record, err := range records {
		chunk = append(chunk, input{path: corpus.path, file: corpus.file, record: record, err: err})
		if record != nil {
			size += len(record.Text)
		}
		if len(chunk) == c.most || size >= chunkBytes {
			if !c.yield(chunk) {
				return false
			}
			chunk, size = make([]input, 0, len(chunk)), 0
		}
	}
	return len(chunk) == 0 || c.yield(chunk)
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
