package cli

import (
	"fmt"
	"strings"
	"testing"
)

// labCorpus has twelve records, each with one keyphrase that comes first and one that comes last.
func (s *shell) labCorpus() string {
	var lines []string
	for i, thing := range strings.Fields("apples pears plums grapes lemons melons onions beans carrots olives nuts figs") {
		text := fmt.Sprintf("Farmers grow %s in the valley. The %s need water and fertile soil.", thing, thing)
		if i%2 == 1 {
			text += " Merchants sell them at the market."
		}
		lines = append(lines, fmt.Sprintf(`{"id":"r%d","lang":"en","title":"On %s","text":%q,"keyphrases":[%q,"fertile soil"]}`, i, thing, text, thing))
	}
	return s.write("fruit.jsonl", strings.Join(lines, "\n"))
}

func TestEvalReports(t *testing.T) {
	s := newShell(t)
	corpus := s.labCorpus()
	s.expect(s.run(0, "eval", corpus, "--method", "firstphrases", "--measure", "mrr", "--measure", "nDCG@10", "--format", "jsonl"),
		`{"method":"firstphrases","style":"author","documents":12,"MRR":100.0,"nDCG@10":null}`)
	s.expect(s.run(0, "eval", corpus, "--method", "firstphrases", "--method", "firstphrases", "--report", "intervals", "--format", "csv"),
		"method,measure,value,low,high,gain,gain low,gain high\n", "firstphrases,R@10,100.0,100.0,100.0,0.0,0.0,0.0\n")
	s.expect(s.run(0, "eval", corpus, "--method", "firstphrases", "--method", "textrank", "--report", "overlap", "--format", "csv"), "textrank,6.0,6.0")
	s.expect(s.run(0, "eval", corpus, "--method", "topicalpagerank", "--report", "curve", "--train", corpus, "--format", "csv"), "topicalpagerank,12,F1@10,33.3")
	s.expect(s.run(0, "eval", corpus, "--method", "topicalpagerank", "--folds", "12", "--measure", "R@10", "--format", "csv"), "author,12,100.0")
	for message, args := range map[string][]string{
		"no method": {"--method", "best"}, "no measure": {"--measure", "F2"}, "at least 2": {"--folds", "1"}, "name no corpus": {"--report", "agreement"},
	} {
		s.run(2, append([]string{"eval", corpus}, args...)...)
		s.expect(s.stderr, message)
	}
	s.run(1, "eval", corpus, "--method", "yake", "--report", "curve")
	s.expect(s.stderr, "yake has no model")
	s.run(1, "eval")
	s.expect(s.stderr, "no library")
}

func TestTheLabOnALibrary(t *testing.T) {
	s := newShell(t)
	s.run(0, "import", "--library", "lib", "--reviewed", s.labCorpus())
	s.expect(s.run(0, "eval", "--library", "lib", "--method", "expandrank", "--measure", "R@10", "--format", "csv"), "expandrank,,12,100.0")
	agreement := []string{"eval", "--library", "lib", "--method", "firstphrases", "--report", "agreement", "--measure", "partial-P@10", "--format", "csv"}
	s.run(1, agreement...)
	s.expect(s.stderr, "some rejected")
	for id := 2; id <= 12; id += 2 { // The longer texts have the less precise lists.
		s.run(0, "tag", "--library", "lib", fmt.Sprint(id), "--reject", "market")
	}
	s.expect(s.run(0, agreement...), "firstphrases,partial-P@10,tags,12,1.000,")
}

func TestRetrainingAMethod(t *testing.T) {
	s := newShell(t)
	corpus, file := s.labCorpus(), s.write("farm.txt", "Farmers grow wheat. The valley has water, a railway and fertile soil.")
	phrases := func(args ...string) string { return s.run(0, append([]string{"extract", file}, args...)...) }
	bundled := phrases("--method", "topicalpagerank")
	s.expect(s.run(0, "models", "train", "topicalpagerank", corpus, "--output", "fruit.model"), "learned from 12 documents")
	retrained := phrases("--method", "fruit.model")
	s.run(0, "import", "--library", "lib", "--method", "quick", corpus)
	s.run(0, "models", "train", "topicalpagerank", "--library", "lib")
	if inLibrary := phrases("--method", "topicalpagerank", "--library", "lib"); retrained == bundled || inLibrary != retrained {
		t.Errorf("bundled:\n%s\nfrom the file:\n%s\nfrom the library:\n%s", bundled, retrained, inLibrary)
	}
	s.run(0, "models", "train", "topicalpagerank", "--library", "lib", "--rollback")
	if got := phrases("--method", "topicalpagerank", "--library", "lib"); got != bundled {
		t.Errorf("after the rollback:\n%s", got)
	}
	s.run(1, "models", "train", "topicalpagerank", corpus, "--output", corpus)
	s.expect(s.stderr, "is not a model")
	s.run(1, "models", "train", "rake", corpus, "--output", "rake.model")
	s.expect(s.stderr, "rake has no model")
	s.expect(s.run(0, "models", "importances", "quick"), "FirstPosition")
}

func TestTheBatchGivesNeighbours(t *testing.T) {
	s := newShell(t)
	first, second := `{"id":"a","text":"It is bread and cheese."}`, `{"id":"b","text":"The cheese has a rind, and the cheese has holes."}`
	s.stdin = first + "\n" + second
	if got := s.run(0, "extract", "-", "--method", "expandrank", "--top", "1", "--format", "csv"); !strings.Contains(got, "a,,en,1,cheese") {
		t.Errorf("got %s", got)
	}
}

func TestCompare(t *testing.T) {
	s := newShell(t)
	file := s.write("farm.txt", "Farmers grow wheat in deep fertile soil.")
	s.expect(s.run(0, "compare", file, "--method", "firstphrases", "--method", "rake", "--top", "1", "--format", "csv"), "rank,firstphrases,rake\n1,farmers,deep fertile soil\n")
}
