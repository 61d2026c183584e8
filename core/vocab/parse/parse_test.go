package parse

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"catchword/core/marc"
	"catchword/core/vocab"
)

func load(t *testing.T, name, content string) (*vocab.Vocabulary, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	source, err := File(t.Context(), path, nil)
	if err != nil {
		return nil, err
	}
	return vocab.New(source, vocab.Options{})
}

// outline has a line for each concept: its URI, its kind unless that is topic, its texts, and its links.
func outline(v *vocab.Vocabulary) string {
	var lines []string
	for id := range vocab.ID(v.Concepts) {
		var parts []string
		for text := range v.Texts(id) {
			parts = append(parts, []string{"", "alt:", "hidden:", "note:", "def:", "code:"}[text.Role]+text.Value+strings.TrimSuffix("@"+text.Lang, "@"))
		}
		slices.Sort(parts)
		if v.Kind(id) != vocab.Topic {
			parts = append(parts, v.Kind(id).String())
		}
		for _, other := range v.Broader(id) {
			parts = append(parts, "BT "+v.URI(other))
		}
		for _, other := range v.Related(id) {
			parts = append(parts, "RT "+v.URI(other))
		}
		lines = append(lines, v.URI(id)+" "+strings.Join(parts, "; "))
	}
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, name, content, want string) *vocab.Vocabulary {
	t.Helper()
	v, err := load(t, name, content)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if got := outline(v); got != want {
		t.Errorf("%s has\n%s\nwant\n%s", name, got, want)
	}
	return v
}

const insects = `http://x/bees Bees; alt:Apoidea@la; code:595.79; hidden:Bes@en; note:Say "buzz" here.@en; BT http://x/insects; RT http://x/wasps
http://x/insects Insectes@fr; Insects@en
http://x/wasps Wasps@en; BT http://x/insects; RT http://x/bees`

const insectsTurtle = `# A comment.
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
PREFIX xl: <http://www.w3.org/2008/05/skos-xl#>
@base <http://x/y/> . @prefix : <../> .
<../scheme> a skos:ConceptScheme ; skos:prefLabel "Small animals" .
:insects a skos:Concept; skos:prefLabel "Insects"@en, 'Insectes'@fr ; skos:narrower :wasps, :old ;; .
:bees a skos:Concept ; skos:prefLabel "B\u0065es" ; xl:altLabel [ xl:literalForm "Apoidea"@la ] ; skos:hiddenLabel "Bes"@en ;
  skos:notation 595.79 ; skos:scopeNote """Say "buzz"
  here."""@en ; skos:broader </insects> ; :list ( 1 "two" [] ) ; skos:related :wasps.
:wasps a skos:Concept ; xl:prefLabel :label.1 . :label.1 xl:literalForm "Wasps"@en-GB .
:old a skos:Concept ; skos:prefLabel "Hexapods"@en ; <http://www.w3.org/2002/07/owl#deprecated> "true"^^<http://www.w3.org/2001/XMLSchema#boolean> .
`

const insectsXML = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE rdf:RDF [ <!ENTITY x "http://x/"> <!ENTITY skos "http://www.w3.org/2004/02/skos/core#"> ]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="&skos;" xmlns:xl="http://www.w3.org/2008/05/skos-xl#"
    xmlns:owl="http://www.w3.org/2002/07/owl#" xml:base="http://x/" xml:lang="en">
  <s:Concept rdf:about="&x;insects" s:prefLabel="Insects">
    <s:prefLabel xml:lang="fr">Insectes</s:prefLabel>
    <s:narrower><s:Concept rdf:about="wasps"><xl:prefLabel rdf:nodeID="n"/></s:Concept></s:narrower>
  </s:Concept>
  <rdf:Description rdf:nodeID="n"><xl:literalForm xml:lang="en-GB">Wasps</xl:literalForm></rdf:Description>
  <rdf:Description rdf:about="bees">
    <rdf:type rdf:resource="&skos;Concept"/>
    <s:prefLabel xml:lang="">Bees</s:prefLabel><s:hiddenLabel>Bes</s:hiddenLabel><s:notation xml:lang="">595.79</s:notation>
    <xl:altLabel rdf:parseType="Resource"><xl:literalForm xml:lang="la"><![CDATA[Apoidea]]></xl:literalForm></xl:altLabel>
    <s:scopeNote rdf:parseType="Literal">Say <i>"buzz"</i> here.</s:scopeNote>
    <s:broader rdf:resource="insects"/><s:related rdf:resource="wasps"/>
  </rdf:Description>
  <s:Concept rdf:about="old"><s:prefLabel>Hexapods</s:prefLabel><owl:deprecated>true</owl:deprecated></s:Concept>
</rdf:RDF>
`

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(content)) // A buffer does not fail.
	_ = w.Close()
	return packed.String()
}

func zipped(namesAndContents ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for pair := range slices.Chunk(namesAndContents, 2) {
		member, _ := w.Create(pair[0]) // A buffer does not fail.
		_, _ = member.Write([]byte(pair[1]))
	}
	_ = w.Close()
	return packed.String()
}

// expectAsSaved tries a text as editors and archivers save it.
func expectAsSaved(t *testing.T, name, content, want string) {
	t.Helper()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
	for _, saved := range []string{
		content, "\ufeff" + content, strings.ReplaceAll(content, "\n", "\r\n"), strings.TrimSpace(content), utf16, gzipped(utf16),
		zipped("README.txt", "Read me.", "__MACOSX/._"+name, "\x00\x05", "data/"+name, content),
	} {
		expect(t, name, saved, want)
	}
}

func TestSKOS(t *testing.T) {
	for name, content := range map[string]string{"a.ttl": insectsTurtle, "a.rdf": insectsXML, "misnamed.txt": insectsTurtle} {
		expectAsSaved(t, name, content, insects)
		if v, _ := load(t, name, content); v.Deprecated != 1 {
			t.Errorf("%s has %d deprecated concepts", name, v.Deprecated)
		}
	}
}

func TestPublishersHabits(t *testing.T) {
	v := expect(t, "fast.nt", `<http://id.worldcat.org/fast/1> <`+skos+`prefLabel> "France" .
<http://id.worldcat.org/fast/1>	<`+skos+`inScheme>	<`+fast+`Geographic> .
<http://id.loc.gov/authorities/names/n1> <`+rdfs+`label> "France" .`, "http://id.worldcat.org/fast/1 France; place")
	if v.Scheme.Code != "fast" {
		t.Errorf("the scheme is %v", v.Scheme)
	}
	v = expect(t, "lcsh.ttl", `@prefix m: <`+mads+`> . @prefix : <http://id.loc.gov/authorities/subjects/> .
:sh1 a m:Authority, m:FamilyName ; m:authoritativeLabel "Smith family"@en ; m:hasVariant _:b0 ; m:hasCloseExternalAuthority <http://y/1> ;
  m:componentList ( [ m:authoritativeLabel "A part"@en ] ) .
_:b0 m:variantLabel "Smyth family"@en . <http://y/1> a <`+skos+`Concept> ; m:authoritativeLabel "Smiths" .
# BEGIN /authorities/subjects/sh2
_:b0 m:variantLabel "Charts"@en .
:sh2 a m:GenreForm ; m:authoritativeLabel "Maps"@en ; m:isMemberOfMADSCollection :collection_Subdivisions .
:sh3 a m:DeprecatedAuthority ; m:variantLabel "Gone"@en .`,
		"http://id.loc.gov/authorities/subjects/sh1 Smith family@en; alt:Smyth family@en; person\nhttp://id.loc.gov/authorities/subjects/sh2 Maps@en; genre")
	if v.IsSubdivision(0) || !v.IsSubdivision(1) {
		t.Error("the subdivision is not told from the heading")
	}
}

func TestMeSH(t *testing.T) {
	record := func(class, id, name, tree, more string) string {
		return fmt.Sprintf(`<DescriptorRecord DescriptorClass="%s"><DescriptorUI>%s</DescriptorUI><DescriptorName><String>%s</String></DescriptorName>
<TreeNumberList><TreeNumber>%s</TreeNumber></TreeNumberList>%s</DescriptorRecord>`, class, id, name, tree, more)
	}
	expectAsSaved(t, "desc.xml", `<?xml version="1.0"?><!DOCTYPE DescriptorRecordSet SYSTEM "x.dtd"><DescriptorRecordSet LanguageCode="eng">`+
		record("1", "D2", "Anemia, Sickle Cell", "C15.1", `<ConceptList><Concept PreferredConceptYN="Y"><ScopeNote>A disease.
</ScopeNote><TermList><Term><String>Anemia, Sickle Cell</String></Term><Term><String>HbS Disease</String></Term>
<Term IsPermutedTermYN="Y"><String>Disease, HbS</String></Term></TermList></Concept></ConceptList>`)+
		record("1", "D1", "Anemia", "C15", "")+record("4", "D3", "Italy", "Z01", "")+"</DescriptorRecordSet>",
		meshURI+"D1 Anemia@en; code:C15\n"+
			meshURI+"D2 Anemia, Sickle Cell@en; alt:HbS Disease@en; code:C15.1; hidden:Disease, HbS@en; note:A disease.@en; BT "+meshURI+"D1\n"+
			meshURI+"D3 Italy@en; code:Z01; place")
}

// authorityRecord takes fields as "150 $aBees$xHistory".
func authorityRecord(status string, fields ...string) *marc.Record {
	record := &marc.Record{Leader: "00000" + status + "z  a2200000n  4500", Fields: []marc.Field{{Tag: "008", Value: "860211i| anannbabn"}}}
	for _, text := range fields {
		f := marc.Field{Tag: text[:3], Ind1: ' ', Ind2: ' '}
		for _, subfield := range strings.Split(text, "$")[1:] {
			f.Add(subfield[0], subfield[1:])
		}
		record.Fields = append(record.Fields, f)
	}
	return record
}

func TestMARCAuthorities(t *testing.T) {
	const lcsh = "http://id.loc.gov/authorities/subjects/"
	asXML, asISO := []byte(marc.XMLHeader), []byte(nil)
	for _, record := range []*marc.Record{
		authorityRecord("n", "010 $ash 1 ", "150 $aBees$xHistory", "450 $wnne$aApoidea", "550 $wg$aInsects", "551 $aFrance.", "680 $iNot$awasps."),
		authorityRecord("c", "010 $ash2", "150 $aInsects"),
		authorityRecord("n", "024 $a"+lcsh+"sh3$2uri", "151 $aFrance"),
		authorityRecord("n", "010 $ash4", "100 $aCurie, Marie,$d1867-1934"),
		authorityRecord("d", "010 $ash5", "150 $aHexapods"),
	} {
		var err error
		if asISO, err = record.AppendISO(asISO); err != nil {
			t.Fatal(err)
		}
		asXML = record.AppendXML(asXML)
	}
	want := lcsh + "sh1 Bees -- History; alt:Apoidea; note:Not wasps.; BT " + lcsh + "sh2; RT " + lcsh + "sh3\n" + lcsh + "sh2 Insects\n" +
		lcsh + "sh3 France; place; RT " + lcsh + "sh1\n" + lcsh + "sh4 Curie, Marie, 1867-1934; person"
	expectAsSaved(t, "a.xml", string(asXML)+marc.XMLFooter, want)
	if v := expect(t, "a.mrc", string(asISO), want); v.Scheme.Code != "lcsh" || v.Deprecated != 1 {
		t.Errorf("the report is %+v", v.Info)
	}
}

func TestTables(t *testing.T) {
	const bare, tagged = "urn:1 Anemia, Sickle Cell; code:C15\nurn:2 Café \"noir\"", "urn:1 Abeilles@fr; Bees@en; code:5\nurn:2 Wasps, paper@en"
	for _, c := range []struct{ name, content, want string }{
		{"a.tsv", "<urn:1>\tAnemia, Sickle Cell\tC15\n\n<urn:2>\tCafé \"noir\"\n", bare},
		{"a.txt", "My terms\n<urn:1>\t\"Anemia, Sickle Cell\"\tC15\n<urn:2>\t\"Café \"\"noir\"\"\"\t\n", bare},
		{"a.csv", "uri,notation,label_en,label_fr\nurn:1,5,Bees,Abeilles\nurn:2,,\"Wasps, paper\",\n", tagged},
		{"a.csv", "sep=;\nInsects;;;\n;;;\n URI ;Label (en);Label (fr);Notation\nurn:1;Bees;Abeilles;5\nurn:2;Wasps, paper;;\n", tagged},
		{"a.csv", "Term,Synonyms,Broader term\nBees,Apoidea; Anthophila,insects\nInsects,,\n", "catchword:bees Bees; alt:Anthophila; alt:Apoidea; BT catchword:insects\ncatchword:insects Insects"},
		{"a.csv", "uri,label_fr,label_en,broader\nurn:1,Insectes,Insects,\nurn:2,,Bees,Insects.\nurn:3,,Wasps,urn:1\n", "urn:1 Insectes@fr; Insects@en\nurn:2 Bees@en; BT urn:1\nurn:3 Wasps@en; BT urn:1"},
		{"a.csv", "My report\n\nterm\n\"Honey\nbees\"\n", "catchword:honey%20bees Honey bees"},
		{"a.txt", "```text\nHoney\u00a0be\u00ades\u200b\n----\n\ufeff\x1b[1mWasps\x1b[0m\n```\n", "catchword:honey%20bees Honey bees\ncatchword:wasps Wasps"},
		{"a.txt", "# Mine\nAnemia, Sickle Cell\n\n  Bees \nbees\n- C#\n", "catchword:anemia%2C%20sickle%20cell Anemia, Sickle Cell\ncatchword:bees Bees; alt:bees\ncatchword:c%23 C#"},
		{"a.csv", "term\n\"Anemia, Sickle Cell\"\nBees;;\n", "catchword:anemia%2C%20sickle%20cell Anemia, Sickle Cell\ncatchword:bees Bees"},
	} {
		expectAsSaved(t, c.name, c.content, c.want)
	}
	bz2, _ := base64.StdEncoding.DecodeString("QlpoOTFBWSZTWdAMb/YAAADFgAAQEAACAAgAIAAhmmgzTRMzi7kinChIaAY3+wA=")
	expect(t, "a.txt.bz2", string(bz2), "catchword:bees Bees")
}

func TestLinksToNoTermAreCounted(t *testing.T) {
	v := expect(t, "a.csv", "term,broader,related\nCafé,,\nBees,Insects,Cafe\u0301\n", "catchword:bees Bees; RT catchword:caf%C3%A9\ncatchword:caf%C3%A9 Café; RT catchword:bees")
	if v.Unlinked != 1 {
		t.Errorf("the report is %+v", v.Info)
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	packed := gzipped(insectsTurtle)
	for _, c := range []struct{ name, content, want string }{
		{"a.ttl", insectsTurtle[:len(insectsTurtle)-20], "cut short"},
		{"a.rdf", insectsXML[:len(insectsXML)-12], "cut short"},
		{"a.ttl.gz", packed[:len(packed)-30], "cut short"},
		{"a.zip", zipped("a.ttl", insectsTurtle)[:200], "cut short"},
		{"a.ttl", "@prefix a: <b:> .\n\nc:d a a:e .", `line 3: the prefix "c:"`},
		{"a.ttl", "@prefix a: <b:> .\na:a a:b \"open .\n", "line 2: the closing \""},
		{"a.ttl", "@prefix a: <b:> .\na:a a:b \"caf\xe9\" .\n", "not in UTF-8"},
		{"a.ttl", "@prefix a: <b:> . a:a a:b " + strings.Repeat("[ a:b ", 1000), "nested"},
		{"a.rdf", strings.Replace(insectsXML, "</s:narrower>", "", 1), "line 8: the XML is malformed"},
		{"a.xml", "<!DOCTYPE html><html><body></body></html>", "web page"},
		{"a.jsonld", `{"@graph": []}`, "JSON-LD"},
		{"a.xlsx", zipped("[Content_Types].xml", ""), "save it as CSV"},
		{"a.ris", "TY  - JOUR\nKW  - bees\nER  - \n", "catalogue records"},
		{"a.pdf", "%PDF-1.4\n", "not a vocabulary"},
		{"a.csv", "uri,label\nurn:1,Anemia, Sickle Cell\n", "line 2 has more cells"},
		{"a.csv", "uri,label\nurn:1,\"Bees\nurn:2,Wasps\n", "line 2: a quoted cell"},
		{"a.csv", "uri,notation\nurn:1,C15\n", "no concept with a label"},
		{"a.csv", "1,Bees\n2,Wasps\n", "no header"},
		{"a.tsv", "<urn:1>\tBees\nWasps\n", "line 2 does not have a URI"},
		{"a.txt", "\n\n", "no concept"},
		{"a.txt", "B\x00e\x00e\x00s\x00", "save it as UTF-8"},
		{"a.ttl", "@base <http://x/> . " + strings.Repeat("@base <abc/> .", 1000), "the base is longer"},
	} {
		if _, err := load(t, c.name, c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s (%.30q) gives %v, want %q", c.name, c.content, err, c.want)
		}
	}
}

func TestReadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := File(ctx, "parse_test.go", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPublishedVocabularies(t *testing.T) {
	data := os.Getenv("CATCHWORD_DATA")
	if data == "" {
		t.Skip("CATCHWORD_DATA is not set")
	}
	outlines := map[string]string{}
	for name, want := range map[string]int{
		"stw.ttl.gz": 6243, "stw-en.annif.tsv.gz": 6243, "uat.rdf.gz": 2275, "unesco.ttl.gz": 4414, "mesh-descriptors.xml.gz": 43,
		"yso-archaeology.nt.gz": 130, "yso-archaeology.rdf.gz": 130, "yso-archaeology.annif.csv": 125, "yso-archaeology.annif.tsv": 125,
	} {
		source, err := File(t.Context(), filepath.Join(data, "catalogue", name), nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		v, err := vocab.New(source, vocab.Options{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if outlines[name] = outline(v); v.Concepts != want {
			t.Errorf("%s: %+v, want %d concepts", name, v.Info, want)
		}
	}
	if outlines["yso-archaeology.nt.gz"] != outlines["yso-archaeology.rdf.gz"] {
		t.Error("one vocabulary differs between N-Triples and RDF/XML")
	}
}

// BenchmarkLoad times a vocabulary from its file until its labels can be matched.
func BenchmarkLoad(b *testing.B) {
	data := os.Getenv("CATCHWORD_DATA")
	if data == "" {
		b.Skip("CATCHWORD_DATA is not set")
	}
	for _, name := range []string{"fao780/agrovoc_en.rdf.gz", "tibsid-de/gnd.tsv.gz", "yso-kirjastonhoitaja/yso-fi.tsv.gz"} {
		b.Run(BareName(name), func(b *testing.B) {
			for b.Loop() {
				source, err := File(b.Context(), filepath.Join(data, "corpora", name), nil)
				if err == nil {
					_, err = vocab.New(source, vocab.Options{})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
