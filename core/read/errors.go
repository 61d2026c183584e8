package read

import (
	"errors"
	"io/fs"

	"catchword/core/read/draft"
)

// Why a file cannot be read. Test for these with errors.Is. Every message is one
// line for the user, and leaves naming the file to the caller.
var (
	// ErrNeedsPassword asks for Options.Password.
	ErrNeedsPassword = draft.ErrNeedsPassword
	// ErrWrongPassword says that Options.Password does not open the file.
	ErrWrongPassword = draft.ErrWrongPassword
	// ErrEmpty is for a file without any text.
	ErrEmpty = draft.ErrEmpty
	// ErrNotText is for binary data.
	ErrNotText = draft.ErrNotText
	// ErrUnsupported is for a document in a format that has no reader.
	ErrUnsupported = draft.ErrUnsupported
	// ErrTooLarge is for a file past a limit, which the message states.
	ErrTooLarge = draft.ErrTooLarge
	// ErrTooSlow is for a file that ran out of time.
	ErrTooSlow = draft.ErrTooSlow
	// ErrDamaged is for a file that is cut short or malformed.
	ErrDamaged = draft.ErrDamaged
	// ErrNeedsOCR is for a scan when Tesseract or a language pack is missing. The
	// message says how to get it.
	ErrNeedsOCR = draft.ErrNeedsOCR
)

// withoutPath drops the operation and the path from a file system error.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
