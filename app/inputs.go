package app

import (
	"bufio"
	"context"
	"io"
	"iter"
	"os"
	"strings"

	"catchword/core/read"
	"catchword/library"
	"catchword/library/catalogue"
)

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
	// inFolder is set for a file that was not named.
	inFolder bool
	// corpus is set for a file of records, and format too if it is a catalogue's.
	corpus bool
	format catalogue.Format
	// namesake is as in library.Item.
	namesake library.ID
	record   *read.Record
	// original is the catalogue record that record is the text of.
	original *catalogue.Record
	// subjects are those that a corpus folder keeps beside a text.
	subjects []catalogue.Subject
	warnings []string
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
	if in.format != "" {
		return c.gather(catalogueInputs(in))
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
	return c.gather(func(yield func(input) bool) {
		for record, err := range records {
			if !yield(input{path: corpus.path, file: corpus.file, record: record, err: err}) {
				return
			}
		}
	})
}

func (c chunker) gather(records iter.Seq[input]) bool {
	var chunk []input
	size := 0
	for in := range records {
		if chunk = append(chunk, in); in.record != nil {
			size += len(in.record.Text)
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
