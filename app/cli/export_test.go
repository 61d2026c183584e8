package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

var hardTerms = []string{"=SUM(A1)", "Anemia, Sickle Cell", "wind; water", `the "green" deal`, "المكتبة الرقمية", "R&D {50%} <b>", "Farms -- History", "Acme Inc."}

type listed struct {
	ID, Path, Title string
	Tags            []struct{ Phrase, State, URI string }
}

// kept lists the user's tags, each with its URI after a space.
func (d listed) kept() (tags []string) {
	for _, tag := range d.Tags {
		if tag.State == "accepted" || tag.State == "added" {
			tags = append(tags, strings.TrimSpace(tag.Phrase+" "+tag.URI))
		}
	}
	slices.Sort(tags)
	return tags
}

func (s *shell) documents(args ...string) (all []listed) {
	s.Helper()
	for line := range strings.Lines(s.run(0, append([]string{"search", "--format=jsonl"}, args...)...)) {
		all = append(all, decode[listed](s.T, line))
	}
	return all
}

func (s *shell) load(args ...string) string {
	s.Helper()
	return s.run(0, append([]string{"import", "--method=quick"}, args...)...)
}

func (s *shell) contents(name string) string {
	s.Helper()
	data, err := os.ReadFile(name)
	check(s.T, err)
	return string(data)
}

func (s *shell) lacks(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			s.Errorf("%q is in:\n%s", part, text)
		}
	}
}

// withHardTerms has a file with awkward tags, a rejected one and suggestions.
func withHardTerms(t *testing.T) *shell {
	s := newShell(t)
	s.load(s.write("farm.txt", solar), s.write("undecided.txt", "Bread needs flour."))
	args := []string{"tag", "1", "--reject=agrivoltaics"}
	for _, term := range hardTerms {
		args = append(args, "--accept="+term)
	}
	s.run(0, args...)
	return s
}

func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name, "is not installed")
	}
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", name, err, output)
	}
	return string(output)
}

func TestExportedTermsComeBackTheSame(t *testing.T) {
	s := withHardTerms(t)
	here, _ := os.Getwd()
	for _, format := range []string{"marc", "marcxml", "dc", "csv", "dspace", "bibtex", "ris", "annif"} {
		output := "out." + format
		if format == "annif" {
			output = "corpus/"
		}
		s.run(0, "export", "--format", format, "--output", output)
		s.load("--reviewed", output, "--library", "new-"+format)
		if got := s.documents("--library", "new-"+format); len(got) != 1 || !slices.Equal(got[0].kept(), slices.Sorted(slices.Values(hardTerms))) {
			t.Errorf("%s gives %+v", format, got)
		}
		if format != "annif" {
			s.lacks(s.contents(output), "agrivoltaics", "Farmers", filepath.Base(filepath.Dir(here)))
			if s.load("--reviewed", output); len(s.documents()) != 2 {
				t.Fatalf("%s makes another document in the library that it came from", format)
			}
		}
	}
	s.lacks(s.run(0, "export"), "agrivoltaics", "suggested")
	s.expect(s.run(0, "export", "--suggested"), `"state":"suggested"`, "undecided.txt")
}

func TestYAZReadsTheMARC(t *testing.T) {
	s := withHardTerms(t)
	s.run(0, "export", "-o", "out.mrc")
	dump := tool(t, "yaz-marcdump", "out.mrc")
	s.expect(dump, append(hardTerms, "245 00 $a Solar panels on farms", `883 2  $8 1\p $a Catchword $d 2`)...)
	s.lacks(dump, "<!--", "\n001")
}

func TestXMLIsValid(t *testing.T) {
	schemas := filepath.Join(os.Getenv("CATCHWORD_DATA"), "catalogue")
	s := withHardTerms(t)
	s.run(0, "export", "--all", "-o", "marc.xml")
	s.run(0, "export", "--all", "--format=dc", "-o", "all.xml")
	s.run(0, "export", "--format=dc", "-o", "one.xml")
	s.lacks(tool(t, "xmllint", "--noout", "marc.xml", "all.xml", "one.xml"), "error")
	if !filepath.IsAbs(schemas) {
		t.Skip("the schemas are in CATCHWORD_DATA, which is not set")
	}
	samples, _ := filepath.Glob(filepath.Join(schemas, "[mz][ao][rt]*"))
	s.load(samples...)
	s.run(0, "export", "--all", "--suggested", "-o", "marc.xml")
	s.run(0, "export", "--all", "--suggested", "--format=dc", "-o", "dc/")
	t.Setenv("XML_CATALOG_FILES", s.write("catalog.xml", fmt.Sprintf(`<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
		<rewriteSystem systemIdStartString="http://dublincore.org/schemas/xmls" rewritePrefix=%[1]q/>
		<rewriteSystem systemIdStartString="http://www.w3.org/2001" rewritePrefix=%[1]q/></catalog>`, schemas)))
	records, _ := filepath.Glob("dc/*.xml")
	tool(t, "xmllint", "--nonet", "--noout", "--schema", filepath.Join(schemas, "MARC21slim.xsd"), "marc.xml")
	tool(t, "xmllint", append([]string{"--nonet", "--noout", "--schema", filepath.Join(schemas, "oai_dc.xsd"), "one.xml"}, records...)...)
	if len(records) < 200 {
		t.Errorf("only %d records", len(records))
	}
}

func TestConceptsGoOutAndComeInWithTheirURIs(t *testing.T) {
	const uri = "http://id.loc.gov/authorities/subjects/sh1"
	s := newShell(t)
	s.run(0, "vocabulary", "add", s.write("terms.tsv", "<"+uri+">\tSolar energy\n"))
	s.load("--reviewed", s.write("a.ris", "TY  - GEN\nTI  - Power from the sun\nLA  - en\nKW  - solar energy\nKW  - roofs\nER  - \n"))
	want := []string{"Solar energy " + uri, "roofs"}
	s.expect(s.run(0, "export", "--format=marcxml"), `tag="650" ind1=" " ind2="0"`, `code="0">`+uri, `tag="653"`)
	for _, name := range []string{"out.mrc", "out.csv"} {
		s.run(0, "export", "-o", name)
		s.load("--reviewed", name, "--library", name+".library")
		if got := s.documents("--library", name+".library")[0].kept(); !slices.Equal(got, want) {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func TestOriginalsAreNeverWrittenOver(t *testing.T) {
	s := newShell(t)
	const records = "title,keywords\nBees,honey\n"
	s.load("--library=L", "--reviewed", s.write("in.csv", records), s.write("farm.txt", solar))
	s.load("--library=L", s.write("again.csv", records))
	check(t, os.Mkdir("sub", 0o700))
	targets := []string{"in.csv", "again.csv", "sub/../in.csv", "farm.txt", "L/records.db", s.write("not imported.pdf", "%PDF-")}
	if os.Link("in.csv", "hard") == nil {
		targets = append(targets, "hard")
	}
	if os.Symlink("in.csv", "soft") == nil && os.Symlink(".", "here") == nil {
		if _, err := os.Lstat("soft"); err == nil { // Wine reports success, and makes no link.
			targets = append(targets, "soft", "here/in.csv")
		}
	}
	for _, target := range targets {
		s.run(1, "export", "--library=L", "--format=ris", "-o", target)
		s.expect(s.stderr, "original")
		s.run(1, "reviewers", "export", "Ann", "--library=L", "-o", target)
	}
	s.run(0, "export", "--library=L", "-o", s.write("old.ris", "an earlier export"))
	if drafts, _ := filepath.Glob(".catchword*"); s.contents("in.csv") != records || s.contents("farm.txt") != solar || len(drafts) > 0 {
		t.Errorf("an original has changed, or drafts are left: %q", drafts)
	}
	s.expect(s.contents("old.ris"), "KW  - honey")
}

func TestSelections(t *testing.T) {
	s := newShell(t)
	s.load("--reviewed", s.write("in.csv", "id,title,keywords\na,Bees,honey\nb,Wasps,\nc,Ants,\n"))
	s.run(0, "tag", "2", "--accept=paper")
	expect := func(want string, args ...string) {
		t.Helper()
		got := ""
		for line := range strings.Lines(s.run(0, append([]string{"export"}, args...)...)) {
			got += decode[listed](t, line).ID
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", args, got, want)
		}
	}
	s.run(0, "export", "--format=marc")
	expect("1", "--reviewed")
	expect("2", "--changed")
	expect("", "--changed")
	expect("12")
	expect("123", "--all")
	expect("3", "3")
	expect("2", "--tag=paper")
	expect("", "--query=ants")
	s.run(0, "tag", "1", "--accept=honey")
	s.run(0, "tag", "2", "--reject=paper")
	s.run(1, "export", "-o", "no/such/folder.jsonl")
	expect("2", "--changed")
	s.run(1, "export", "9")
}

func TestARecordThatDoesNotFitSparesTheRest(t *testing.T) {
	s := newShell(t)
	s.load("--reviewed", s.write("in.csv", "title,keywords\n"+strings.Repeat("long ", 2100)+",a\nBees,honey\n"))
	s.expect(s.run(1, "export", "--format=marc"), "honey")
	s.expect(s.stderr, "use MARCXML", "1 document exported, 1 failed")
}

// smallPDF has a keyword list in its Info and other metadata in its XMP.
func smallPDF(title string) string {
	stream := func(entries, text string) string {
		return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(text), text)
	}
	pdf, table := bytes.NewBufferString("%PDF-1.4\n"), ""
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R/Metadata 6 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
		stream("", "BT /F 12 Tf 50 700 Td ("+title+" are kept in hives and make honey.) Tj ET"), "<</Author(Ann)/Keywords(hives, wrong)>>",
		stream("/Type/Metadata/Subtype/XML", `<rdf:RDF xmlns:rdf="r"><rdf:Description xmlns:pdf="p" pdf:Keywords="hives, wrong" pdf:Producer="Pen"/></rdf:RDF>`),
	} {
		table += fmt.Sprintf("%010d 00000 n \n", pdf.Len())
		fmt.Fprintf(pdf, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n0 7\n0000000000 65535 f \n%strailer\n<</Size 7/Root 1 0 R/Info 5 0 R>>\nstartxref\n%d\n%%%%EOF", pdf, table, pdf.Len())
}

func TestKeywordsGoIntoACopyOfThePDF(t *testing.T) {
	s := newShell(t)
	check(t, cmp.Or(os.Mkdir("other", 0o700), os.Mkdir("out", 0o700)))
	s.load(s.write("a.pdf", smallPDF("Bees")), s.write("other/a.pdf", smallPDF("Bumblebees")))
	s.write("out/a.pdf", "someone's own")
	s.run(0, "tag", "1", "--accept=نحل (1), <wild>", "--reject=wrong")
	s.run(0, "tag", "2", "--accept=nests")
	s.run(2, "export", "--format=pdf")
	s.run(1, "export", "1", "--format=pdf", "-o", ".")
	s.run(1, "export", "1", "-o", "other/a.pdf")
	for range 2 {
		s.run(0, "export", "--format=pdf", "-o", "out")
	}
	if made, _ := filepath.Glob("out/*"); len(made) != 3 || s.contents("out/a.pdf") != "someone's own" || s.contents("a.pdf") != smallPDF("Bees") {
		t.Fatalf("the folder has %q", made)
	}
	s.expect(s.run(0, "read", "out/a (3).pdf"), "Bumblebees")
	s.expect(tool(t, "pdfinfo", "out/a (2).pdf"), " hives; نحل (1), <wild>\n", "Ann")
	packet := tool(t, "pdfinfo", "-meta", "out/a (2).pdf")
	s.expect(packet, "<rdf:li>hives</rdf:li><rdf:li>نحل (1), &lt;wild&gt;</rdf:li>", "<pdf:Keywords>hives; ", `pdf:Producer="Pen"`)
	s.lacks(packet, "wrong", "Error")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAnExportThatIsNotWrittenStaysToBeExported(t *testing.T) {
	s := newShell(t)
	s.run(0, "import", "--method", "quick", s.write("a.txt", solar))
	s.run(0, "tag", "1", "--accept", "sunlight")
	if code := (Program{Stdout: fullDisk{}, Stderr: io.Discard}).Run([]string{"export", "--changed"}); code != exitFailure {
		t.Errorf("it exits with %d", code)
	}
	s.expect(s.run(0, "export", "--changed"), "sunlight")
}
