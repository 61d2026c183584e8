package cli

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestVocabularyCommands(t *testing.T) {
	s := newShell(t)
	paper := s.write("solar.txt", solar)
	terms := s.write("energy.csv", "uri,label_en,synonyms,broader\nurn:pv,Photovoltaic modules,Solar panel,urn:en\nurn:en,Energy sources,,\nurn:crop,Crops,,\n")
	in := func(code int, args ...string) string { return s.run(code, append(args, "--library", "lib")...) }

	s.run(2, "extract", "--controlled", paper)
	in(0, "import", "--method", "quick", paper)
	in(1, "extract", "--controlled", paper)
	s.expect(s.stderr, "no vocabulary", "vocabulary add")
	s.expect(in(0, "vocabulary", "add", terms), "Loaded energy from CSV: 3 concepts with 4 labels and 1 link, in English.")
	s.expect(in(0, "vocabulary", "list"), "energy\t3 concepts\ten\tin use\n")
	s.expect(in(0, "vocabulary", "find", "sol"), "Photovoltaic modules\turn:pv", "Used for: Solar panel", "Broader: Energy sources")
	s.expect(in(0, "search", "--format", "jsonl"), `{"phrase":"Photovoltaic modules","state":"suggested","uri":"urn:pv"}`)

	controlled := in(0, "extract", "--controlled", "--format", "jsonl", paper)
	if s.expect(controlled, `"keyphrases":[{"phrase":"Photovoltaic modules"`, `"uri":"urn:pv","spans":[[0,12],`); strings.Count(controlled, `"phrase"`) != strings.Count(controlled, `"uri"`) {
		t.Errorf("a free phrase is among the concepts: %s", controlled)
	}
	s.expect(in(0, "extract", "--controlled", "--format", "csv", paper), "selected,uri\n", ",urn:crop\n")
	s.expect(in(0, "extract", "--method", "quick", paper), "Photovoltaic modules  <urn:pv>", "farm")

	s.expect(in(0, "vocabulary", "exclude", "energy source"), "Energy sources\turn:en")
	in(0, "vocabulary", "use", "energy", "--only")
	if out := in(0, "extract", paper); strings.Contains(out, "urn:pv") || strings.Contains(out, "* farm") || !strings.Contains(out, "urn:crop") {
		t.Errorf("with a branch excluded and only these terms:\n%s", out)
	}
	in(0, "tag", "1", "--accept", "solar panels")
	in(1, "vocabulary", "remove", "mesh")
	in(0, "vocabulary", "remove", "energy")
	s.expect(in(0, "search", "--format", "jsonl"), `{"phrase":"Photovoltaic modules","state":"added","uri":"urn:pv"}`)
	in(1, "vocabulary", "add", "absent.ttl")
	_, missing := os.Open("absent.ttl") // Each system has its own words for it.
	s.expect(s.stderr, "absent.ttl: "+errors.Unwrap(missing).Error())
}
