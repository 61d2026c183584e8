package related

import (
	"slices"
	"testing"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/read"
)

func paper(title, body, references string) *read.Document {
	text := title + "\n" + body + "\n" + references
	end := len(title) + 1 + len(body)
	return &read.Document{Title: title, Lang: "en", Text: text, Sections: []read.Section{
		{Kind: read.Title, End: len(title)}, {Kind: read.Body, Start: len(title) + 1, End: end}, {Kind: read.References, Start: end + 1, End: len(text)},
	}}
}

func analyse(t *testing.T, doc *read.Document) *phrase.Analysis {
	t.Helper()
	a, err := phrase.NewAnalyzer(lang.Bundled()).Analyse(t.Context(), doc, "en")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestCitations(t *testing.T) {
	cited := paper("Bees in the City", "Hives thrive on roofs (Rossi, 2010). Honey is sweet (very). Swarms are rare [4].", "")
	batch := NewBatch(slices.Values([]*read.Document{
		cited,
		paper("One", "Wasps sting [1]. Roof hives were counted [1-3]. Ants dig [12].", "[1] A. Neri. Wasps.\n[2] B. Okafor. Bees in the city. 2015."),
		paper("Two", "Okafor (2015) mapped urban forage. Okafor (2019) did not.", "Okafor, B. (2015). Bees in the City. Apidologie."),
		paper("Three", "Nothing here is about it [1].", "[1] Bees in the countryside."),
	}), new(feature.Statistics))
	got, err := CitationsOf(t.Context(), analyse(t, cited), batch)
	if want := []string{"Hives thrive on roofs (Rossi, 2010).", "Swarms are rare [4]."}; err != nil || !slices.Equal(got.Citing, want) {
		t.Errorf("it cites in %q, %v", got.Citing, err)
	}
	if want := []string{"Okafor (2015) mapped urban forage.", "Roof hives were counted [1-3]."}; !slices.Equal(got.Cited, want) {
		t.Errorf("it is cited in %q", got.Cited)
	}
	cited.Cited = []string{"The record's own."}
	if got, _ := CitationsOf(t.Context(), analyse(t, cited), batch); !slices.Equal(got.Cited, cited.Cited) || got.Citing != nil {
		t.Errorf("a record's contexts gave %q", got)
	}
}

func TestBatchFindsNeighboursInAnyOrder(t *testing.T) {
	docs := []*read.Document{
		paper("Beehives", "Beekeepers move beehives to orchards for pollination.", ""),
		paper("Orchards", "Orchards need pollination from beehives.", ""),
		paper("Apples", "Orchards yield apples.", ""),
		paper("Volcanoes", "Lava cools into basalt.", ""),
	}
	statistics := new(feature.Statistics)
	terms := TermsOf(analyse(t, docs[0]).Tokens, statistics.IDF("en"))
	reversed := slices.Clone(docs)
	slices.Reverse(reversed)
	for _, order := range [][]*read.Document{docs, slices.Concat(reversed, docs)} {
		if got, err := NewBatch(slices.Values(order), statistics).Like(t.Context(), docs[0], terms, 5); err != nil || !slices.Equal(got, docs[1:3]) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}
