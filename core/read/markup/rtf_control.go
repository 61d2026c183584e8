package markup

import (
	"bytes"
	"strconv"
	"unicode/utf16"

	"catchword/core/read/draft"
)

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
		r.codePages[r.font] = codePagesOfCharsets[value]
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
