// Package xmlstream reads XML files that hold many records, so that a malformed
// record costs only itself.
package xmlstream

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/net/html/charset"

	"catchword/core/read/plain"
)

// ErrMalformed marks an error after which tokens still follow.
var ErrMalformed = errors.New("the XML is malformed")

type malformed struct{ cause string }

func (m malformed) Error() string        { return ErrMalformed.Error() + " (" + m.cause + ")" }
func (m malformed) Is(target error) bool { return target == ErrMalformed }

// Tokens yields raw tokens: names keep their prefixes, and nothing checks that
// elements are closed. A token is valid until the next.
func Tokens(stream io.Reader) iter.Seq2[xml.Token, error] {
	return func(yield func(xml.Token, error) bool) {
		source := bufio.NewReaderSize(plain.Unmarked(stream), 64<<10)
		resume := func() *xml.Decoder {
			decoder := xml.NewDecoder(source)
			decoder.Strict, decoder.Entity = false, xml.HTMLEntity
			decoder.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
				decoded, err := Charset(label, rest)
				if err == nil {
					source = bufio.NewReader(decoded)
				}
				return source, err
			}
			return decoder
		}
		for decoder := resume(); ; {
			token, err := decoder.RawToken()
			syntax, recoverable := errors.AsType[*xml.SyntaxError](err)
			if recoverable {
				// Bad text is noticed only after the next tag has begun.
				if decoder.InputOffset() > 1 && source.UnreadByte() == nil {
					if next, _ := source.Peek(1); string(next) != "<" {
						_, _ = source.Discard(1) // It was just read.
					}
				}
				decoder, err = resume(), malformed{syntax.Msg}
			}
			if errors.Is(err, io.EOF) || !yield(token, err) || err != nil && !recoverable {
				return
			}
		}
	}
}

// Charset is the CharsetReader for a decoder of a stream that plain.Unmarked has read.
func Charset(label string, rest io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf") { // The byte order mark has seen to it.
		return rest, nil
	}
	return charset.NewReaderLabel(label, rest)
}

// Attribute returns the value of an element's attribute, whatever its prefix.
func Attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// Escape makes text safe in an element or an attribute. Characters that XML
// cannot hold become spaces.
func Escape(text string) string {
	safe := func(r rune) bool { return r >= ' ' && r < '\ufffd' && r != '<' && r != '>' && r != '&' && r != '"' }
	if !strings.ContainsFunc(text, func(r rune) bool { return !safe(r) }) {
		return text
	}
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(strings.Map(func(r rune) rune { // A builder does not fail.
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' {
			return ' '
		}
		return r
	}, text)))
	return escaped.String()
}
