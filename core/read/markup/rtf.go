package markup

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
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
	r := &rtfReader{rtfGroup: rtfGroup{fallback: 1}, codePage: 1252, codePages: map[int]int{}, roles: map[int]draft.Role{}}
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

func (r *rtfReader) decode(data []byte) string {
	page := r.codePages[r.font]
	if page == 0 {
		page = r.codePage
	}
	if page != 932 && !bytes.ContainsFunc(data, func(c rune) bool { return c >= 0x80 }) {
		return string(data)
	}
	label := map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh", 65001: "utf-8"}[page]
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

// control follows the control word or symbol at the start of data, and returns
// how many bytes it took.
func (r *rtfReader) control(data []byte) int {
	letters := 0
	for letters < len(data) && data[letters]|0x20 >= 'a' && data[letters]|0x20 <= 'z' {
		letters++
	}
	if letters == 0 {
		return r.symbol(data)
	}
	end := letters
	for end < len(data) && (data[end]-'0' <= 9 || end == letters && data[end] == '-') {
		end++
	}
	value, err := strconv.Atoi(string(data[letters:end]))
	if err != nil {
		value = 1
	}
	if end < len(data) && data[end] == ' ' {
		end++
	}
	word := string(data[:letters])
	if word == "bin" {
		return end + min(max(value, 0), len(data)-end)
	}
	r.flush()
	r.skip = 0
	if !r.setState(word, value) {
		r.command(word, value)
	}
	return end
}

func (r *rtfReader) symbol(data []byte) int {
	if len(data) == 0 {
		return 0
	}
	switch c := data[0]; c {
	case '\'':
		digits := data[1:min(3, len(data))]
		if value, err := strconv.ParseUint(string(digits), 16, 8); err == nil {
			r.addByte(byte(value))
			return 1 + len(digits)
		}
	case '*':
		r.flush()
		if !bytes.HasPrefix(data, []byte(`*\footnote`)) {
			r.destination = inNothing
		}
	case '\n', '\r':
		r.flush()
		r.endParagraph()
	case '~':
		r.addByte(' ')
	case '_':
		r.addByte('-')
	case '\\', '{', '}':
		r.addByte(c)
	}
	return 1
}

func (r *rtfReader) setState(word string, value int) (known bool) {
	switch word {
	case "fonttbl":
		r.destination = inFontTable
	case "stylesheet":
		r.destination = inStyleSheet
	case "colortbl", "info", "pict", "object", "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf",
		"fldinst", "listtext", "pntext", "nonshppict", "xe", "tc", "annotation":
		r.destination = inNothing
	case "ansicpg":
		r.codePage = value
	case "f", "deff":
		r.font = value
	case "fcharset":
		r.codePages[r.font] = map[int]int{77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}[value]
	case "s":
		r.style = value
	case "cs", "ds", "ts":
		if r.destination == inStyleSheet {
			r.destination = inNothing
		}
	case "uc":
		r.fallback = value
	case "b":
		r.bold = value != 0
	case "v", "deleted":
		r.hidden = value != 0
	case "super", "nosupersub":
		r.raised = word == "super"
	case "plain":
		r.bold, r.hidden, r.raised = false, false, false
	case "pard":
		r.style, r.heading, r.inTable = 0, false, false
	case "outlinelevel":
		r.heading = value < 9
	case "intbl":
		r.inTable = true
	default:
		return false
	}
	return true
}

func (r *rtfReader) command(word string, value int) {
	if r.destination != inText {
		return
	}
	switch word {
	case "u":
		char := rune(uint16(value))
		if r.skip = r.fallback; utf16.IsSurrogate(char) && r.surrogate == 0 {
			r.surrogate = char
			return
		}
		if r.surrogate != 0 {
			char, r.surrogate = utf16.DecodeRune(r.surrogate, char), 0
		}
		r.write(string(char))
	case "par", "sect", "page":
		r.endParagraph()
	case "cell", "nestcell":
		r.EndCell()
	case "row", "nestrow":
		r.EndRow()
		r.inRow = false
	case "footnote":
		if !r.opensNote {
			r.opensNote = true
			r.StartNote()
		}
	case "line":
		r.Role = r.roles[r.style]
		r.BreakLine()
	case "emspace", "enspace":
		r.write(" ")
	case "tab":
		r.write("\t")
	case "lquote":
		r.write("‘")
	case "rquote":
		r.write("’")
	case "ldblquote":
		r.write("“")
	case "rdblquote":
		r.write("”")
	case "endash":
		r.write("–")
	case "emdash":
		r.write("—")
	case "bullet":
		r.write("•")
	}
}

func (r *rtfReader) endParagraph() {
	if r.destination != inText {
		return
	}
	if r.Role = r.roles[r.style]; r.heading && r.Role == draft.Paragraph {
		r.Role = draft.Heading
	}
	r.EndParagraph()
	r.Role = draft.Paragraph
}
