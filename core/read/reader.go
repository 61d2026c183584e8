package read

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"catchword/core/read/draft"
	"catchword/core/read/ocr"
	"catchword/core/read/pdf"
	"catchword/core/read/plain"
	"catchword/core/worker"
)

// Options adjust the reading of one file.
type Options struct {
	// Password opens a locked PDF. It does no harm to a file that needs none.
	Password string
}

// Reader reads files. It is safe for concurrent use. Every format but plain text
// is parsed in a worker process, so the program must have called worker.Main.
type Reader struct {
	pdfs    *pdf.Engine
	parsers *worker.Pool[parseRequest, parseReply]
}

// NewReader returns a Reader, which must be closed. It starts nothing yet.
func NewReader() *Reader {
	return &Reader{pdfs: pdf.NewEngine(), parsers: parserWorker.NewPool()}
}

// Warm starts the PDF engine in the background, so that the first PDF need not
// wait for it.
func (r *Reader) Warm() { r.pdfs.Warm() }

// Close ends the reads in progress and stops the worker processes.
func (r *Reader) Close() error {
	r.pdfs.Close()
	r.parsers.Close()
	return nil
}

// Read reads the file at path, which becomes the document's ID.
func (r *Reader) Read(ctx context.Context, path string, options Options) (*Document, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, fmt.Errorf("%w: it is a folder", ErrUnsupported)
	case info.Mode().IsRegular() && !isOwnDescriptor(path):
		return r.read(ctx, path, draft.Source{Path: path, Password: options.Password})
	}
	pipe, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer pipe.Close()
	return r.ReadStream(ctx, path, pipe, options)
}

// Pages draws the pages of a PDF.
type Pages = pdf.Pages

// OpenPages opens a PDF to draw its pages. It fails as Read does.
func (r *Reader) OpenPages(ctx context.Context, path string, options Options) (*Pages, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, withoutPath(err)
	}
	return r.pdfs.OpenPages(ctx, draft.Source{Path: path, Password: options.Password})
}

// isOwnDescriptor knows the paths that would name another file in a worker.
func isOwnDescriptor(path string) bool {
	return path == "/dev/stdin" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/")
}

// ReadStream reads a file from a stream such as standard input. name becomes the
// document's ID, and its ending, if it has one, is a hint of the format.
func (r *Reader) ReadStream(ctx context.Context, name string, stream io.Reader, options Options) (*Document, error) {
	data, err := io.ReadAll(io.LimitReader(stream, draft.MaxHeld+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if len(data) > draft.MaxHeld {
		return nil, draft.TooLarge("a stream", draft.MaxHeld)
	}
	return r.read(ctx, name, draft.Source{Data: data, Password: options.Password})
}

// read returns as soon as ctx ends. What is not done in a worker takes linear
// time, and is left to finish unseen.
func (r *Reader) read(ctx context.Context, name string, source draft.Source) (*Document, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	var doc *Document
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("%w, or Catchword has a fault (%v)", ErrDamaged, fault)
			}
			done <- err
		}()
		doc, err = r.document(ctx, name, source)
	}()
	select {
	case err := <-done:
		return doc, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (r *Reader) document(ctx context.Context, name string, source draft.Source) (*Document, error) {
	d, formatName, err := r.draft(ctx, name, source)
	if err != nil {
		return nil, withoutPath(err)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if formatName != string(formatPDF) && formatName != string(formatImage) {
		findTitle(d)
	}
	doc := structure(d)
	switch {
	case doc.Text == "" && len(d.Warnings) > 0:
		return nil, fmt.Errorf("%w (%s)", ErrEmpty, d.Warnings[0])
	case doc.Text == "":
		return nil, ErrEmpty
	case len(doc.Text) > draft.MaxText:
		return nil, draft.TooLarge("text", draft.MaxText)
	}
	doc.ID, doc.Format = name, formatName
	doc.describe(d)
	return doc, nil
}

func (r *Reader) draft(ctx context.Context, name string, source draft.Source) (d *draft.Draft, formatName string, err error) {
	content, err := source.Open()
	if err != nil {
		return nil, "", err
	}
	defer content.Close()
	f, err := inspect(name, content)
	if err != nil {
		return nil, "", err
	}
	switch f {
	case formatPDF:
		d, err = r.pdfs.Read(ctx, source)
	case formatImage:
		d, err = ocr.ReadPicture(ctx, content)
	case formatText:
		d, err = readText(content)
	default:
		reply, err := r.parseInWorker(ctx, parseRequest{Format: f, Source: source})
		return reply.Draft, reply.Format, err
	}
	return d, string(f), err
}

// inspect finds a file's format, and refuses one that is empty or too large.
func inspect(name string, content *draft.Content) (format, error) {
	if content.Size() == 0 {
		return "", ErrEmpty
	}
	head := make([]byte, min(content.Size(), headSize))
	if _, err := content.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	f, err := identify(name, head)
	if err != nil {
		return "", err
	}
	limit := draft.MaxText
	switch f {
	case formatPDF, formatZip, formatImage:
		limit = draft.MaxFile
	case formatRTF, formatEmail, formatHTML: // pictures may be inside
		limit = draft.MaxHeld
	default:
		// A film or a disk image is refused for what it is, and without reading it all.
		if content.Size() > 16*headSize {
			if _, err := plain.Decode(head, ""); err != nil {
				return "", err
			}
		}
	}
	if content.Size() > int64(limit) {
		return "", draft.TooLarge("a file of this kind", limit)
	}
	return f, nil
}

func readText(content *draft.Content) (*draft.Draft, error) {
	data, err := content.Bytes()
	if err != nil {
		return nil, err
	}
	text, err := plain.Decode(data, "")
	if err != nil {
		return nil, err
	}
	return &draft.Draft{Blocks: plain.Blocks(text)}, nil
}
