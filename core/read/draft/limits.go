package draft

import (
	"context"
	"fmt"
	"time"
)

// The limits on one file. docs/limits.md explains them.
const (
	// MaxFile is the size of a PDF, an image or an office file, in bytes.
	MaxFile = 2000 << 20
	// MaxHeld is the size of a stream, or of an RTF, HTML or e-mail file.
	MaxHeld = 900 << 20
	// MaxText is the size of a text file, a corpus record or a document's text.
	MaxText = 128 << 20
	// MaxUnpacked is the size of the parts read from a zipped file.
	MaxUnpacked = 512 << 20
	// MaxPages is the number of pages or slides.
	MaxPages = 20000
	// MaxFileTime is for all of a file's text, apart from text recognition.
	MaxFileTime = 10 * time.Minute
	// MaxStepTime is for opening a PDF, and for each of its pages.
	MaxStepTime = time.Minute
	// MaxScanTime is for recognising the text of one page.
	MaxScanTime = 3 * time.Minute
)

// TooLarge returns an ErrTooLarge that states a limit in bytes.
func TooLarge(what string, limit int) error {
	return fmt.Errorf("%w: the limit for %s is %d MB", ErrTooLarge, what, limit>>20)
}

// TooManyPages returns an ErrTooLarge that states MaxPages.
func TooManyPages() error {
	return fmt.Errorf("%w: the limit is %d pages", ErrTooLarge, MaxPages)
}

// WithFileTime returns a context that ends with ErrTooSlow after MaxFileTime.
func WithFileTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, MaxFileTime, fmt.Errorf("%w: the limit is %.0f minutes", ErrTooSlow, MaxFileTime.Minutes()))
}
