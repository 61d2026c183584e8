package catalogue

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// summary has a line for each record or error.
func summary(format Format, text string) string {
	var lines []string
	for r, err := range Read(strings.NewReader(text), format) {
		if err != nil {
			place, _, _ := strings.Cut(err.Error(), ":")
			lines = append(lines, "!"+strings.Split(place, ";")[0])
			continue
		}
		var subjects []string
		for _, s := range r.Subjects {
			subjects = append(subjects, strings.TrimSuffix(s.Label+"@"+s.URI, "@"))
		}
		parts := []string{r.Origin, r.ID, r.Title, r.Abstract, yearText(r.Year), r.Lang, r.DOI, strings.Join(r.Files, "+"), strings.Join(subjects, "+")}
		lines = append(lines, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "|"))
	}
	return strings.Join(lines, "\n")
}

const oaiResponse = `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>
<record><header status="deleted"><identifier>oai:x:0</identifier></header></record>
<record><header><identifier>oai:x:1</identifier></header><metadata>
<d:dc xmlns:d="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:e="http://purl.org/dc/elements/1.1/">
<e:title>On <i>Apis</i></e:title><e:date>2021-03-04</e:date><e:date>1999</e:date><e:language>ger</e:language><e:rights>Open</e:rights>
<e:subject xml:lang="de">Bienen; Honig</e:subject><e:identifier>https://x.example/bees.pdf</e:identifier></d:dc></metadata></record>
<record><header><identifier>oai:x:2</identifier></header><metadata><dc><dc:title>Bad` + "\x0b" + `</dc:title></dc></metadata></record>
<record><header><identifier>oai:x:3</identifier></header><metadata><dc><dc:title>Last</dc:title></dc></metadata></record>
<resumptionToken>abc</resumptionToken></ListRecords></OAI-PMH>`

const bibliography = `% Made by me@example.org {today}
@string{ jb = "Journal of Bees" }
@string{ long = jb # " and Wasps" }
@comment{
@misc{old, title = {Gone}}
}
@Article{m:1, Title = "{DNA} of {\"U}ber-b\'ees \& co: $\alpha$ at 5%", journal = long, year = 2004,
  doi = {10.1234/a\_b}, file = {Full Text:C\:\\papers\\m.pdf:application/pdf},
  keywords = {bees; honey},
}
@book{broken, title = {No end, year = 1999
@misc(last, title = {Last}, keywords = {Bees -- History,{Anemia, Sickle Cell}})
`

const dspaceBatch = "id,collection,dc.title[en_US],dc.subject[en_US],dc.subject.ddc[],dc.rights\r\n" +
	"0f1e2d3c-0000-4000-8000-123456789abc,1/2,=Bees,Bees::http://x.example/b::600||std::map,595,Open\r\n"

func TestFilesAsPeopleHaveThem(t *testing.T) {
	for name, c := range map[string]struct {
		format     Format
		text, want string
	}{
		"OAI-PMH":      {DublinCore, oaiResponse, "oai:x:1|On Apis|1999|de|https://x.example/bees.pdf|Bienen; Honig\n!record 2\noai:x:3|Last"},
		"an OAI error": {DublinCore, `<OAI-PMH><error code="x">No match</error></OAI-PMH>`, "!it is a repository's error message"},
		"DC cut short": {DublinCore, `<r><dc><dc:title>A</dc:title></dc><dc><dc:title>B`, "A\n!record 2"},
		"BibTeX": {
			BibTeX, bibliography,
			`m:1|DNA of Über-bées & co: α at 5%|2004|10.1234/a_b|C:\papers\m.pdf|bees+honey` + "\n!line 11\nlast|Last|Bees -- History+Anemia, Sickle Cell",
		},
		"RIS": {
			RIS, "\ufeffProvider: X\r\n\r\nTY  - JOUR\r\nT1  - Two\r\nlines\r\nKW  - a, b\r\nc\r\nY1  - 2010///\r\nLA  - French\r\nER  -\r\n" +
				"TY - BOOK\nTI - No end\nTY  - GEN\nER  - \nTY  - GEN\nTI  - Cut",
			"Two lines|2010|fr|a, b+c\nNo end\n!line 13\n!line 15",
		},
		"a German spreadsheet": {CSV, "\ufeffMeine Liste;;\n\nTitel;Jahr;Schlagwörter\nBienen;2001;\"a, b; c\"\n;;\nWespen;;d, e\n", "Bienen|2001|a, b+c\nWespen|d, e"},
		"commas between terms": {CSV, "sep=,\nTitle,Keywords\nA,\"x, y\"\nB\n", "A|x+y\nB"},
		"bad rows": {
			CSV, "id,title\n1,A 5\" disk\n2,\"Open\n3,Too,many\n4,\"Two\nlines\"\nid,title\n5,'=E\n",
			"1|A 5\" disk\n!line 3\n!line 4\n4|Two lines\n5|=E",
		},
		"what a spreadsheet makes of dates and ids": {CSV, "id,title,date\n1,A,36954\n2,B,20010304\n3,C,\"2,001\"\n9.91235E+17,D,\n", "1|A|2001\n2|B|2001\n3|C|2001\n!line 5"},
		"a DSpace date as a number":                 {CSV, "id,dc.title,dc.date.issued\n1,A,36954\n", "1|A|2001"},
		"languages by name":                         {CSV, "title,language\nA,Français\nB,Eng.\nC,various\n", "A|fr\nB|en\nC"},
		"stray words before a field":                {BibTeX, "@misc{k,\ntitle = {A}, see this\nkeywords = {b}}", "!line 1"},
		"comments without end":                      {BibTeX, strings.Repeat("@comment{a\n", 30) + "@misc{k, title = {A}}", "k|A"},
		"an empty table":                            {CSV, "\n", "!the file holds no record"},
		"DSpace after a spreadsheet":                {CSV, "DC.Title, ID, dc.subject\n\"A, B\", 7, \"x, y||z\"\n, Total,\n", "7|A, B|x, y+z\n!line 3"},
		"pasted RIS":                                {RIS, "TY\u00a0 - GEN\nTI  – A\nAB  - x\nUK - based\nER  -\n", "A|x\nUK - based"},
		"pasted BibTeX":                             {BibTeX, "@misc{k,\n\u00a0 title\u00a0=\u00a0{A}}", "k|A"},
		"Annif in quotation marks":                  {CSV, "\"A\"\t\"<urn:a>\"\n", "A|@urn:a"},
		"terms for files":                           {CSV, "file\ttags\na b.pdf\tx|y\n", "a b.pdf|x+y"},
		"no header":                                 {CSV, "1,2\n3,4\n", "!no row names the columns"},
		"DSpace":                                    {CSV, dspaceBatch, "0f1e2d3c-0000-4000-8000-123456789abc|=Bees|Bees@http://x.example/b+std::map"},
		"Annif":                                     {CSV, "A \"text\t<urn:a> <urn:b>\nno tab\nNone\t\n", "A \"text|@urn:a+@urn:b\n!line 2\nNone"},
		"nothing":                                   {RIS, "Dear Ann,\n", "!the file holds no record"},
		"MARC": {
			MARCXML, `<record><leader>00000nam a2200000 a 4500</leader><controlfield tag="001"> 7 </controlfield><controlfield tag="003">X</controlfield>
			<datafield tag="245" ind1="1" ind2="0"><subfield code="a">Cafe` + "\u0301" + `s :</subfield><subfield code="b">a history /</subfield><subfield code="c">by Y.</subfield></datafield>
			<datafield tag="260" ind1=" " ind2=" "><subfield code="c">c1998.</subfield></datafield>
			<datafield tag="600" ind1="1" ind2="0"><subfield code="a">Roe, A. B.</subfield><subfield code="e">author.</subfield></datafield>
			<datafield tag="650" ind1=" " ind2="7"><subfield code="a">Coffee</subfield><subfield code="z">Peru.</subfield><subfield code="0">(DE-588)4-2</subfield></datafield></record>`,
			"X|7|Cafés: a history|1998|Roe, A. B.+Coffee -- Peru@https://d-nb.info/gnd/4-2",
		},
	} {
		if got := summary(c.format, c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func saved(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEachFormatIsKnownUnderAnyName(t *testing.T) {
	dir := t.TempDir()
	for _, format := range bothWays {
		path := saved(t, dir, "records.out", encode(t, format, itemOf(&Record{Title: "Bees"}, "honey")))
		found := 0
		for record, err := range ReadFile(path, Detect(path)) {
			if found++; Detect(path) == "" || err != nil || record.Title != "Bees" {
				t.Errorf("%s is taken for %q: %v", format, Detect(path), err)
			}
		}
		if found != 1 {
			t.Errorf("%s: %d records", format, found)
		}
	}
	for name, text := range map[string]string{"a.txt": "Write to me@home{now}.\nTY  - is a tag", "a.xml": "<notes/>", "a.html": oaiResponse, "a.jsonl": "{}"} {
		if format := Detect(saved(t, dir, name, text)); format != "" {
			t.Errorf("%s is taken for %s", name, format)
		}
	}
}

func TestSubjectsBesideAText(t *testing.T) {
	dir := t.TempDir()
	item := &Item{Terms: []Term{{Subject: Subject{"Bees, wild", "urn:b"}}, {Label: "honey"}}}
	saved(t, dir, "a.key", string(SubjectFile(item)))
	saved(t, dir, "b.tsv", "name\tprice\n")
	if got, _ := SubjectsBeside(filepath.Join(dir, "a.txt")); !slices.Equal(got, withTerms(nil, item.Terms)) {
		t.Errorf("got %v", got)
	}
	if got, found := SubjectsBeside(filepath.Join(dir, "b.txt")); found {
		t.Errorf("a table of prices gives %v", got)
	}
}

func TestMarkupInARecordIsNoText(t *testing.T) {
	marked := Record{Title: "On <i>Apis</i> &amp; CO<sub>2</sub>", Abstract: `<jats:p>Bees fly.</jats:p><jats:p xml:lang="en">They rest if t<5 and h>2.</jats:p>`}
	if got := marked.Text().Document().Text; got != "On Apis & CO2\nBees fly.\nThey rest if t<5 and h>2." {
		t.Errorf("got %q", got)
	}
	if TitleKey(marked.Title) != TitleKey("On Apis & CO2") {
		t.Error("markup keeps a record from its file")
	}
	const bare = "The <b> element, R&D and ?a=1&copy=2"
	if got := (&Record{Title: bare}).Text().Title; got != bare {
		t.Errorf("got %q", got)
	}
}

func TestMacrosWithoutEndAreRefused(t *testing.T) {
	text := `@string{m0 = "a"}`
	for i := range mostMacros + 1 {
		text += fmt.Sprintf("\n@string{m%d = m%d}", i+1, i)
	}
	if got := summary(BibTeX, text); got != fmt.Sprint("!line ", mostMacros+2) {
		t.Errorf("got %q", got)
	}
}

func TestRecordsInATextFileFromWindows(t *testing.T) {
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("TY  - GEN\r\nTI  - A\r\nER  - \r\n")
	if got := Detect(saved(t, t.TempDir(), "export.txt", text)); got != RIS {
		t.Errorf("got %q", got)
	}
}
