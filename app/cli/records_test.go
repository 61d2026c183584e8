package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const shelfList = `@book{a, title = {Sunlit acres}, year = 2020, file = {farm.txt}, keywords = {land use}, note = {kept}}
@book{b, title = {The baking of sourdough bread}}
@book{c, title = {Annual report}, year = 2001}
@book{d, title = {Annual report}, year = 2002}
`

func shelfFiles(s *shell) []string {
	return []string{
		s.write("farm.txt", solar), s.write("x.txt", "The Baking of Sourdough Bread\n\nBread needs flour.\n"),
		s.write("y.txt", "Annual report\n\nSales of honey rose.\n"),
	}
}

func (s *shell) titled(title string) listed {
	s.Helper()
	all := s.documents()
	return all[slices.IndexFunc(all, func(d listed) bool { return d.Title == title })]
}

func TestRecordsFindTheirFilesInEitherOrder(t *testing.T) {
	for _, recordsFirst := range []bool{false, true} {
		s := newShell(t)
		steps := [][]string{shelfFiles(s), {s.write("list.bib", shelfList)}}
		if recordsFirst {
			slices.Reverse(steps)
		}
		s.load(append(steps[0], "--reviewed")...)
		s.expect(s.load(append(steps[1], "--reviewed")...), "farm.txt, by path", "x.txt, by title")
		s.expect(s.stderr, "2 records joined", "2 records may belong")
		farm := s.titled("Sunlit acres")
		if filepath.Base(farm.Path) != "farm.txt" || !slices.Equal(farm.kept(), []string{"land use"}) || len(s.documents()) != 5 {
			t.Fatalf("records first %v: %+v", recordsFirst, s.documents())
		}
		s.load(slices.Concat(steps...)...)
		s.expect(s.stderr, "0 added, 0 updated, 7 unchanged")

		// A new state of the file, and then of the record, keeps the other.
		s.load(s.write("farm.txt", solar+"Sheep graze below.\n"))
		s.run(0, "tag", farm.ID, "--accept=sheep")
		s.load(s.write("list.bib", strings.Replace(shelfList, "land use", "land use, crops", 1)))
		s.expect(s.run(0, "export", "--format=bibtex"), "keywords = {land use, crops, sheep}, note = {kept}}")
		s.expect(s.run(0, "search", "sheep graze"), "Sunlit acres", "crops", "agrivoltaics")
		s.run(0, "check")
	}
}

func TestLinkingByHand(t *testing.T) {
	s := newShell(t)
	s.load(append(shelfFiles(s), s.write("list.bib", shelfList))...)
	s.expect(s.run(0, "records"), "6\tambiguous\tc\tAnnual report\n\t3\t", "7\tambiguous\td", "3\tno record")
	s.run(0, "tag", "6", "--accept=finance")
	s.run(0, "tag", "3", "--accept=honey")
	s.run(1, "records", "link", "3", "6")
	s.expect(s.run(0, "records", "link", "6", "y.txt"), "tags: honey; finance")
	s.run(1, "records", "link", "7", "3")
	s.expect(s.stderr, "unlink that first")
	s.expect(s.run(0, "export", "--format=bibtex"), "@book{c,", "honey, finance")

	s.run(0, "records", "unlink", "3")
	s.run(0, "records", "unlink", "farm.txt")
	s.load("list.bib", "farm.txt")
	s.expect(s.stderr, "0 added")
	all := s.documents()
	if len(all) != 6 || all[0].Title != "Solar panels on farms" || !slices.Equal(all[2].kept(), []string{"honey"}) || !slices.Equal(all[4].kept(), []string{"finance"}) {
		t.Errorf("got %+v", all)
	}
	s.expect(s.run(0, "records", "--format=jsonl"), `{"id":"9","status":"unmatched","record":"a"`)
}

func TestWhichRecordsAreTheSame(t *testing.T) {
	s := newShell(t)
	s.load(s.write("a.csv", "id,title\n1,Bees\n1,Wasps\n1,Bees\n,Annual report\n,Annual report\n"))
	s.expect(s.stderr, "4 added", "has the identifier 1 too")
	s.load(s.write("b.csv", "id,title\n1,Ants\n"))
	s.expect(s.stderr, "1 added")
	for i, title := range []string{"Moths", "Butterflies"} {
		s.load(s.write(title+".xml", `<dc><dc:title>`+title+`</dc:title><dc:identifier>oai:x:1</dc:identifier></dc>`))
		s.expect(s.stderr, []string{"1 added", "1 updated"}[i])
	}

	// A record that comes back does not replace the text that it was made from.
	s.load("--reviewed", s.write("c.jsonl", `{"id":"p","title":"Long","keyphrases":["k"],"text":"`+strings.Repeat("Zebras run. ", 600)+`"}`))
	s.run(0, "export", "-o", "out.ris")
	s.load("out.ris")
	if s.expect(s.stderr, "0 added"); len(s.documents("zebras")) != 1 {
		t.Error("the text is lost")
	}
	s.expect(s.run(0, "extract", "--method=quick", "--format=jsonl", "b.csv"), `"id":"1","title":"Ants"`)
}

func TestWhoHasTheLastWordOnARecordsSubjects(t *testing.T) {
	s := newShell(t)
	const id = "0f1e2d3c-0000-4000-8000-123456789abc"
	s.load(s.write("full.csv", "id,dc.title,dc.subject\n"+id+",Bees,wax||honey\n"))
	s.run(0, "tag", "1", "--reject=wax")
	s.expect(s.run(0, "export", "--format=dspace"), ",wax||honey")
	s.expect(s.stderr, `"wax" is rejected, and stays`)
	s.expect(s.run(0, "export", "--format=dspace", "--drop-rejected"), ",honey\r")

	s.load("--reviewed", s.write("bare.csv", "id,dc.subject\n"+id+",wax||honey||pollen\n"))
	s.expect(s.run(0, "export", "--format=dspace"), id+",honey||pollen")
	s.expect(s.run(0, "export", "--format=ris"), "TI  - Bees")
	s.expect(s.run(0, "search", "bees"), "tags: honey; pollen")
}

func TestRecordsSurviveARestoreAndGoWithTheirDocument(t *testing.T) {
	s := newShell(t)
	s.load("--library=L", s.write("list.csv", "file,title,note\nfarm.txt,Zygomorphic acres,kept\n"))
	s.load("--library=L", s.write("farm.txt", solar))
	s.run(0, "backup", "--library=L")
	s.write("L/records.db", "")
	s.run(0, "restore", "--library=L")
	s.expect(s.run(0, "export", "--all", "--format=csv", "--library=L"), "farm.txt,Zygomorphic acres,kept")
	s.run(0, "remove", "--library=L", "farm.txt")
	check(t, filepath.WalkDir("L", func(path string, file os.DirEntry, err error) error {
		if err == nil && file.Type().IsRegular() && strings.Contains(s.contents(path), "Zygomorphic") {
			t.Errorf("%s still has the record", path)
		}
		return err
	}))
}

func TestReviewers(t *testing.T) {
	s := newShell(t)
	s.write("farm.txt", solar)
	s.write("annotated.txt", solar+"A note in the margin.\n") // Its title finds it.
	for name, tags := range map[string][]string{
		"Ann": {"--accept=solar panels", "--accept=crops", "--accept=farm power"},
		"Bob": {"--accept=Solar panel", "--accept=crops", "--accept=power", "--reject=shade"},
	} {
		file := map[string]string{"Ann": "farm.txt", "Bob": "annotated.txt"}[name]
		s.load("--library", name, "--reviewed", s.write("c.jsonl", `{"id":"1","title":"By `+name+`","keyphrases":["x"]}`), file)
		s.run(0, append([]string{"tag", file, "--library", name}, tags...)...)
		s.run(0, "reviewers", "export", name, "--library", name, "-o", name+".jsonl")
		s.lacks(s.contents(name+".jsonl"), ".txt")
	}
	s.load("--library=L", "farm.txt", s.write("c.jsonl", `{"id":"1","title":"Another"}`))
	dir, err := filepath.Abs("L")
	check(t, err)
	serveLibrary(t, dir) // The rest goes through the window.
	run := func(args ...string) string { t.Helper(); return s.run(0, append(args, "--library=L")...) }
	expect := func(want ...string) {
		t.Helper()
		if got := s.documents("--library=L")[0].kept(); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	run("tag", "1", "--reject=crops", "--accept=mine")
	run("reviewers", "import", "Ann.jsonl", "Bob.jsonl", "Ann.jsonl")
	s.expect(s.stderr, `no one document here is "By Ann"`, "1 review by Bob stored, 1 unmatched")
	s.expect(run("reviewers"), "Ann\t1 document, 3 kept, 0 rejected, agreement 33%", "with Bob: 67% on 1 document", "with (you): 0%")
	s.expect(run("reviewers", "merge", "--dry-run"), "2 of 3\tcrops (not taken: you rejected it)")
	expect("mine")
	run("reviewers", "merge", "--by=language-model", "--top=3")
	expect("Solar panel", "mine", "power")
	run("tag", "1", "--accept=Solar panel")
	run("reviewers", "merge")
	expect("Solar panel", "mine")
	run("reviewers", "merge", "--least=1")
	s.lacks(run("reviewers", "export", "Me"), "power")
	run("reviewers", "unmerge")
	expect("Solar panel", "mine")
	run("reviewers", "remove", "bob")
	s.lacks(run("reviewers"), "Bob")
	s.run(1, "reviewers", "import", "farm.txt", "--library=L")
	s.run(1, "export", "-o", "c.jsonl", "--library=L")
	run("export", "-o", "out.ris")
	s.expect(s.contents("out.ris"), "KW  - mine")
}
