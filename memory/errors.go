package memory

import (
	"errors"
	"fmt"
)

// The kinds of failure that callers act on. Stores return them through Errorf,
// with a message that names the cause and the next step.
var (
	ErrNotFound     = errors.New("no such memory")
	ErrChanged      = errors.New("the memory was changed by someone else")
	ErrInvalid      = errors.New("the input is not valid")    // retrying cannot help
	ErrUnsupported  = errors.New("this store cannot do that") // the message says why
	ErrUnavailable  = errors.New("the store is unavailable")  // down, slow, locked or talking nonsense
	ErrUnauthorized = errors.New("the store refused the token")
	ErrReadOnly     = errors.New("the store is read-only")
	ErrNoModel      = errors.New("the embedding model is not available")
)

// Errorf returns an error that reads as the formatted message alone, and matches kind in errors.Is.
func Errorf(kind error, format string, args ...any) error {
	return &kindError{kind: kind, err: fmt.Errorf(format, args...)}
}

type kindError struct{ kind, err error }

func (e *kindError) Error() string   { return e.err.Error() }
func (e *kindError) Unwrap() []error { return []error{e.kind, e.err} }

// TwinError says that Add stored nothing because a live memory has the same text.
type TwinError struct{ Twin Memory }

func (e *TwinError) Error() string {
	return "memory " + ShortID(e.Twin.ID) + " already has this text"
}
