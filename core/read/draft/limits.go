package draft

import "fmt"

// The limits on one file. docs/limits.md explains them.
const (
	// MaxFile is the size of a PDF, an image or an office file, in bytes.
	MaxFile = 2000 << 20
	// MaxText is the size of a text file, a corpus record or a document's text.
	MaxText = 128 << 20
	// MaxUnpacked is the size of the parts read from a zipped file.
	MaxUnpacked = 512 << 20
	// MaxPages is the number of pages or slides.
	MaxPages = 20000
)

// TooLarge returns an ErrTooLarge that states a limit in bytes.
func TooLarge(what string, limit int) error {
	return fmt.Errorf("%w: the limit for %s is %d MB", ErrTooLarge, what, limit>>20)
}
