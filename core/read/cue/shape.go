package cue

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// sample is how many bytes of a paragraph show what it is.
const sample = 480

func head(text string) string { return text[:min(len(text), sample)] }

// shape counts the words of a text by their first character.
type shape struct {
	lower, upper, numbers, symbols int
	// initials is how many of the upper-case words are like "J." or "AB,".
	initials int
}

func (s shape) words() int { return s.lower + s.upper + s.numbers + s.symbols }

func shapeOf(text string) (s shape) {
	for rest := head(text); rest != ""; {
		end := 0
		for end < len(rest) && rest[end] > ' ' {
			end++
		}
		word := rest[:end]
		if rest = rest[min(end+1, len(rest)):]; word == "" {
			continue
		}
		if word[0]-'a' < 26 {
			s.lower++
			continue
		}
		word = strings.TrimLeft(word, `("“'‘«[*_¿`)
		r, size := utf8.DecodeRuneInString(word)
		switch {
		case unicode.IsUpper(r):
			s.upper++
			if tail := strings.TrimLeft(word[size:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); len(word) <= 6 && tail != "" && (tail[0] == '.' || tail[0] == ',') {
				s.initials++
			}
		case r >= 0x2E80 && unicode.IsLetter(r): // a run of Chinese or Japanese words
			s.lower += 1 + len(word)/6
		case unicode.IsLetter(r):
			s.lower++
		case unicode.IsDigit(r):
			s.numbers++
		default:
			s.symbols++
		}
	}
	return s
}

// IsProse reports whether text is a paragraph of running sentences.
func IsProse(text string) bool {
	if len(text) < 120 {
		return false
	}
	s := shapeOf(text)
	return s.lower >= 14 && s.lower*5 >= s.words()*2 && s.initials*12 < s.words() &&
		(len(text) > 400 || EndsSentence(text) || strings.Contains(text, ". "))
}

// IsSentence reports whether text reads as at least one sentence.
func IsSentence(text string) bool {
	s := shapeOf(text)
	return s.lower >= 4 && s.lower*9 > s.words()*4 && EndsSentence(text) || IsProse(text)
}

// EndsSentence reports whether text ends in a full stop or the like.
func EndsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	if last >= 'a' && last <= 'z' {
		return false
	}
	last, _ = utf8.DecodeLastRuneInString(strings.TrimRight(text, `"”’')]»*_」 `))
	return strings.ContainsRune(".!?:…؟۔。！？：", last)
}

// StartsLower reports whether text begins with a lower-case letter.
func StartsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// IsCapitals reports whether text has capitals and no small letters.
func IsCapitals(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

// IsFigures reports whether text is numbers or a formula, with hardly a word.
func IsFigures(text string) bool {
	inWords, other, run := 0, 0, 0
	for _, r := range head(text) {
		switch {
		case r >= 'a' && r <= 'z':
			run++
			continue
		case r >= 0x2E80 && unicode.IsLetter(r):
			inWords += 2
		case unicode.IsLetter(r) || r >= 0x300 && unicode.IsMark(r):
			run++
			continue
		case r != ' ' && r != '\t' && r != '.' && r != ',' && r != '-':
			other++
		}
		if run >= 3 {
			inWords += run
		} else {
			other += run
		}
		if run = 0; inWords > 40 && inWords > 2*other {
			return false
		}
	}
	if run >= 3 {
		inWords += run
	}
	return other >= 4 && inWords*2 < other || inWords == 0 && run == 0 && !strings.ContainsFunc(text, unicode.IsLetter)
}

// IsCode reports whether text is a program in a language with braces.
func IsCode(text string) bool {
	switch text[len(text)-1] {
	case '{':
		return true
	case ';', '}':
		return strings.ContainsAny(text, "{}") && strings.Contains(text, ";") && strings.ContainsAny(text, "=(") && !IsProse(text)
	}
	return strings.HasPrefix(text, "#include")
}

// IsListItem reports whether a line opens with a bullet or an item's number.
func IsListItem(line string) bool {
	first, size := utf8.DecodeRuneInString(line)
	switch {
	case unicode.IsLetter(first):
		return strings.HasPrefix(line[size:], ") ")
	case strings.ContainsRune("•◦▪■□●○‣►▶➢➤❑✓✔·∙", first):
		return true
	case first == '-' || first == '*' || first == '–' || first == '−':
		return strings.HasPrefix(line[size:], " ")
	case first == '[':
		end := strings.Index(line[:min(len(line), 8)], "] ")
		return end > 1 && isNumber(line[1:end]) && !StartsLower(line[end+2:])
	}
	n := Numbering(line)
	return n > 2 && (line[n-2] == '.' || line[n-2] == ')')
}

// IsNumberedHeading reports whether a line looks like "2.1 Related work".
func IsNumberedHeading(line string) bool {
	n := Numbering(line)
	if n == 0 || len(line) > 100 || EndsSentence(line) || strings.HasSuffix(line, ",") {
		return false
	}
	first, _ := utf8.DecodeRuneInString(line[n:])
	return unicode.IsLetter(first) && !unicode.IsLower(first) && !strings.Contains(line[n:], ". ")
}

// IsPageNumber reports whether a line is like "12", "- 12 -", "xiv" or "Page 2 of 9".
func IsPageNumber(line string) bool {
	if len(line) > 24 {
		return false
	}
	number := strings.Trim(line, "-–—[]| ")
	if isNumber(number) {
		return len(number) <= 4 || number[0] >= utf8.RuneSelf
	}
	if len(number) > 1 && len(number) <= 6 && strings.Trim(number, "ivx") == "" {
		return true
	}
	switch Key(line) {
	case "page", "pageof", "pagina", "paginadi", "paginade", "paginadin", "pagesur", "seite", "seitevon", "стр", "صفحة":
		return strings.ContainsFunc(line, unicode.IsDigit)
	}
	return false
}

// IsContentsEntry reports whether a line ends as those of a table of contents
// do, in a page number.
func IsContentsEntry(line string) bool {
	if strings.Contains(line, ". . . .") || strings.Contains(line, "......") {
		return true
	}
	last := line[strings.LastIndexAny(line, " \t")+1:]
	return len(last) < len(line) && IsPageNumber(last)
}

func isNumber(text string) bool {
	return text != "" && strings.TrimFunc(text, unicode.IsDigit) == ""
}

// IsRowOfNumbers reports whether text is a table's row in which most cells are numbers.
func IsRowOfNumbers(text string) bool {
	if strings.IndexByte(text, '\t') < 0 {
		return false
	}
	cells, numbers := 0, 0
	for cell := range strings.SplitSeq(text, "\t") {
		if cells++; IsFigures(cell) {
			numbers++
		}
	}
	return numbers*2 > cells
}
