package app

import (
	"context"

	"catchword/core/read"
)

// OpenPages opens a PDF to be seen as pictures of its pages. The result must be closed.
func (e *Engine) OpenPages(ctx context.Context, path, password string) (*read.Pages, error) {
	return e.reader.OpenPages(ctx, path, read.Options{Password: password})
}
