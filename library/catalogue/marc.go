package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"catchword/core/marc"
	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

var errAuthorities = errors.New(`it holds authority records, which "catchword vocabulary add" loads`)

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
		r.Year, r.Lang = cue.Year(fixed[7:11]), languageOf(fixed[35:38])
	}
	r.Year = cmp.Or(r.Year, cue.Year(m.First("264", "260").Get('c')))
	r.Lang = cmp.Or(r.Lang, languageOf(m.First("041").Get('a')))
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

// localSource marks, in field 024, an identifier that is no control number.
const localSource = "local"

// newMARC makes a minimal record. It has no control number, since a catalogue
// would overlay whichever of its own records had the same.
func newMARC(item *Item) *marc.Record {
	dates := "nuuuuuuuu"
	if item.Year >= 1000 && item.Year <= 9999 {
		dates = "s" + strconv.Itoa(item.Year) + "    "
	}
	m := &marc.Record{Leader: "00000nam a22000007c 4500", Fields: []marc.Field{
		{Tag: "008", Value: item.Added.Format("060102") + dates + "xx " + strings.Repeat("|", 17) + marcLanguage(item.Lang) + " d"},
	}}
	add := func(tag, indicators string, code byte, value, source string) {
		if f := (marc.Field{Tag: tag, Ind1: indicators[0], Ind2: indicators[1]}); value != "" {
			f.Add(code, value)
			f.Add('2', source)
			m.Insert(f)
		}
	}
	add("024", "7 ", 'a', item.DOI, "doi")
	add("024", "7 ", 'a', item.id(), localSource)
	add("245", "00", 'a', cmp.Or(oneLine(item.Title), "[Untitled]"), "")
	if item.Year != 0 {
		add("264", " 1", 'c', strconv.Itoa(item.Year), "")
	}
	const longestNote = 9000
	for rest := oneLine(item.Abstract); rest != ""; {
		note := draft.Opening(rest, longestNote)
		if space := strings.LastIndexByte(note, ' '); space > 0 && len(note) < len(rest) {
			note = note[:space]
		}
		add("520", "  ", 'a', note, "")
		rest = strings.TrimPrefix(rest[len(note):], " ")
	}
	for _, author := range item.Authors {
		add("720", "  ", 'a', oneLine(author), "")
	}
	add("856", "40", 'u', item.URL, "")
	return m
}

// marcLanguage returns the bibliographic code of ISO 639-2.
func marcLanguage(code string) string {
	const differing = " sq:alb hy:arm eu:baq my:bur zh:chi cs:cze nl:dut fr:fre ka:geo de:ger el:gre is:ice mk:mac mi:mao ms:may fa:per ro:rum sk:slo bo:tib cy:wel"
	if _, rest, found := strings.Cut(differing, " "+code+":"); found {
		return rest[:3]
	}
	if base, err := language.ParseBase(code); err == nil {
		return base.ISO3()
	}
	return "und"
}

func marcOf(item *Item) *marc.Record {
	original := item.original(MARC)
	if original == nil {
		m := newMARC(item)
		addHeadings(m, item.all(true))
		return m
	}
	m := &marc.Record{Leader: original.MARC.Leader, Fields: slices.Clone(original.MARC.Fields)}
	dropHeadings(m, item.drops)
	addHeadings(m, item.lacking(marcSubjects(m), true))
	return m
}

type isoEncoder struct{ bare }

func (isoEncoder) Append(out []byte, item *Item) ([]byte, error) { return marcOf(item).AppendISO(out) }

type marcXMLEncoder struct{}

func (marcXMLEncoder) Head() []byte { return []byte(marc.XMLHeader) }
func (marcXMLEncoder) Foot() []byte { return []byte(marc.XMLFooter) }

func (marcXMLEncoder) Append(out []byte, item *Item) ([]byte, error) {
	return marcOf(item).AppendXML(out), nil
}
