package plain

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"

	"catchword/core/read/draft"
)

var errUndecodable = fmt.Errorf("%w (if it is text, such as UTF-16 without a byte order mark, save it as UTF-8)", draft.ErrNotText)

// Decode turns a text file's bytes into UTF-8 with Unix line ends and no byte order
// mark. label is the encoding that the file declares, or "" to leave that to chardet.
func Decode(data []byte, label string) (string, error) {
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 || strings.HasPrefix(strings.ToLower(label), "iso-2022") {
		if label == "" {
			if found, err := chardet.NewTextDetector().DetectBest(data); err == nil {
				// The standard labels lack the hyphen of chardet's "GB-18030".
				label = strings.Replace(found.Charset, "GB-", "GB", 1)
			}
		}
		encoding, _ := charset.Lookup(label)
		if encoding == nil {
			return "", errUndecodable
		}
		data, _ = encoding.NewDecoder().Bytes(data)
	}
	if !isText(data) {
		return "", errUndecodable
	}
	return UnixLines(strings.TrimPrefix(string(data), "\ufeff")), nil
}

// UnixLines ends each line with a line feed alone.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// isText reports whether UTF-8 is nearly free of the control codes that binary
// data is full of.
func isText(data []byte) bool {
	controls := bytes.Count(data, []byte("\ufffd")) / 4
	for _, c := range data {
		if c < '\t' || c > '\r' && c < ' ' && c != 0x1A && c != 0x1B {
			controls++
		}
	}
	return controls*100 <= len(data)
}
