package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// end stands for the byte after the last.
	end = -1
	// maxToken is far longer than any note, and stops an open quote from swallowing a file.
	maxToken = 16 << 20
)

// scanner cuts Turtle into tokens, through a window on the file.
type scanner struct {
	in     io.Reader
	window []byte
	at     int
	// lines counts those that ended before the window.
	lines int
	// part counts those of a dump of the Library of Congress, in which the names of blank nodes start afresh.
	part    int
	token   []byte
	failure error
}

func newScanner(in io.Reader) scanner { return scanner{in: in, window: make([]byte, 0, headSize)} }

// need reports whether n more bytes are there.
func (s *scanner) need(n int) bool {
	for len(s.window)-s.at < n && s.in != nil {
		s.lines += bytes.Count(s.window[:s.at], []byte{'\n'})
		s.window, s.at = s.window[:copy(s.window, s.window[s.at:])], 0
		read, err := s.in.Read(s.window[len(s.window):cap(s.window)])
		if s.window = s.window[:len(s.window)+read]; errors.Is(err, io.EOF) {
			s.in = nil
		} else if err != nil {
			s.stop(err)
		}
	}
	return len(s.window)-s.at >= n
}

func (s *scanner) stop(err error) {
	s.failure, s.in, s.window, s.at = cmp.Or(s.failure, err), nil, nil, 0
}

func (s *scanner) fail(format string, args ...any) {
	s.stop(fmt.Errorf("line %d: %s", 1+s.lines+bytes.Count(s.window[:min(s.at, len(s.window))], []byte{'\n'}), fmt.Sprintf(format, args...)))
}

func (s *scanner) unexpected(found, wanted string) {
	if !s.need(1) {
		s.stop(io.ErrUnexpectedEOF)
		return
	}
	found = cmp.Or(found, string(s.window[s.at:s.at+1]))
	s.fail("%s was expected in this Turtle or N-Triples, and not %.40q", wanted, found)
}

func (s *scanner) peek() int {
	if s.at < len(s.window) || s.need(1) {
		return int(s.window[s.at])
	}
	return end
}

func (s *scanner) has(text string) bool {
	return s.need(len(text)) && string(s.window[s.at:s.at+len(text)]) == text
}

// skipSpace passes over comments too, and returns the next byte.
func (s *scanner) skipSpace() int {
	for comment := false; ; s.at++ {
		c := s.peek()
		if c == '#' && !comment && s.has("# BEGIN /") {
			s.part++
		}
		comment = c == '#' || comment && c != '\n' && c != '\r'
		if c == end || c > ' ' && !comment {
			return c
		}
	}
}

func (s *scanner) accept(c int) bool {
	found := s.skipSpace() == c
	if found {
		s.at++
	}
	return found
}

func (s *scanner) expect(c int) {
	if !s.accept(c) {
		s.unexpected("", strconv.Quote(string(rune(c))))
	}
}

func endsWord(c int) bool {
	return c <= ' ' || c < utf8.RuneSelf && strings.IndexByte(`<>"',;()[]#^`, byte(c)) >= 0
}

// word reads a prefixed name, a keyword, a number or a language tag. A full stop at its end is the statement's.
func (s *scanner) word() string {
	s.token = s.token[:0]
	for c := s.peek(); !endsWord(c) && len(s.token) < maxToken; c = s.peek() {
		if c == '.' && (!s.need(2) || endsWord(int(s.window[s.at+1]))) {
			break
		}
		if c == '\\' && s.need(2) {
			s.at++
		}
		if s.failure == nil {
			s.token, s.at = append(s.token, s.window[s.at]), s.at+1
		}
	}
	return s.text()
}

func (s *scanner) text() string {
	if !utf8.Valid(s.token) {
		s.fail("the text is not in UTF-8, as Turtle and N-Triples must be; save it so")
	}
	return string(s.token)
}

// delimited reads a string or a URI up to its closing mark, which a long string has three times.
func (s *scanner) delimited(closing byte, long bool) string {
	triple := string([]byte{closing, closing, closing})
	for s.token = s.token[:0]; s.need(1); {
		start := s.at
		for s.at < len(s.window) && s.window[s.at] != closing && s.window[s.at] != '\\' && s.window[s.at] != '\n' {
			s.at++
		}
		switch s.token = append(s.token, s.window[start:s.at]...); {
		case len(s.token) > maxToken, s.at < len(s.window) && s.window[s.at] == '\n' && !long:
			s.fail("the closing %c is missing", closing)
		case s.at == len(s.window):
		case s.window[s.at] == '\\':
			s.escape()
		case !long:
			s.at++
			return s.text()
		case s.has(triple) && !s.has(triple+triple[:1]):
			s.at += len(triple)
			return s.text()
		case s.need(1):
			s.token, s.at = append(s.token, s.window[s.at]), s.at+1
		}
	}
	s.stop(io.ErrUnexpectedEOF)
	return ""
}

func (s *scanner) escape() {
	if !s.need(2) {
		s.stop(io.ErrUnexpectedEOF)
		return
	}
	c := s.window[s.at+1]
	if c == 'u' || c == 'U' {
		r := s.codePoint()
		if utf16.IsSurrogate(r) && s.has(`\u`) { // as Java writes a character outside the basic plane
			r = utf16.DecodeRune(r, s.codePoint())
		}
		s.token = utf8.AppendRune(s.token, r)
		return
	}
	if i := strings.IndexByte(`tbnrf"'\`, c); i >= 0 {
		s.token = append(s.token, "\t\b\n\r\f\"'\\"[i])
	} else {
		s.token = append(s.token, '\\', c) // Published files have such slips.
	}
	s.at += 2
}

func (s *scanner) codePoint() rune {
	size := len(`\u0000`)
	if s.has(`\U`) {
		size = len(`\U00000000`)
	}
	if !s.need(size) {
		s.stop(io.ErrUnexpectedEOF)
		return utf8.RuneError
	}
	escape := string(s.window[s.at : s.at+size])
	code, err := strconv.ParseUint(escape[2:], 16, 31)
	if s.at += size; err != nil {
		s.fail("%q is no character", escape)
	}
	return rune(code)
}
