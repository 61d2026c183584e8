package plain

import (
	"bytes"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"

	"catchword/core/read/draft"
)

// Decode turns a text file's bytes into UTF-8.
func Decode(data []byte) (string, error) {
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return string(data), nil
	}
	found, err := chardet.NewTextDetector().DetectBest(data)
	if err != nil {
		return "", draft.ErrNotText
	}
	encoding, _ := charset.Lookup(found.Charset)
	if encoding == nil {
		return "", draft.ErrNotText
	}
	if data, err = encoding.NewDecoder().Bytes(data); err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", draft.ErrNotText
	}
	return string(data), nil
}
