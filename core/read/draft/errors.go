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

// Failure is an error in a form that crosses from a worker process. The zero
// value is no error.
type Failure struct {
	Message string
	// Cause is the message of the error above that it wraps, if any.
	Cause string
}

// Fail returns err as a Failure.
func Fail(err error) Failure {
	if err == nil {
		return Failure{}
	}
	cause := err
	for errors.Unwrap(cause) != nil {
		cause = errors.Unwrap(cause)
	}
	return Failure{Message: err.Error(), Cause: cause.Error()}
}

// Err returns the failure as an error, or nil.
func (f Failure) Err() error {
	if f.Message == "" {
		return nil
	}
	return f
}

func (f Failure) Error() string { return f.Message }

// Is makes errors.Is find the cause.
func (f Failure) Is(target error) bool { return target.Error() == f.Cause }
