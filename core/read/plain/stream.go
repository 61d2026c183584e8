package plain

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Unpacked returns what a stream holds, whether it is gzip, bzip2 or neither.
func Unpacked(stream io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(stream, 64<<10)
	switch head, _ := buffered.Peek(10); { // An error comes again with the next read.
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return gzip.NewReader(buffered)
	case bytes.HasPrefix(head, []byte("BZh")) && bytes.HasSuffix(head, []byte("1AY&SY")):
		return bzip2.NewReader(buffered), nil
	}
	return buffered, nil
}

// Unmarked turns a stream that has a byte order mark into UTF-8 without one.
func Unmarked(stream io.Reader) io.Reader {
	return transform.NewReader(stream, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}
