//go:build !headless

package gui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const records = "TY  - JOUR\nID  - r1\nTI  - Solar panels on farms\nAU  - Rossi, Ada\nKW  - Land use\nER  - \n\n" +
	"TY  - JOUR\nID  - r2\nTI  - Pane di segale\nKW  - Baking\nER  - \n"

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func TestRecordsJoinTheirFilesOrAreLinkedByHand(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir(), write(t, "a.txt", solar), write(t, "b.txt", bread))
	u.sees("2 added")
	u.drops(write(t, "list.ris", records))
	u.sees("Their files")
	u.types("\n")
	u.sees("1 record joined to its file")
	u.documents.reveal(1)
	u.sees("Land use", "in the record", "author’s own")
	u.types("m")
	u.sees("Rossi, Ada", "Unlink from this file")

	u.presses("ctrl+k")
	u.types("2")
	u.sees("1 with no match", "Pane di segale", "b.txt")
	if u.types("\n"); len(u.catalogue().links.records.items) != 1 {
		t.Fatal("Enter linked a file that was never chosen")
	}
	u.presses("Down Return")
	u.sees("No record is waiting for a file")
	u.documents.reveal(2)
	u.sees("Baking")
	u.clicks("Unlink from this file")
	u.sees("3 documents")
}

func TestAnExportHasTheDecisionsAndSparesOriginals(t *testing.T) {
	original, output := write(t, "list.ris", records), filepath.Join(t.TempDir(), "out.ris")
	u := launch(t, quickEngine(), t.TempDir(), original)
	u.clicks("Take their subjects as my tags, and the records as reviewed")
	u.clicks("Import")
	u.hasReviewed(2, 2)
	u.documents.reveal(1)
	u.types("tFarms\n")
	exports := func(scope, count, path string) {
		u.presses("ctrl+e")
		field := u.native.Canvas().Focused()
		u.clicks("RIS")
		u.clicks("All that I have decided on")
		u.clicks(scope)
		u.until("the count", func() bool {
			return !u.dialogs[0].confirm.Disabled() && u.showing(count) && u.native.Canvas().Overlays().Top() != nil
		})
		u.native.Canvas().Focus(field)
		u.replaces(path + "\n")
	}
	exports("Those reviewed", "2 documents", output)
	u.sees("Exported 2 documents")
	if text := contents(t, output); !strings.Contains(text, "AU  - Rossi, Ada") || !strings.Contains(text, "KW  - Land use\r\nKW  - Farms\r\n") {
		t.Errorf("exported %q", text)
	}
	u.types("tShade\n")
	exports("Those changed since the last export in this format", "1 document", output)
	u.clicks("Replace")
	u.sees("Exported 1 document")
	exports("The whole library", "2 documents", original)
	u.clicks("Replace")
	u.sees("The export failed")
	u.expects([]string{contents(t, original)}, records)
}

func TestReviewersExchangeAndMergeDecisions(t *testing.T) {
	var files []string
	for _, name := range []string{"Anna", "Bruno"} {
		u, path := launchWithReports(t, 1), filepath.Join(t.TempDir(), "mine.jsonl")
		u.types("tshared\n" + "t" + name + " alone\n")
		u.presses("ctrl+k")
		u.types("3e" + name)
		u.native.Canvas().FocusNext()
		u.replaces(path + "\n")
		u.sees("Exported 1 document")
		files = append(files, path)
		u.leaves()
	}
	u := launchWithReports(t, 1)
	u.presses("ctrl+k")
	u.types("3")
	u.catalogue().dropped(append(files, write(t, "bad.jsonl", "no decisions")))
	u.sees("Imported 2 reviews · Anna, Bruno", "agrees 50% with the others", "1 was left out…")
	u.types("m")
	u.sees("shared (2/2)", "50% agreement")
	u.types("\n")
	u.sees("Merged · 1 document")
	u.expects(u.leaves(1), "inbox|shared:added")
}

func TestTheLibraryIsCheckedBackedUpAndTakenBack(t *testing.T) {
	u, elsewhere := launchWithReports(t, 1), t.TempDir()
	u.types("tfirst\n")
	u.presses("ctrl+b")
	u.types("c")
	u.sees("The library is sound · 1 document")
	u.types("w" + elsewhere + "\n")
	u.sees("Backed up and read back", elsewhere)
	u.presses("ctrl+1")
	u.types("tsecond\n")
	u.presses("ctrl+b")
	restores := func(from, news string) {
		u.types("g")
		u.clicks("From a copy elsewhere…")
		u.replaces(from + "\n")
		u.sees(news)
		u.presses("Escape")
		u.settles()
	}
	restores(t.TempDir(), "The library was not restored")
	u.sees("2 tags")
	u.presses("ctrl+b")
	restores(elsewhere, "Library restored")
	u.sees("1 tag")
	u.presses("ctrl+b")
	u.types("g")
	u.until("what was replaced", func() bool { return u.showing("what a restore replaced") })
	for _, text := range u.texts() {
		if strings.HasSuffix(text, "what a restore replaced") {
			u.clicks(text)
		}
	}
	u.clicks("Go back")
	u.sees("Library restored", "2 tags")
}

func TestATypedEndingPicksTheFormatOfAnExport(t *testing.T) {
	u, path := launchWithReports(t, 1), filepath.Join(t.TempDir(), "out.bib")
	u.types("a")
	u.presses("ctrl+e")
	u.replaces(path)
	u.clicks("Export")
	u.sees("Exported 1 document")
	if text := contents(t, path); !strings.HasPrefix(text, "@") {
		t.Errorf("exported %q", text)
	}
}
