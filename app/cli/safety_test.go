package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBackupAndRestore(t *testing.T) {
	s := newShell(t)
	s.run(1, "backup", "--library", "absent")
	s.run(2, "backup", "--list", "drive")
	s.run(0, "import", "--method", "quick", s.write("a.txt", solar))
	s.run(0, "tag", "1", "--accept", "early")
	s.expect(s.run(0, "backup"), "Backed up 1 document")
	s.expect(s.run(0, "backup", "drive"), "drive")
	s.run(1, "backup", "a.txt")
	s.run(1, "backup", filepath.Join("unplugged", "drive"))
	s.run(0, "tag", "1", "--accept", "late")
	s.expect(s.run(0, "restore")+s.run(0, "search"), "sound", "tags: early; late\n")

	listed := func(kind string) string {
		_, rest, _ := strings.Cut(s.run(0, "backup", "--list"), "\t"+kind+"\t1\t")
		path, _, _ := strings.Cut(rest, "\n")
		return path
	}
	s.expect(s.run(0, "restore", listed("saved"))+s.run(0, "search", "farmers"), "Restored 1 document", "replaced files are kept", "tags: early\n")
	s.expect(s.run(0, "restore", listed("before a restore"))+s.run(0, "search"), "tags: early; late\n")
	s.expect(s.run(0, "restore", "drive", "--library", "new")+s.run(0, "search", "farmers", "--library", "new"), "tags: early\n")
	s.run(1, "restore", "a.txt")
	s.expect(s.stderr, "nothing was changed")
}

func TestCheckMendsTheIndexAndTheBackups(t *testing.T) {
	s := newShell(t)
	s.run(0, "import", "--library", "lib", "--method", "quick", s.write("a.txt", solar))
	for _, pattern := range []string{"lib/backups/*.db", "lib/search.bleve/store/*.zap"} {
		files, err := filepath.Glob(pattern)
		check(t, err)
		check(t, os.Truncate(files[0], 100))
	}
	s.expect(s.run(0, "check", "--library", "lib"), "sound", "Damaged backups, now replaced by a new one: 1", "built again")
	if out := s.run(0, "check", "--library", "lib"); out != "The library is sound: 1 document.\n" {
		t.Error(out)
	}
}

func TestADamagedVocabularyIsNamedAndAWholeBackupBringsItBack(t *testing.T) {
	s := newShell(t)
	run := func(code int, args ...string) string { return s.run(code, append(args, "--library", "lib")...) }
	run(0, "vocabulary", "add", s.write("farming.txt", "Solar panels\nCrops\n"))
	run(0, "vocabulary", "add", s.write("baking.txt", "Yeast\nFlour\n"))
	run(0, "import", "--method", "quick", s.write("a.txt", solar))
	run(0, "tag", "1", "--accept", "mine")
	run(0, "backup", "drive")
	check(t, os.Truncate(filepath.Join("lib", "vocabularies", "1.concepts"), 100))
	run(1, "check")
	s.expect(s.stderr, "vocabulary farming", "catchword restore")
	s.expect(run(0, "restore")+run(0, "check")+run(0, "search"), "the vocabulary farming", "sound", "tags: mine")
	if left := run(0, "vocabulary", "list"); strings.Contains(left, "farming") || !strings.Contains(left, "baking") {
		t.Error(left)
	}
	s.expect(run(0, "restore", "drive")+run(0, "check")+run(0, "vocabulary", "list"), "sound", "farming", "baking")
}

func TestARenamedTagDoesNotKeepItsConcept(t *testing.T) {
	s := newShell(t)
	s.run(0, "vocabulary", "add", s.write("farming.tsv", "<urn:x:1>\tBarns\n<urn:x:2>\tSilos\n"))
	s.run(0, "import", "--method", "quick", s.write("a.txt", solar))
	s.run(0, "tag", "1", "--accept", "Barns")
	// Whether a concept was suggested first is the model's affair.
	kept := func() string { return strings.ReplaceAll(s.run(0, "search", "--format", "jsonl"), "accepted", "added") }
	s.run(0, "tags", "rename", "Barns", "silos")
	s.expect(kept(), `{"phrase":"Silos","state":"added","uri":"urn:x:2"}`)
	s.run(0, "tags", "rename", "Silos", "sheds")
	s.expect(kept(), `{"phrase":"sheds","state":"added"}`)
}
