//go:build !headless

package gui

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"catchword/app"
	"catchword/assets"
	"catchword/library"
)

// These tests do each kind of user's job in a real window. They name only phrases that are
// printed in a document or typed, so that they hold for any model.

func (u *user) opens(title string) {
	u.Helper()
	u.until("the document "+title, func() bool { return u.native.Title() == title+" – "+appName && u.review.ready() })
}

func (u *user) hasReviewed(done, total int) {
	u.Helper()
	u.sees(tr("Reviewed: {{.Done}} of {{.Total}}", values{"Done": figure(done), "Total": figure(total)}))
}

func TestTheJobOfACataloguer(t *testing.T) {
	inWindow(t, "en_GB", func(home string) {
		const reports, reviewed = 18, 15
		folder := filepath.Join(home, "intake")
		writeReports(t, folder, 0, reports, false)
		writeIn(t, folder, "survey.pdf", pdfOf("Three valleys", 3))
		u := launchReal(t, filepath.Join(home, "library"), nil, folder)
		u.sees(documentCount(reports + 1))
		u.settles()
		u.presses("ctrl+2")
		u.opens("A survey of wild bees in Udine")
		u.sees("author’s own", "%", tr("among the author’s keywords"))

		u.types("ar" + "tApiculture\n")
		u.sees("Your own choice, and not the model’s.")
		u.presses(strings.Repeat("shift+Up ", len(u.phrases())))
		u.types("c")
		u.sees("Correct this document")
		u.shoots("correct")
		u.types(" (draft)\n")
		u.opens("A survey of wild bees in Udine (draft)")
		u.types("d")
		u.opens("A survey of river floods in Udine")
		u.presses("ctrl+z")
		u.hasReviewed(0, reports+1)
		u.opens("A survey of wild bees in Udine (draft)")
		u.presses("ctrl+y")
		u.hasReviewed(1, reports+1)
		u.presses("Right")
		u.opens("A survey of river floods in Udine")

		u.types("ar" + "tHydrology\n" + "d" + "ar" + "tArchival science\n" + "d") // Faster than documents load.
		u.opens("A survey of green roofs in Porto")
		for n := 3; n < reviewed; n++ {
			_, title, _ := report(n)
			u.opens(title)
			u.types("art" + []string{"api", "hyd", "archival s"}[n%3])
			u.until("a completion", func() bool { c := u.review.phrases.adding; return len(c.offers) > 1 && c.offers[1].Count > 0 })
			if n == 6 {
				u.shoots("complete")
			}
			u.presses("Down Return d")
		}
		u.hasReviewed(reviewed, reports+1)

		u.types("l")
		u.sees("A survey of wild bees in Udine (draft)")
		u.shoots("related")
		u.presses("l Right Right Right v")
		u.opens("Three valleys")
		u.until("a page", func() bool { return u.review.views.pager.Drawn() > 0 })
		u.shoots("pages")
		u.presses("Next Next Next Next")
		u.sees(tr("page {{.Number}} of {{.Count}}", values{"Number": "3", "Count": "3"}))
		u.types("?")
		u.sees("The menus show the other shortcuts.")
		u.shoots("keys")
		u.presses("Escape ctrl+9")
		u.clicks("Retrain now")
		u.sees("The new model is better, and is now in use.", "Before", "After", "Go back to this one")
		u.settles()
		u.shoots("retrain")
		u.clicks("Review the least sure first")
		u.sees("Least sure first", documentCount(reports+1-reviewed))
		_, last, _ := report(reports - 1)
		u.clicks(last)
		u.opens(last)
		u.until("a tag that was learnt", func() bool {
			return slices.ContainsFunc(u.review.phrases.tags, func(tag library.Tag) bool { return tag.Phrase == "Archival science" })
		})
		u.shoots("learnt")
		u.presses("Return ctrl+9")
		u.clicks("Go back to this one")
		u.sees(tr("Now in use: {{.Model}}", values{"Model": tr("The built-in model")}))
		stored := u.leaves(1, 4, 18)
		u.expects(stored[:2],
			"reviewed|Apiculture:added|wild bees:accepted|field survey:rejected", "reviewed|green roofs:accepted|field survey:rejected|Apiculture:added")
		if !strings.HasPrefix(stored[2], "reviewed|") {
			t.Errorf("Enter accepted nothing: %s", stored[2])
		}
	})
}

func sample(name string) string {
	for file, text := range assets.Samples() {
		if strings.Contains(file, name) {
			return string(text)
		}
	}
	panic("no sample is called " + name)
}

func TestTheJobOfAnItalianAuthor(t *testing.T) {
	inWindow(t, "it_IT", func(home string) {
		u := launchReal(t, filepath.Join(home, "library"), nil)
		u.sees("Drop files or folders here")
		u.shoots("welcome")
		u.clicks("I only need keywords for a manuscript")
		u.sees("Keywords for your manuscript")
		u.shoots("manuscript-empty")
		u.look(func() { u.app.Clipboard().SetContent(sample("manoscritti")) })
		u.presses("ctrl+v")
		u.sees(counted(6, "1 keyword", "{{.N}} keywords"), "repeats the title", languageName("it"))
		keywords := func() (now []string) {
			u.look(func() { now = phrasesOf(u.manuscript().keywords.manuscript.Keywords()) })
			return now
		}
		first := keywords()
		u.presses("p Down s minus")
		u.types("tR&S al 100%\n")
		u.sees(counted(5, "1 keyword", "{{.N}} keywords"), "; R&S al 100%")
		final := keywords()
		if final[0] != first[0] || slices.Contains(first, final[1]) {
			t.Errorf("pinning the first of %q and swapping the second gave %q", first, final)
		}
		u.shoots("manuscript")
		for label, want := range map[string]string{
			"Commas": strings.Join(final, ", "), "LaTeX": `\keywords{` + strings.Join(final[:4], ", ") + `, R\&S al 100\%}`,
		} {
			u.clicks(label)
			u.clicks("Copy the keywords")
			u.until("the clipboard to hold "+want, func() bool { return u.app.Clipboard().Content() == want })
		}
		u.leaves()
		check(t, filepath.WalkDir(home, func(path string, _ fs.DirEntry, err error) error {
			if stored, _ := os.ReadFile(path); bytes.Contains(stored, []byte(first[0])) { // A folder has no text.
				t.Errorf("%s holds the manuscript", path)
			}
			return err
		}))
	})
}

func TestTheJobOfSomeoneWithAFolder(t *testing.T) {
	inWindow(t, "en_US", func(home string) {
		const reports = 24
		folder := filepath.Join(home, "Everything")
		writeReports(t, folder, 0, reports, true)
		u := launchReal(t, filepath.Join(home, ".library"), nil)
		u.clicks("Folders and rules")
		u.clicks("Tag new documents with the names of their folders")
		u.sees("Folder names now become tags")
		u.clicks("Watch a folder…")
		u.clicks("Everything")
		u.sees("Rivers")
		u.shoots("picker")
		u.clicks("Watch")
		u.hasReviewed(0, reports)
		u.sees("Stop watching", "Archives")

		u.types("/FLOODS\n")
		u.clicks("Keep the search as a rule…")
		u.types("high water")
		u.sees("A survey of river floods in Udine", "Keep the rule")
		u.shoots("rule")
		u.types("\n")
		u.sees("The rule is kept")
		u.presses("slash Escape ctrl+7")
		u.sees("Remove the rule")
		u.shoots("folders")
		writeIn(t, folder, "new.txt", "Spring floods\n\nThe floods of this spring reached the old mill.\n")
		writeIn(t, folder, "maktabat.md", sample("maktabat"))
		check(t, os.Rename(filepath.Join(folder, "Bees", "report-000.md"), filepath.Join(folder, "moved.md")))
		u.hasReviewed(0, reports+2)
		u.presses("ctrl+1")
		u.types("/mill\n")
		u.opens("Spring floods")
		u.presses("slash Escape")
		u.types("/wild bees udine\n")
		u.sees("moved.md")
		u.presses("slash Escape")
		u.sees(documentCount(reports + 2))
		u.clicks(languageName("ar"))
		u.sees("maktabat.md")
		u.settles()
		u.presses("a a Down n")
		u.sees(counted(3, "1 tag", "{{.N}} tags")) // With that of its folder.
		u.shoots("arabic")

		u.presses("ctrl+1")
		u.sees(documentCount(reports + 2))
		u.presses("ctrl+a")
		u.sees(counted(reports+2, "1 document selected", "{{.N}} documents selected"))
		u.shoots("selection")
		u.presses("Return")
		u.sees("click a document to leave it out")
		u.shoots("accept")
		u.clicks("Accept")
		u.sees("Undo")
		u.presses("Escape ctrl+6")
		u.sees("Your tags")
		u.types("/bees\n")
		u.until("two tags", func() bool { return slices.Equal(u.tools[tagsTool].(*tagsScreen).keys, []string{"Bees", "wild bees"}) })
		u.shoots("tags")
		u.presses("Up shift+Down m")
		u.sees(counted(reports/3, "This changes 1 document.", "This changes {{.N}} documents."))
		u.shoots("merge")
		u.types("pollinators\n")
		u.sees(tr("Merged into “{{.Tag}}”", values{"Tag": "pollinators"}))
		u.presses("ctrl+z")
		u.sees(tr("merging tags"))
		u.presses("ctrl+y ctrl+8")
		u.sees("Topics over the years", "ALL YEARS")
		u.until("the merged topic", func() bool {
			return slices.ContainsFunc(u.tools[insightsTool].(*insightsScreen).insights.Topics, func(t app.Topic) bool { return t.Label == "pollinators" })
		})
		u.shoots("insights")
		u.presses("ctrl+comma")
		u.sees("Style of new documents")
		u.shoots("settings")
		u.presses("Escape")

		moved, err := u.desk.Resolve(filepath.Join(folder, "moved.md"))
		check(t, err)
		added, err := u.desk.Resolve(filepath.Join(folder, "new.txt"))
		check(t, err)
		if stored := u.leaves(moved, added); !strings.Contains(stored[0], "|pollinators:") || !strings.Contains(stored[1], "|high water:") {
			t.Errorf("the moved and the new file have %q", stored)
		}
	})
}
