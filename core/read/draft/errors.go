package draft

import "errors"

// Why a file cannot be read. Package read exports and documents these.
var (
	ErrNeedsPassword = errors.New("the file is locked and needs a password")
	ErrWrongPassword = errors.New("the password is wrong")
	ErrEmpty         = errors.New("the file has no text")
	ErrNotText       = errors.New("the file is not text or a document")
	ErrUnsupported   = errors.New("this kind of file cannot be read")
	ErrTooLarge      = errors.New("the file is too large")
	ErrTooSlow       = errors.New("the file takes too long to read")
	ErrDamaged       = errors.New("the file is damaged or incomplete")
	ErrNeedsOCR      = errors.New("the file needs text recognition")
)
