package catalogue

import (
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"catchword/core/marc"
	"catchword/core/vocab"
)

func TestMARCHeadings(t *testing.T) {
	day := time.Date(2024, 5, 6, 12, 0, 0, 0, time.UTC)
	controlled := func(code, uri string, maker Maker, parts ...vocab.Part) Term {
		h := &vocab.Heading{URI: uri, Scheme: vocab.Scheme{Code: code}, Parts: parts}
		return Term{Subject: Subject{parts[0].Label, uri}, Heading: h, Maker: maker, Date: day}
	}
	field := func(tag string, code byte, value string) marc.Field {
		return marc.Field{Tag: tag, Ind1: ' ', Ind2: '0', Subfields: []marc.Subfield{{Code: code, Value: value}}}
	}
	original := &marc.Record{Fields: []marc.Field{
		{Tag: "001", Value: "9"}, field("906", 'a', "local"), field("500", '8', `4\c`), field("650", 'a', "Bees."), field("999", 'c', "12"),
	}}
	item := &Item{Record: *describeMARC(original), Terms: []Term{
		controlled("lcsh", "urn:bees", Accepted, vocab.Part{Label: "Bees"}),
		controlled("lcsh", "", Typed, vocab.Part{Label: "Peru", Kind: vocab.Place}, vocab.Part{Label: "History"}, vocab.Part{Label: "1900", Kind: vocab.Period}),
		controlled("mesh", "urn:m", Accepted, vocab.Part{Label: "Honey"}),
		controlled("gnd", "urn:g", Machine, vocab.Part{Label: "Roe, Ann, 1900-1980", Kind: vocab.Person}),
		controlled("", "", Typed, vocab.Part{Label: "Maps", Kind: vocab.Genre}),
		{Label: "wax etc.", Maker: Accepted, Confidence: 0.456, Date: day},
	}}
	var lines []string
	written := parse(t, MARC, encode(t, MARC, item))[0].Originals[0].MARC
	for _, f := range written.Fields {
		line := f.Tag + strings.Trim(string([]byte{f.Ind1, f.Ind2}), "\x00") + f.Value
		for _, s := range f.Subfields {
			line += "$" + string(s.Code) + s.Value
		}
		lines = append(lines, line)
	}
	want := []string{
		"0019", "906 0$alocal", `500 0$84\c`, `60017$87\p$aRoe, Ann,$d1900-1980$2gnd$0urn:g`, "650 0$aBees.", `650 2$86\p$aHoney$0urn:m`,
		`651 0$85\p$aPeru$xHistory$y1900`, `653  $89\p$awax etc.`, `655 4$88\p$aMaps`,
		`8832 $85\p$aCatchword$d20240506`, `8831 $86\p$aCatchword$d20240506`, `8830 $87\p$aCatchword$d20240506`,
		`8832 $88\p$aCatchword$d20240506`, `8831 $89\p$aCatchword$c0.46$d20240506`, "999 0$c12",
	}
	if !slices.Equal(lines, want) || len(original.Fields) != 5 {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}

func TestANewMARCRecordInventsNoControlNumber(t *testing.T) {
	abstract := strings.TrimSpace(strings.Repeat("نحل ", 4000))
	got := parse(t, MARC, encode(t, MARC, itemOf(&Record{ID: "smith2001", Title: "T", Abstract: abstract})))[0]
	if m := got.Originals[0].MARC; m.First("001", "003", "035", "999").Tag != "" || len(m.Control("008")) != 40 || oneLine(got.Abstract) != abstract {
		t.Errorf("got %.200v", m)
	}
}

func first(t *testing.T, format Format, text string) *Record {
	t.Helper()
	for record, err := range Read(strings.NewReader(text), format) {
		if err == nil {
			return record
		}
	}
	t.Fatal("no record")
	return nil
}

func TestOtherFieldsAreIntact(t *testing.T) {
	entry := bibliography[strings.Index(bibliography, "@Article"):strings.Index(bibliography, "@book")]
	expect(t, encode(t, BibTeX, itemOf(first(t, BibTeX, bibliography), "a, b")),
		`@string{ jb = "Journal of Bees" }`, `@string{ long = jb # " and Wasps" }`, strings.Replace(entry, "honey", "honey; {a, b}", 1))
	expect(t, encode(t, DublinCore, itemOf(first(t, DublinCore, oaiResponse), "Wachs")),
		"<dc:rights>Open</dc:rights>", "<dc:identifier>oai:x:1</dc:identifier>", `<dc:subject xml:lang="de">Bienen; Honig<`, `<dc:subject xml:lang="de">Wachs<`)
	for _, c := range []struct {
		format     Format
		text, want string
	}{
		{RIS, "TY  - JOUR\nTI  - T\nmore\nC8  - x\nER  -\n", "TY  - JOUR\r\nTI  - T\r\nmore\r\nC8  - x\r\nKW  - =new\r\nER  - \r\n\r\n"},
		{CSV, "Titel;Saldo;Notiz\nT;-5;@x\n", "Titel;Saldo;Notiz;keywords\r\nT;-5;'@x;'=new\r\n"},
		{DSpace, dspaceBatch, strings.Replace(dspaceBatch, "std::map", "std::map||=new", 1)},
	} {
		item := itemOf(first(t, c.format, c.text), "=new")
		if item.Lang = "en"; encode(t, c.format, item) != c.want {
			t.Errorf("%s: got %q", c.format, encode(t, c.format, item))
		}
	}
}

func TestNoPrivatePathPassesToAnotherFormat(t *testing.T) {
	for _, format := range []Format{MARC, DublinCore, CSV, DSpace, RIS, Zotero} {
		expect(t, encode(t, format, itemOf(first(t, BibTeX, bibliography))), "10.1234/a_b", "NOT papers")
	}
}

func TestDSpaceErasesNothing(t *testing.T) {
	wide, narrow := first(t, DSpace, dspaceBatch), first(t, DSpace, "id,dc.title[en_US],dc.subject[en_US]\n5,Wasps,old\n")
	a, b := itemOf(wide, "wax", "a||b"), itemOf(narrow)
	a.Lang = "en"
	expect(t, encode(t, DSpace, a, b), "id,dc.title[en_US],dc.subject[en_US]\r\n", "600||std::map||wax\r\n", "5,Wasps,old\r\n", "NOT a||b")
	if len(a.Warnings) != 1 {
		t.Errorf("warnings: %q", a.Warnings)
	}
	expect(t, encode(t, DSpace, itemOf(wide), itemOf(&Record{Title: "New", Year: 2001})), "+,,New,,,\r\n", "NOT issued")
}

func TestZoteroAndAnnif(t *testing.T) {
	item := itemOf(&Record{ID: "ABCD2345", Title: "T\u2028", Files: []string{`C:\Zotero\storage\WXYZ6789\a.pdf`}}, `"];exit()`)
	item.Text, item.Terms = "One\ttwo\nthree", append(item.Terms, Term{Subject: Subject{"Bees", "urn:b"}})
	expect(t, encode(t, Zotero, item), `{"keys":["ABCD2345","WXYZ6789"],"doi":"","title":"T\u2028","year":0,"tags":["\"];exit()","Bees"]},`+"\n];")
	if got := encode(t, Annif, item); got != "One two three\t<urn:b>\n" || len(item.Warnings) != 1 {
		t.Errorf("got %q and %q", got, item.Warnings)
	}
}

// zoteroMock has two items with one title, one with a DOI, and an attachment.
const zoteroMock = `
const make = (key, fields) => ({ key, tags: [], isRegularItem: () => true, getField: (name) => fields[name] || "",
  addTag(tag) { this.tags.push(tag) }, async saveTx() { console.log(key, this.tags.join()) } });
const items = [make("A", {title: "Report", year: "2001"}), make("B", {title: "Report", year: "2002"}), make("C", {DOI: "10.1234/X"})];
const Zotero = { getActiveZoteroPane: () => ({ getSelectedLibraryID: () => 1 }),
  Items: { getAll: async () => items, getByLibraryAndKey: (_, key) => key === "WXYZ6789" && { parentItem: items[0] } } };
`

func TestTheZoteroScriptTagsTheRightItems(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	stored := itemOf(&Record{}, "key")
	stored.ZoteroKey = "WXYZ6789"
	script := encode(t, Zotero, stored, itemOf(&Record{DOI: "10.1234/x"}, `"doi"`),
		itemOf(&Record{Title: "REPORT.", Year: 2002}, "نحل"), itemOf(&Record{Title: "Report"}, "never"))
	output, err := exec.CommandContext(t.Context(), "node", "-e", zoteroMock+"(async () => {\n"+script+"})().then(console.log)").CombinedOutput()
	if want := "A key\nC \"doi\"\nB نحل\nTagged 3 of 4 items.\nSeveral items match: Report\n"; err != nil || string(output) != want {
		t.Errorf("%v: %s", err, output)
	}
}

func TestJoin(t *testing.T) {
	const long = "The dances of honey bees"
	files := []Clues{
		{Paths: []string{"/a/one.pdf"}},
		{Paths: []string{"/a/1234.pdf"}},
		{Paths: []string{"/a/x.pdf"}, DOI: "10.1000/X", Title: "Another title entirely"},
		{Paths: []string{"/a/r1.pdf"}, Title: "Annual report", Year: 2019},
		{Paths: []string{"/a/r2.pdf"}, Title: "ANNUAL REPORT", Year: 2020},
		{Paths: []string{"/a/d.pdf"}, Title: long},
		{Paths: []string{"/a/fulltext.pdf"}, Title: "Wasps of Peru, part 1"},
	}
	const doubtful, none = -1, -2
	for name, c := range map[string]struct {
		records []Clues
		want    []int
	}{
		"paths":             {[]Clues{{Paths: []string{Locate("../a/one.pdf", "/b/c.bib")}}, {Paths: []string{Locate("file:///C:/old/X.pdf", "/c.ris")}}}, []int{0, 2}},
		"an id, a DOI":      {[]Clues{{ID: "1234"}, {DOI: "10.1000/x"}}, []int{1, 2}},
		"title and year":    {[]Clues{{Title: "Annual report.", Year: 2020}, {Title: "Annual report", Year: 2018}, {Title: "Annual report"}}, []int{4, doubtful, doubtful}},
		"a subtitle":        {[]Clues{{Title: long + ": a study", Year: 1967}}, []int{5}},
		"two records":       {[]Clues{{Title: long}, {Title: long}}, []int{doubtful, doubtful}},
		"the stronger":      {[]Clues{{Title: long}, {ID: "d"}}, []int{doubtful, 5}},
		"another DOI":       {[]Clues{{Title: "Another title entirely", DOI: "10.1000/y"}}, []int{doubtful}},
		"a common name":     {[]Clues{{Paths: []string{Locate("https://x.example/9/fulltext.pdf?s=1", "/c")}}}, []int{doubtful}},
		"another part":      {[]Clues{{Title: "Wasps of Peru, part 2"}, {Title: "Wasps of Chile"}, {}}, []int{doubtful, none, none}},
		"a title cut short": {[]Clues{{Title: "Dances of honey-bees, and their"}}, []int{doubtful}},
	} {
		var got []int
		for _, m := range Join(c.records, files) {
			switch {
			case m.Sure:
				got = append(got, m.Candidates[0].File)
			case len(m.Candidates) > 0:
				got = append(got, doubtful)
			default:
				got = append(got, none)
			}
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// BenchmarkManySubjects shows that the time for each subject does not grow with their number.
func BenchmarkManySubjects(b *testing.B) {
	for _, format := range bothWays[1:] { // ISO 2709 cannot hold them.
		for _, count := range []int{1000, 30_000} {
			labels := make([]string, count)
			for i := range labels {
				labels[i] = fmt.Sprint("term ", i)
			}
			b.Run(fmt.Sprint(format, "/", count), func(b *testing.B) {
				for b.Loop() {
					parse(b, format, encode(b, format, itemOf(&Record{Title: "Bees"}, labels...)))[0].Text()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/subject")
			})
		}
	}
}
