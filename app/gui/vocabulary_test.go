//go:build !headless

package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/storage"

	"catchword/library"
)

const thesaurus = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix : <http://example.org/> .
:energy a skos:Concept ; skos:prefLabel "Energy technology"@en .
:pv a skos:Concept ; skos:prefLabel "Photovoltaic modules"@en ; skos:altLabel "Solar panels"@en ; skos:broader :energy ;
  skos:scopeNote "Devices that turn light into current."@en .
:crops a skos:Concept ; skos:prefLabel "Crops"@en .
:italy a skos:Concept ; skos:prefLabel "Italy"@en .
:old a skos:Concept ; skos:prefLabel "Sunshine"@en ; owl:deprecated true .
`

func (u *user) drops(path string) { u.look(func() { u.dropped(storage.NewFileURI(path)) }) }

// replaces types over what the field with the keyboard holds.
func (u *user) replaces(text string) {
	u.presses("ctrl+a")
	u.types(text)
}

func (u *user) isOffered(phrase string, offered bool) {
	u.Helper()
	u.until(phrase+" to come or go", func() bool { return u.review.ready() && slices.Contains(u.phrases(), phrase) == offered })
}

func (u *user) goesTo(phrase string) {
	u.Helper()
	u.isOffered(phrase, true)
	u.review.phrases.moveTo(slices.Index(u.phrases(), phrase), false)
}

func launchWithThesaurus(t *testing.T, paths ...string) *user {
	u := launch(t, quickEngine(), t.TempDir(), paths...)
	u.settles()
	u.drops(write(t, "energy.ttl", thesaurus))
	u.sees("Show terms in")
	u.types("\n")
	u.sees("Loaded “energy”: 4 concepts", "1 deprecated concept was skipped.", "In use")
	u.settles()
	return u
}

func TestAReviewerIndexesWithConcepts(t *testing.T) {
	u := launchWithThesaurus(t, write(t, "a.txt", solar))
	u.presses("ctrl+1")
	u.goesTo("Photovoltaic modules")
	u.sees("Devices that turn light into current.", "Under Energy technology")
	u.types("k")
	u.sees("In place of “Photovoltaic modules”", "http://example.org/pv")
	u.presses("Up Return")
	u.goesTo("Crops")
	u.types("h" + "ita")
	u.sees("as typed")
	u.until("a completion", func() bool { return slices.Contains(u.texts(), "Italy") })
	u.presses("Down Return")
	u.sees("Crops -- Italy", "A subdivided heading")
	u.types("titaly\n")
	u.sees("3 tags")
	var kept []string
	for _, d := range u.review.doc.Decisions {
		kept = append(kept, d.Phrase+" "+string(d.State)+" "+d.URI)
	}
	u.expects(kept[:1], "Photovoltaic modules rejected http://example.org/pv")
	if joined := strings.Join(kept, "|"); !strings.Contains(joined, "http://example.org/energy") || !strings.HasSuffix(joined, "http://example.org/italy") {
		t.Errorf("the decisions are %q", kept)
	}
}

func TestOnlyTheseTermsAndExcludedBranchesSteerTheInbox(t *testing.T) {
	u := launchWithThesaurus(t, write(t, "a.txt", solar))
	free := func() bool {
		return slices.ContainsFunc(u.review.phrases.tags, func(tag library.Tag) bool { return tag.URI == "" && !tag.Printed })
	}
	u.until("free phrases", free)
	u.clicks("Only these terms, and no free phrases")
	u.until("only concepts", func() bool { return !free() })
	u.types("2/energy t")
	u.sees("http://example.org/energy")
	u.types("\nx")
	u.isOffered("Photovoltaic modules", false)
	u.types("1")
	u.clicks("Allow again")
	u.isOffered("Photovoltaic modules", true)
	u.clicks("Remove…")
	u.clicks("Remove")
	u.isOffered("Photovoltaic modules", false)
	u.until("free phrases", free)
}

func TestANewEditionRelabelsTagsAndABadFileIsExplained(t *testing.T) {
	u := launchWithThesaurus(t, write(t, "a.txt", solar))
	u.presses("ctrl+1")
	u.isOffered("Photovoltaic modules", true)
	u.types("tsolar panels\n")
	u.presses("ctrl+t")
	u.clicks("Update…")
	u.types(write(t, "next.ttl", strings.Replace(thesaurus, "Photovoltaic modules", "PV modules", 1)) + "\n")
	u.sees("It replaces the last edition: 0 new, 0 dropped.", "1 of your tags took the preferred label.")
	u.types("a" + filepath.Join(t.TempDir(), "gone.ttl") + "\n")
	u.sees("gone.ttl")
	u.expects(u.leaves(1), "inbox|PV modules:accepted")
}

func TestAnAuthorChoosesAVocabularyWithoutChangingTheLibrary(t *testing.T) {
	u := launchWithThesaurus(t)
	u.clicks("Manuscript")
	u.drops(write(t, "draft.txt", solar))
	u.sees("6 keywords", "Photovoltaic modules")
	keywords := u.manuscript().keywords
	u.types("w")
	u.clicks("Only these terms, and no free phrases")
	u.until("only concepts", func() bool {
		return u.showing("Only energy") && keywords.rows[keywords.chosen-1].URI != "" && keywords.chosen < 6
	})
	keywords.follow("Crops")
	u.types("hHistory\n")
	u.sees("Crops -- History")
	keywords.follow("Photovoltaic modules")
	u.types("x")
	u.until("the branch to go", func() bool { return !slices.Contains(phrasesOf(keywords.rows), "Photovoltaic modules") })
	if control := u.desk.Library.Policy().Control; !control.Equal(library.Control{}) || !strings.Contains(keywords.joined(), "Crops -- History") {
		t.Errorf("the library has %v, and the author %s", control, keywords.joined())
	}
}

func TestFrequentFreePhrasesAreCandidatesToSave(t *testing.T) {
	u, path := launchWithReports(t, 2), filepath.Join(t.TempDir(), "new.csv")
	u.types("tfieldwork\nd" + "tfieldwork\n")
	u.sees("report-001.md", "1 tag")
	u.presses("ctrl+t")
	u.types("3")
	u.sees("your tag on 2")
	u.types("s")
	u.replaces(path + "\n")
	u.sees("Saved " + path)
	if saved, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(saved), "phrase,documents,tagged\nfieldwork,2,2\n") {
		t.Errorf("saved %q, %v", saved, err)
	}
}
