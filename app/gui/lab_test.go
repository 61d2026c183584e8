//go:build !headless

package gui

import (
	"path/filepath"
	"strings"
	"testing"

	"catchword/core/method"
)

func launchLab(t *testing.T, reports int) *user {
	u := launchWithReports(t, reports)
	u.app.Preferences().SetStringList(methodsKey, []string{method.Quick, "yake"})
	return u
}

func TestMethodsAreComparedOnTheOpenDocument(t *testing.T) {
	u, path := launchLab(t, 2), filepath.Join(t.TempDir(), "lists.csv")
	u.presses("ctrl+l")
	u.sees("2 methods…", "2/2")
	u.types("m")
	u.clicks("tfidf")
	u.types("f" + write(t, "broken.toml", "= nonsense") + "\n")
	u.sees("broken.toml")
	u.presses("Escape Return")
	u.sees("3 methods…", "3/3")
	pane := u.tools[labTool].(*labScreen).panes[0].tool.(*comparePane)
	u.presses("Right Down")
	phrase := pane.comparison[1].Phrases[1].Phrase
	u.types("a" + "s")
	u.replaces(path + "\n")
	u.sees("Saved " + path)
	if text := contents(t, path); !strings.HasPrefix(text, "rank,quick,tfidf,yake\n1,") {
		t.Errorf("saved %q", text)
	}
	if stored := u.leaves(1)[0]; !strings.HasPrefix(stored, "inbox|"+phrase+":a") {
		t.Errorf("keeping %q stored %s", phrase, stored)
	}
}

func TestMethodsAreScoredOnReviewedDocumentsAndOnACorpus(t *testing.T) {
	u, path := launchLab(t, 3), filepath.Join(t.TempDir(), "scores.csv")
	u.presses("ctrl+l")
	u.types("2\n")
	u.sees("No reviewed document has a tag yet.")
	u.presses("ctrl+1")
	u.types("\n\n\n")
	u.hasReviewed(3, 3)
	u.presses("ctrl+l Return")
	u.sees("3 documents · against your tags", "F1@15")
	u.drops(write(t, "gold.jsonl", `{"id":"1","title":"Sourdough bread","text":"Sourdough bread needs wild yeast.","keyphrases":["sourdough bread","rye"]}`))
	u.types("\n")
	u.sees("1 document · gold.jsonl", "50.0")
	u.types("t")
	u.sees("gain low")
	u.types("s")
	u.replaces(path + "\n")
	u.sees("Saved " + path)
	if text := contents(t, path); !strings.Contains(text, "\nquick,R@10,50.0,50.0,50.0,") {
		t.Errorf("saved %q", text)
	}
}

func TestAMethodShowsItsFeaturesAndIsRetrained(t *testing.T) {
	u := launchLab(t, 12)
	u.presses("ctrl+l")
	u.types("3")
	u.sees("What it leans on")
	u.clicks("topicalpagerank")
	u.clicks("Retrain on the library")
	u.sees("retrained on 12 documents", "Your retrained model is in use.")
	u.clicks("Use the built-in model")
	u.sees("The built-in model is in use.")
}

func TestADocumentGetsAnotherMethodsPhrases(t *testing.T) {
	u := launchWithReports(t, 1)
	u.askMethod()
	u.clicks("rake")
	u.types("\n")
	u.until("its phrases", func() bool { return u.review.doc.Method == "rake" && u.showing("· rake") })
}

func TestAPipelineFileIsTrainedAndJoinsTheComparison(t *testing.T) {
	u := launchLab(t, 12)
	u.types(strings.Repeat("\n", 12))
	u.hasReviewed(12, 12)
	u.presses("ctrl+l")
	u.drops(write(t, "mine.toml", `features = ["tfidf", "first-occurrence"]`+"\n"+`scorer = "boosted-trees"`))
	u.sees("3 methods…", "This method must be trained first, under Features and training in the Lab.")
	u.types("3")
	u.look(func() { // Both at once, so the key comes before the method has been read.
		features := u.tools[labTool].(*labScreen).panes[2].tool.(*featuresPane)
		features.methods.moveTo(len(features.methods.items) - 1)
		features.teach(false)
	})
	u.sees("mine.model")
	u.types("\n")
	u.sees("mine.toml: retrained on 12 documents", "4 methods…", "What it leans on")
}

func TestALearningCurveIsDrawnAndSaved(t *testing.T) {
	u, path := launchLab(t, 24), filepath.Join(t.TempDir(), "curve.csv")
	u.types(strings.Repeat("\n", 24))
	u.hasReviewed(24, 24)
	u.presses("ctrl+l")
	u.types("4\n")
	u.sees("kea · against your tags", "training documents")
	u.types("s")
	u.replaces(path + "\n")
	u.sees("Saved " + path)
	if text := contents(t, path); !strings.Contains(text, "\nkea,8,F1@10,") || !strings.Contains(text, "\nkea,16,F1@10,") {
		t.Errorf("saved %q", text)
	}
}
