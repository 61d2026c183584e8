package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"catchword/core/vocab"
	"catchword/library"
)

const (
	farmTerms = `@prefix : <http://farm/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .
:insects a s:Concept ; s:prefLabel "Insects"@en .
:bees a s:Concept ; s:prefLabel "Bees" ; s:altLabel "Apoidea" ; s:broader :insects ; s:scopeNote "Not wasps." .
:wasps a s:Concept ; s:prefLabel "Wasps"@en-GB ; s:broader :insects .
:uk a s:Concept ; s:prefLabel "United Kingdom"@en ; s:altLabel "UK"@en .
:reading a s:Concept ; s:prefLabel "Reading (England)"@en .
:tax a s:Concept ; s:prefLabel "Income tax"@en .
`
	hives = "Bees and wasps in schools\n\nSchools in the UK keep hives. A bee visits many flowers, and wasps raid the hives. " +
		"Keeping a hive diary improves reading skills. Pupils write the hive diary each week.\n"
)

func addVocabulary(t testing.TB, desk *Desk, name, content string) Loaded {
	t.Helper()
	loaded, err := desk.AddVocabulary(t.Context(), VocabularyFile{Path: write(t, t.TempDir(), name, content)}, nil)
	check(t, err)
	return loaded
}

func settle(t testing.TB, desk *Desk) {
	t.Helper()
	check(t, desk.Refine(t.Context(), func([]Refined, int, int) {}))
}

// shown returns a document's suggested concepts in the order of the alphabet, and its free phrases.
func shown(t *testing.T, desk *Desk, id library.ID) (concepts string, free []string) {
	t.Helper()
	var labels []string
	for _, s := range suggested(t, desk, id) {
		if s.URI == "" {
			free = append(free, s.Phrase)
		} else if len(s.Spans) > 0 || s.URI != "http://farm/insects" { // A broader term may or may not be guessed.
			labels = append(labels, s.Phrase)
		}
	}
	slices.Sort(labels)
	return strings.Join(labels, "; "), free
}

func TestAVocabularySteersSuggestions(t *testing.T) {
	const all = "Bees; United Kingdom; Wasps"
	desk := newDesk(t)
	id := importText(t, desk, hives)
	before := suggested(t, desk, id)
	expect := func(when, concepts string, free bool) {
		t.Helper()
		if got, phrases := shown(t, desk, id); got != concepts || slices.Contains(phrases, "flowers") != free || concepts == all && slices.Contains(phrases, "wasps") {
			t.Errorf("%s: the concepts are %q, and the phrases %q", when, got, phrases)
		}
	}
	control := func(c library.Control) {
		_, err := desk.SetControl(c)
		check(t, err)
	}
	addVocabulary(t, desk, "farm.ttl", farmTerms)
	settle(t, desk)
	expect("with a vocabulary", all, true)
	control(library.Control{Only: true})
	expect("with only its terms", all, false)
	_, err := desk.ExcludeBranch("http://farm/insects", true)
	check(t, err)
	expect("with a branch excluded", "United Kingdom", false)
	settle(t, desk)
	_, err = desk.Undo()
	check(t, err)
	settle(t, desk)
	expect("after undoing that", all, false)

	addVocabulary(t, desk, "school.txt", "Schools\nPupils\n")
	control(library.Control{Vocabulary: "SCHOOL", Only: true})
	settle(t, desk)
	expect("with the other vocabulary", "Pupils; Schools", false)
	check(t, errors.Join(desk.RemoveVocabulary("school"), desk.RemoveVocabulary("farm")))
	if settle(t, desk); !reflect.DeepEqual(suggested(t, desk, id), before) {
		t.Errorf("with no vocabulary left, the suggestions are %v", suggested(t, desk, id))
	}
}

func TestLabelsMatchBeforeVectorsAreComputed(t *testing.T) {
	desk := newDesk(t)
	addVocabulary(t, desk, "farm.ttl", farmTerms)
	m, err := desk.ReadManuscript(t.Context(), Draft{Text: hives, Control: &library.Control{Only: true}})
	check(t, err)
	m.Add("apoidea")
	m.Add("income taxes")
	var uris []string
	for _, k := range m.Keywords() {
		uris = append(uris, k.URI+" "+k.Phrase)
	}
	for _, want := range []string{"bees Bees", "wasps Wasps", "uk United Kingdom", "tax Income tax"} {
		if !slices.Contains(uris, "http://farm/"+want) || strings.Contains(fmt.Sprint(uris), "Reading") || strings.Contains(fmt.Sprint(uris), "diary") {
			t.Errorf("the keywords are %q, want %q among them", uris, want)
		}
	}
}

func decisionsIn(t *testing.T, desk *Desk, id library.ID) (list []string) {
	t.Helper()
	for _, d := range get(t, desk, id).Decisions {
		list = append(list, fmt.Sprint(d.Phrase, "|", strings.TrimPrefix(d.URI, "http://farm/"), "|", d.State.Kept()))
	}
	return list
}

func TestDecisionsFollowEditions(t *testing.T) {
	desk := newDesk(t)
	id := importText(t, desk, hives)
	_, err := desk.Tag(id, []string{"Apoidea", "bee", "UK", "hive diary", "wasps -- History"}, []string{"insects"})
	check(t, err)
	if loaded := addVocabulary(t, desk, "farm-2025.ttl", farmTerms); loaded.Linked != 3 || loaded.Replaced {
		t.Errorf("the first edition gave %+v", loaded)
	}
	_, err = desk.Tag(id, []string{"http://farm/tax"}, nil)
	check(t, err)
	settle(t, desk)

	second := strings.NewReplacer(`"Bees"`, `"Honey bees"`, `"Wasps"@en-GB`, `"Vespids"@en ; s:altLabel "Wasps"@en`,
		`"Income tax"@en`, `"Income tax"@en ; <http://www.w3.org/2002/07/owl#deprecated> true`).Replace(farmTerms)
	loaded := addVocabulary(t, desk, "farm-2026.ttl", second)
	if infos, _ := desk.Vocabularies(); len(infos) != 1 || !loaded.Replaced || loaded.Dropped != 1 || loaded.Relabelled != 2 || loaded.Stranded != 1 {
		t.Errorf("the second edition gave %+v among %d", loaded, len(infos))
	}
	want := []string{"Insects|insects|false", "Honey bees|bees|true", "bee||true", "United Kingdom|uk|true", "hive diary||true", "Vespids -- History||true", "Income tax|tax|true"}
	settle(t, desk)
	check(t, desk.RemoveVocabulary("farm-2025"))
	if got := decisionsIn(t, desk, id); !slices.Equal(got, want) {
		t.Errorf("the decisions are %q", got)
	}
	if files, err := os.ReadDir(filepath.Join(desk.Library.Dir(), "vocabularies")); err != nil || len(files) > 0 {
		t.Errorf("files are left: %v %v", files, err)
	}
}

func TestAnotherVocabularyInAFileOfTheSameNameReplacesNothing(t *testing.T) {
	desk := newDesk(t)
	addVocabulary(t, desk, "terms.txt", "Bees\n")
	if loaded := addVocabulary(t, desk, "terms.txt", "Taxes\n"); loaded.Name != "terms-2" || loaded.Replaced {
		t.Errorf("got %+v", loaded)
	}
	if _, err := desk.AddVocabulary(t.Context(), VocabularyFile{Path: write(t, t.TempDir(), "terms.ttl", farmTerms[:200]), Name: "terms"}, nil); err == nil {
		t.Error("a file that is cut short was loaded")
	}
	if infos, err := desk.Vocabularies(); err != nil || len(infos) != 2 {
		t.Errorf("the library has %v, %v", infos, err)
	}
}

func TestSubdivisions(t *testing.T) {
	desk := newDesk(t)
	addVocabulary(t, desk, "farm.ttl", farmTerms+`:uk a <http://schema.org/Place> .`)
	id := importText(t, desk, hives)
	terms, err := desk.Terms()
	check(t, err)
	bees := library.Tag{Phrase: "Bees", URI: "http://farm/bees", State: library.Accepted}
	check(t, desk.Library.Edit([]library.ID{id}, func(doc *library.Document) {
		terms.Decide(doc, "bees", library.Accepted)
		terms.Subdivide(doc, bees, "United Kingdom")
		terms.Subdivide(doc, bees, "-- 20th century")
	}))
	if got := decisionsIn(t, desk, id); !slices.Equal(got, []string{"Bees -- United Kingdom||true", "Bees -- 20th century||true"}) {
		t.Errorf("the decisions are %q", got)
	}
	want := []vocab.Part{{Label: "Bees"}, {Label: "United Kingdom", Kind: vocab.Place}, {Label: "20th century", Kind: vocab.Period}}
	if h, ok := terms.Heading("Bees -- United Kingdom -- 20th century", "", "en"); !ok || h.URI != "" || !slices.Equal(h.Parts, want) {
		t.Errorf("the heading is %+v", h)
	}
	if h, ok := terms.Heading("Hives -- History", "", "en"); ok {
		t.Errorf("a free phrase gives %+v", h)
	}
}

func TestVectorsResumeAndHeal(t *testing.T) {
	desk, list := newDesk(t), ""
	desk.Engine.Jobs = 1
	for i := range vocab.BlockConcepts + 1 {
		list += fmt.Sprintln(i)
	}
	info := addVocabulary(t, desk, "numbers.txt", list).VocabularyInfo
	firstReport := func(stopAt int) (first int) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		first = -1
		if err := desk.Refine(ctx, func(_ []Refined, done, _ int) {
			if first < 0 {
				first = done
			}
			if done == stopAt {
				cancel()
			}
		}); !errors.Is(err, context.Canceled) {
			check(t, err)
		}
		check(t, desk.Library.Close())
		reopen(t, desk)
		return first
	}
	firstReport(vocab.BlockConcepts)
	if first := firstReport(-1); first != vocab.BlockConcepts {
		t.Errorf("the work went on from concept %d", first)
	}
	path := filepath.Join(desk.Library.Dir(), "vocabularies", fmt.Sprint(info.Number, ".vectors"))
	whole, err := os.ReadFile(path)
	check(t, errors.Join(err, os.WriteFile(path, slices.Concat(whole[:vocab.BlockSize], make([]byte, 100), whole[vocab.BlockSize+100:]), 0o600)))
	firstReport(-1)
	if healed, err := os.ReadFile(path); err != nil || !slices.Equal(healed, whole) {
		t.Errorf("the damaged vectors were not made again: %v", err)
	}
}

func TestADamagedVocabularyIsNamedAndMendedByLoadingItAgain(t *testing.T) {
	desk := newDesk(t)
	info := addVocabulary(t, desk, "farm.ttl", farmTerms)
	check(t, desk.Library.Close())
	check(t, os.Truncate(filepath.Join(desk.Library.Dir(), "vocabularies", fmt.Sprint(info.Number, ".concepts")), 100))
	reopen(t, desk)
	if _, err := desk.Terms(); !errors.Is(err, library.ErrDamaged) || !strings.Contains(err.Error(), "farm") {
		t.Errorf("got %v", err)
	}
	addVocabulary(t, desk, "farm.ttl", farmTerms)
	terms, err := desk.Terms()
	check(t, err)
	if found := terms.Complete("apo", "en", 5); len(found) != 1 || found[0].Label != "Bees" || found[0].Via != "Apoidea" || found[0].ScopeNote != "Not wasps." {
		t.Errorf("completion gives %+v", found)
	}
}

func TestRetrainingTeachesConceptsThatNoTextNames(t *testing.T) {
	desk := newDesk(t)
	addVocabulary(t, desk, "farm.ttl", farmTerms+`:k7 a s:Concept ; s:prefLabel "Drawer K7"@en .`)
	for i := range 6 {
		_, err := desk.Tag(importBill(t, desk, i), []string{"drawer k7"}, nil)
		check(t, err)
	}
	bill, other := importBill(t, desk, 7), importText(t, desk, bread)
	offered := func(id library.ID) bool {
		return slices.ContainsFunc(suggested(t, desk, id), func(s library.Suggestion) bool { return s.URI == "http://farm/k7" })
	}
	if settle(t, desk); offered(bill) {
		t.Error("the concept is suggested before retraining")
	}
	if gist, err := desk.Library.Gist(get(t, desk, 1).Content); err != nil || !gist.Has(true) {
		t.Errorf("a decided document's vectors are not stored: %v", err)
	}
	if training := retrain(t, desk); !training.Switched || !offered(bill) || offered(other) {
		t.Errorf("retraining gave %+v; a bill has %v, and a recipe %v", training, suggested(t, desk, bill), suggested(t, desk, other))
	}
}

func TestTermCandidates(t *testing.T) {
	desk := newDesk(t)
	addVocabulary(t, desk, "farm.ttl", farmTerms)
	for i, tag := range []string{"standing order", "Standing orders", "once only"} {
		_, err := desk.Tag(importBill(t, desk, i), []string{tag, "Income tax"}, nil)
		check(t, err)
	}
	candidates, err := desk.TermCandidates(t.Context(), 20)
	check(t, err)
	if got := fmt.Sprint(candidates); len(candidates) == 0 || candidates[0].Kept != 2 || strings.Contains(got, "Income tax") || strings.Contains(got, "once only") {
		t.Errorf("the candidates are %v", got)
	}
}

func TestAnAuthorsKeywordsBecomeConcepts(t *testing.T) {
	desk := newDesk(t)
	addVocabulary(t, desk, "farm.ttl", farmTerms)
	id := importText(t, desk, strings.Replace(hives, "\n\n", "\n\nKeywords: Apoidea; income taxes; pedagogy\n\n", 1))
	for only, want := range map[bool]string{false: "Bees http://farm/bees|Income tax http://farm/tax|pedagogy ", true: "Bees http://farm/bees|Income tax http://farm/tax"} {
		_, err := desk.SetControl(library.Control{Only: only})
		doc, getErr := desk.Get(id)
		check(t, errors.Join(err, getErr))
		var printed []string
		for _, tag := range doc.Tags() {
			if tag.Printed {
				printed = append(printed, tag.Phrase+" "+tag.URI)
			}
		}
		if strings.Join(printed, "|") != want {
			t.Errorf("with only its terms %t, the author's keywords are %q", only, printed)
		}
	}
}
