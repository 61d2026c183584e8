package cli

import (
	"encoding/gob"
	"net"
	"sync"

	"catchword/app"
)

// request opens a connection to the window.
type request struct {
	Version string
	// Library is the folder that the caller means. A copied library may name another's socket.
	Library string
	Caller  app.Caller
	// Terminal says that the caller's standard error is one.
	Terminal bool
	// Args is a command line. With Show, it is paths for the window to import.
	Args []string
	Show bool
}

type frameKind int

const (
	// From the window.
	frameRefused frameKind = iota + 1 // this is not the library's window
	frameAccepted
	frameStdout
	frameStderr
	frameRead  // send the next piece of standard input
	frameCatch // from now on, pass an interrupt on
	frameExit

	// From the caller.
	frameStdin // with no data at the end
	frameInterrupt
)

type frame struct {
	Kind frameKind
	Data []byte
	Code int
	// Failure is why standard input could not be read.
	Failure string
}

// wire is one end of a connection. Any goroutine may send, and one receives.
type wire struct {
	decoder *gob.Decoder
	sending sync.Mutex
	encoder *gob.Encoder
}

func newWire(conn net.Conn) *wire {
	return &wire{decoder: gob.NewDecoder(conn), encoder: gob.NewEncoder(conn)}
}

func (w *wire) send(f frame) error {
	w.sending.Lock()
	defer w.sending.Unlock()
	return w.encoder.Encode(f)
}

func (w *wire) receive() (f frame, err error) {
	err = w.decoder.Decode(&f)
	return f, err
}
