package markup

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"catchword/core/read/draft"
)

type destination uint8

const (
	inText destination = iota
	inNothing
	inFontTable
	inStyleSheet
)

// rtfGroup is the state that a pair of braces scopes.
type rtfGroup struct {
	destination  destination
	font, style  int
	fallback     int // the characters after \u that are for older readers
	bold, raised bool
	hidden       bool
	heading      bool
	inTable      bool
	opensNote    bool
}

type rtfReader struct {
	draft.Builder
	rtfGroup
	groups    []rtfGroup
	codePage  int
	codePages map[int]int // by font
	roles     map[int]draft.Role
	pending   []byte // in the font's code page
	skip      int
	surrogate rune
	inRow     bool
}

// RTF reads Rich Text Format.
func RTF(data []byte) (*draft.Draft, error) {
	const deepest = 1 << 12
	r := &rtfReader{fallback: 1, codePage: 1252, codePages: map[int]int{}, roles: map[int]draft.Role{}}
	isUTF8 := utf8.Valid(data)
	for at := bytes.IndexByte(data, '{'); at >= 0 && at < len(data) && len(r.groups) < deepest; {
		c := data[at]
		at++
		switch c {
		case '{':
			r.flush()
			r.groups, r.opensNote, r.skip = append(r.groups, r.rtfGroup), false, 0
		case '}':
			if r.closeGroup(); len(r.groups) == 0 {
				r.endParagraph()
				return r.Finish(), nil
			}
		case '\\':
			at += r.control(data[at:])
		case '\r', '\n':
		default:
			// Scripts write UTF-8 where the format asks for escapes.
			if _, size := utf8.DecodeRune(data[at-1:]); isUTF8 && size > 1 && r.skip == 0 && r.destination == inText {
				r.flush()
				r.write(string(data[at-1:][:size]))
				at += size - 1
			} else {
				r.addByte(c)
			}
		}
	}
	return nil, draft.ErrDamaged
}

func (r *rtfReader) closeGroup() {
	r.flush()
	if r.opensNote {
		r.EndNote()
	}
	last := len(r.groups) - 1
	r.rtfGroup, r.groups, r.skip = r.groups[last], r.groups[:last], 0
}

func (r *rtfReader) addByte(c byte) {
	if r.skip > 0 {
		r.skip--
	} else if r.destination == inText || r.destination == inStyleSheet {
		r.pending = append(r.pending, c)
	}
}

func (r *rtfReader) flush() {
	if len(r.pending) == 0 {
		return
	}
	if r.destination == inStyleSheet {
		r.roles[r.style] = draft.RoleOfStyle(strings.TrimSuffix(string(r.pending), ";"))
	} else {
		r.write(r.decode(r.pending))
	}
	r.pending = r.pending[:0]
}

var (
	// codePageNames has those that are not called "windows-" and their number.
	codePageNames       = map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh", 65001: "utf-8"}
	codePagesOfCharsets = map[int]int{77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
)

func (r *rtfReader) decode(data []byte) string {
	page := r.codePages[r.font]
	if page == 0 {
		page = r.codePage
	}
	if page != 932 && !bytes.ContainsFunc(data, func(c rune) bool { return c >= 0x80 }) {
		return string(data)
	}
	label := codePageNames[page]
	if label == "" {
		label = "windows-" + strconv.Itoa(page)
	}
	if encoding, _ := charset.Lookup(label); encoding != nil {
		data, _ = encoding.NewDecoder().Bytes(data)
	}
	return string(data)
}

func (r *rtfReader) write(text string) {
	if r.destination != inText || r.hidden {
		return
	}
	if r.inTable && !r.inRow {
		r.StartRow()
		r.inRow = true
	}
	if r.raised {
		text = draft.Superscript(text)
	}
	r.Write(text, r.bold)
}
