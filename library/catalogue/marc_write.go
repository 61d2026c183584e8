package catalogue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"catchword/core/marc"
	"catchword/core/read/draft"
)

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
