package cli

import (
	"os"
	"strings"
	"testing"
)

func TestALibrarysPolicyReachesExtract(t *testing.T) {
	s := newShell(t)
	extract := []string{"extract", "--method", "quick", "--top", "2", s.write("a.txt", solar)}
	s.run(1, append(extract, "--library", "lib")...)
	s.expect(s.stderr, "no library here")
	s.run(0, "--library", "lib", "tags", "alias", "solar panel", "photovoltaics")
	with := append(extract, "--library", "lib")
	s.expect(s.run(0, with...), "photovoltaics")
	s.run(0, "--library", "lib", "tags", "block", "Photovoltaics")
	if out := s.run(0, with...); strings.Contains(out, " photovoltaics") || strings.Contains(out, " solar panels\n") || strings.Count(out, "  0.") != 2 {
		t.Errorf("got:\n%s", out)
	}
	s.expect(s.run(0, extract...), " solar panels\n")
	s.expect(s.run(0, "--library", "lib", "settings", "--only-my-tags", "on"), "only-my-tags\ton\n", "alias\tsolar panel\tphotovoltaics\n", "block\tPhotovoltaics\n")
	s.expect(s.run(0, with...), "no keyphrases")
}

func TestTagsAcrossTheLibrary(t *testing.T) {
	s := newShell(t)
	check(t, os.MkdirAll("Energy/Farms", 0o700))
	s.run(0, "import", "--method", "quick", s.write("Energy/Farms/a.txt", solar), s.write("Energy/b.txt", solar+"Sheep graze below."), "Energy")
	s.expect(s.run(0, "tags", "accept", "--phrase", "solar panel", "--dry-run"), "1\tSolar panels on farms\tsolar panels\n2\t")
	if out := s.run(0, "tags"); out != "" {
		t.Errorf("a dry run gave tags: %s", out)
	}
	s.run(0, "tags", "accept", "--phrase", "solar panel")
	s.run(0, "tags", "accept", "--folders")
	s.run(0, "tags", "rule", "sheep", "=livestock")
	s.run(0, "tags", "merge", "farms", "=livestock", "--into", "=farming")
	s.expect(s.run(0, "tags", "--format", "csv"), "tag,documents\n'=farming,2\nEnergy,2\nsolar panels,2\n")
	s.expect(s.run(0, "related", "1"), "2\t", "solar panels")
	s.expect(s.run(0, "correct", "2", "--year", "2020", "--title", "Grazing"), "Grazing")
	s.expect(s.run(0, "topics", "--format", "jsonl"), `{"topic":"solar panels","documents":2,"years":[{"year":2020,"documents":1,"share":1}]}`)
	s.run(1, "tags", "rename", "unknown", "other")
	s.run(2, "tags", "rename", "energy", " ")
	s.run(2, "correct", "1")
	s.run(1, "remove", "1", "7")
	s.run(0, "remove", "1")
	s.write("Energy/c.txt", "Wind turbines\n\nWind turbines turn.")
	s.run(0, "import", "--method", "quick", "Energy/c.txt")
	s.run(0, "watch", "Energy")
	s.expect(s.run(0, "check"), "2 documents")
}

func TestDecisionsCanBeTakenBack(t *testing.T) {
	s := newShell(t)
	s.run(0, "import", "--method", "quick", s.write("a.txt", solar))
	s.run(0, "export")
	s.expect(s.stderr, "0 documents exported", "--suggested")
	s.expect(s.run(0, "tag", "1", "--accept", "sun", "--accept", "wind", "--reject", "energy", "--reviewed"), "reviewed", "tags: sun; wind", "rejected: energy")
	if out := s.run(0, "tag", "1", "--withdraw", "Energy", "--withdraw", "sun", "--no-reviewed"); strings.Contains(out, "rejected") || strings.Contains(out, "reviewed") {
		t.Error(out)
	}
	s.run(0, "export", "-o", "out.marc21")
	s.expect(s.stderr, "1 document exported", "JSON Lines")
	s.expect(s.run(0, "correct", "1", "--title", "Sunny"), "Sunny")
	s.expect(s.run(0, "correct", "1", "--as-read"), "Solar panels on farms")
	s.run(0, "tags", "delete", "wind")
	if out := s.run(0, "tags"); out != "" {
		t.Error(out)
	}
}
