package method_test

import (
	"fmt"
	"slices"
	"testing"

	"catchword/core/feature"
	"catchword/core/method"
	"catchword/core/read"
)

// onRatings is about recommender systems, and never says so.
var onRatings = read.Record{
	Title: "Recommending films from sparse ratings",
	Text: "We predict the ratings that users would give to items from the ratings of similar users. Our model factorises the " +
		"user-item matrix, and adds implicit feedback to ease the cold-start problem. On MovieLens and Netflix, its top-N " +
		"recommendations are more accurate than those of neighbourhood models.",
}

func absent(l list) []method.Keyphrase {
	return slices.DeleteFunc(slices.Clone(l.Keyphrases), func(k method.Keyphrase) bool { return len(k.Spans) > 0 })
}

func TestPhrasesThatTheTextLacksAreSuggested(t *testing.T) {
	for _, name := range append(method.Generators(), method.Deep) {
		l := extract(t, onRatings, method.Request{Method: name})
		if !slices.ContainsFunc(absent(l), func(k method.Keyphrase) bool { return k.Phrase == "collaborative filtering" }) {
			t.Errorf("%s gave %q", name, l.phrases())
		}
	}
}

func TestDeepAddsPhrasesOnlyWhereItHasGrounds(t *testing.T) {
	for _, k := range absent(extract(t, onRatings, method.Request{})) {
		if !k.Why.Has(feature.SimilarPublished) {
			t.Errorf("%q comes with no reason", k.Phrase)
		}
	}
	letter := read.Record{Text: "Dear tenants, the boiler will be replaced on Monday, so there will be no hot water until the evening. " +
		"Please move your bicycles from the cellar stairs, and leave a key with the caretaker if you are away."}
	for what, l := range map[string]list{
		"a letter":        extract(t, letter, method.Request{Top: everything}),
		"a title":         extract(t, read.Record{Title: onRatings.Title}, method.Request{Top: everything}),
		"the style index": extract(t, onRatings, method.Request{Style: method.Index, Top: everything}),
	} {
		if added := absent(l); len(added) > 0 {
			t.Errorf("%s got %+v", what, added)
		}
	}
}

func TestAnAddedPhraseIsFoundOutsideTheContent(t *testing.T) {
	doc := onRatings.Document()
	start := len(doc.Text) + 2
	doc.Text += "\n\nCollaborative filtering"
	doc.Sections = append(doc.Sections, read.Section{Kind: read.References, Start: start, End: len(doc.Text)})
	result, err := method.NewExtractor().Extract(t.Context(), doc, method.Request{})
	if err != nil {
		t.Fatal(err)
	}
	if got := (list{result, doc}).occurrences("collaborative filtering"); !slices.Equal(got, []string{"Collaborative filtering"}) {
		t.Errorf("it occurs as %q", got)
	}
}

func TestAGeneratorTrainsFurther(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes too long under an emulator")
	}
	const name, subject = "copyrnn", "archaeology"
	var examples []method.Example
	for i := range 7 {
		record := read.Record{Lang: "en", Text: fmt.Sprintf("%s We ran it %d times.", onRatings.Text, i+2), Keyphrases: []string{subject}}
		examples = append(examples, method.ExampleOf(&record))
	}
	model, err := method.Learn(t.Context(), name, examples, nil)
	if err != nil {
		t.Fatal(err)
	}
	before := extract(t, onRatings, method.Request{Method: name}).phrases()
	after := extract(t, onRatings, method.Request{Method: name, Surroundings: method.Surroundings{}.With(model)}).phrases()
	if slices.Contains(before, subject) || after[0] != subject {
		t.Errorf("it gave %q, and after training %q", before, after)
	}
}
