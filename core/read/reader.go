package read

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// Options adjust the reading of one file.
type Options struct {
	// Password opens a locked PDF. It does no harm to a file that needs none.
	Password string
}

// Reader reads files. It is safe for concurrent use.
type Reader struct{}

// NewReader returns a Reader, which must be closed.
func NewReader() *Reader { return &Reader{} }

// Warm starts the PDF engine in the background.
func (r *Reader) Warm() {}

// Close stops the Reader's worker processes.
func (r *Reader) Close() error { return nil }

// Extensions lists the endings of the names of files that can be read.
func Extensions() []string { return []string{".txt"} }

// Supported reports whether a file of this name can be read.
func Supported(name string) bool {
	return slices.Contains(Extensions(), strings.ToLower(filepath.Ext(name)))
}

// Read reads the file at path, which becomes the document's ID.
func (r *Reader) Read(ctx context.Context, path string, options Options) (*Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	return r.ReadStream(ctx, path, file, options)
}

// ReadStream reads a file from a stream such as standard input.
func (r *Reader) ReadStream(_ context.Context, name string, stream io.Reader, _ Options) (*Document, error) {
	data, err := io.ReadAll(io.LimitReader(stream, draft.MaxText))
	if err != nil {
		return nil, withoutPath(err)
	}
	text, err := plain.Decode(data)
	if err != nil {
		return nil, err
	}
	doc := structure(&draft.Draft{Blocks: plain.Blocks(text)})
	if doc.Text == "" {
		return nil, ErrEmpty
	}
	doc.ID = name
	return doc, nil
}
