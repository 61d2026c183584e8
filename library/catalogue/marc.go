package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"catchword/core/marc"
	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

var errAuthorities = errors.New("it holds authority records: add it as a vocabulary")

func readMARC(stream io.Reader) Records {
	return func(yield func(*Record, error) bool) {
		number := 0
		for m, err := range marc.Read(stream) {
			var record *Record
			switch number++; {
			case err != nil:
			case m.Type() == 'z' && number == 1:
				yield(nil, errAuthorities)
				return
			case strings.IndexByte("uvxy", m.Type()) >= 0: // Holdings follow the record that they belong to.
				continue
			case m.Type() == 'z':
				err = fmt.Errorf("record %d: it is an authority record", number)
			default:
				record = describeMARC(m)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

func describeMARC(m *marc.Record) *Record {
	r := &Record{Originals: []Original{{Format: MARC, MARC: m}}}
	r.ID, r.Origin = identifyMARC(m)
	r.Unique = r.Origin != ""
	r.Title = marcText(m.First("245").Values("abnp"))
	// Leader/18 says whether the punctuation between fields was left out.
	punctuated := len(m.Leader) < 19 || m.Leader[18] != 'c' && m.Leader[18] != 'n'
	if punctuated {
		r.Title = withoutEndPunctuation(strings.ReplaceAll(r.Title, " : ", ": "))
	}
	r.Abstract = cmp.Or(marcParagraphs(m, "520", "ab"), strings.ReplaceAll(marcParagraphs(m, "505", "at"), "--", "\n\n"))
	for f := range m.All("100", "110", "111", "700", "710", "720") {
		if name := marcText(f.Values("ab")); punctuated {
			r.addAuthor(withoutEndPunctuation(name))
		} else {
			r.addAuthor(name)
		}
	}
	if fixed := m.Control("008"); len(fixed) >= 38 {
		r.Year, r.Lang = cue.Year(fixed[7:11]), draft.LanguageCode(fixed[35:38])
	}
	r.Year = cmp.Or(r.Year, cue.Year(m.First("264", "260").Get('c')))
	r.Lang = cmp.Or(r.Lang, draft.LanguageCode(m.First("041").Get('a')))
	for f := range m.All("024", "856") {
		if f.Tag == "024" && f.Get('2') == "doi" {
			r.addLink(f.Get('a'))
		} else if f.Tag == "856" && f.Ind2 != '2' { // 2 marks a related work.
			for _, link := range f.Values("uf") {
				r.addLink(link)
			}
		}
	}
	r.Subjects = marcSubjects(m)
	return r
}

// identifyMARC goes by the fields that catalogues match on.
func identifyMARC(m *marc.Record) (id, origin string) {
	if id = oneLine(m.Control("001")); id != "" {
		return id, oneLine(m.Control("003"))
	}
	id = cmp.Or(m.First("999").Get('c'), m.First("999").Get('i'), m.First("035").Get('a'))
	for f := range m.All("024") {
		if f.Get('2') == localSource {
			id = cmp.Or(id, f.Get('a'))
		}
	}
	return splitOrigin(oneLine(id))
}

// splitOrigin takes apart an identifier such as "(OCoLC)123".
func splitOrigin(key string) (id, origin string) {
	if origin, id, found := strings.Cut(key, ")"); found && id != "" && len(origin) > 1 && origin[0] == '(' {
		return strings.TrimSpace(id), origin[1:]
	}
	return key, ""
}

// marcText composes accents, which MARC keeps apart from their letters, and drops
// the marks around words that are not filed on.
func marcText(parts []string) string {
	text := strings.Map(func(r rune) rune {
		if r == '\u0098' || r == '\u009c' {
			return -1
		}
		return r
	}, strings.Join(parts, " "))
	return norm.NFC.String(oneLine(text))
}

func marcParagraphs(m *marc.Record, tag, codes string) string {
	var paragraphs []string
	for f := range m.All(tag) {
		paragraphs = append(paragraphs, marcText(f.Values(codes)))
	}
	return strings.Join(paragraphs, "\n\n")
}

// withoutEndPunctuation keeps the stop of an initial or an abbreviation.
func withoutEndPunctuation(text string) string {
	text = strings.TrimRight(text, " /:;,=")
	stem, stopped := strings.CutSuffix(text, ".")
	last := []rune(stem[strings.LastIndexAny(stem, " .")+1:])
	if !stopped || len(last) == 0 || len(last) == 1 && unicode.IsUpper(last[0]) ||
		slices.Contains([]string{"etc", "Inc", "Co", "Ltd", "Jr", "Sr", "Dept"}, string(last)) {
		return text
	}
	return stem
}
