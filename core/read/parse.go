package read

import (
	"context"
	"errors"
	"runtime/debug"

	"catchword/core/read/draft"
	"catchword/core/read/markup"
	"catchword/core/read/office"
	"catchword/core/worker"
)

// Markup and office formats are parsed in a worker, which can be killed, because
// some inputs take their parsers quadratic time or unbounded stack.
var parserWorker = worker.Define("parser", func() func(parseRequest) parseReply {
	debug.SetMaxStack(64 << 20)
	return func(r parseRequest) parseReply {
		d, name, err := parse(r.Format, r.Source)
		return parseReply{Draft: d, Format: name, Failure: draft.Fail(withoutPath(err))}
	}
})

type parseRequest struct {
	Format format
	Source draft.Source
}

type parseReply struct {
	Draft   *draft.Draft
	Format  string
	Failure draft.Failure
}

func (r *Reader) parseInWorker(ctx context.Context, request parseRequest) (reply parseReply, err error) {
	err = r.parsers.Use(ctx, func(ctx context.Context, p *worker.Process[parseRequest, parseReply]) error {
		ctx, cancel := draft.WithFileTime(ctx)
		defer cancel()
		// An idle worker may have been killed, through no fault of this file.
		if reply, err = p.Call(ctx, request); errors.Is(err, worker.ErrCrashed) {
			reply, err = p.Call(ctx, request)
		}
		return err
	})
	switch {
	case errors.Is(err, worker.ErrCrashed):
		return reply, ErrDamaged
	case err != nil:
		return reply, err
	}
	return reply, reply.Failure.Err()
}

// parse also returns the name of the format.
func parse(f format, source draft.Source) (*draft.Draft, string, error) {
	content, err := source.Open()
	if err != nil {
		return nil, "", err
	}
	defer content.Close()
	if f == formatZip {
		return office.Read(content, content.Size())
	}
	data, err := content.Bytes()
	if err != nil {
		return nil, "", err
	}
	d, err := map[format]func([]byte) (*draft.Draft, error){
		formatRTF: markup.RTF, formatHTML: markup.HTML, formatMarkdown: markup.Markdown, formatLaTeX: markup.LaTeX, formatEmail: markup.Email,
	}[f](data)
	return d, string(f), err
}
