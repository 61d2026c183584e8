package feature_test

import (
	"strings"
	"testing"

	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/read"
)

func analyse(t *testing.T, title, text string) *phrase.Analysis {
	t.Helper()
	a, err := phrase.NewAnalyzer(lang.Bundled()).Analyse(t.Context(), (&read.Record{Title: title, Text: text}).Document(), "en")
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func rowOf(t *testing.T, describer *feature.Describer, a *phrase.Analysis, text string) boost.Row {
	t.Helper()
	for i, row := range describer.Describe(a, feature.Index) {
		if a.Candidates[i].Key == phrase.Key(a.Vocabulary.Words(text)) {
			return row
		}
	}
	t.Fatalf("%q is no candidate", text)
	return boost.Row{}
}

func TestFeaturesOfACaseWorkedByHand(t *testing.T) {
	a := analyse(t, "On coral reefs", "We love the coral reefs. They saw a tropical coral reef. It is made of coral.")
	row := rowOf(t, feature.NewDescriber(&feature.Statistics{}), a, "coral reef")
	for f, want := range map[feature.Feature]uint8{
		feature.IndexStyle: 1, feature.Words: 2, feature.InTitle: 1, feature.HasStatistics: 0,
		feature.Frequency:     packed.Level(3),
		feature.FirstPosition: packed.Level(1),
		feature.Maximality:    127 * 2 / 3,           // once within "tropical coral reef"
		feature.Dice:          127 * 2 * 3 / (4 + 3), // coral occurs four times and reef three
		feature.WholeShare:    127 * 2 / 3,
		feature.TitleShare:    127 * 2 / 3,
		feature.LastTag:       uint8(lang.Noun),
		feature.TagBefore:     uint8(lang.Adposition),
	} {
		if row[f] != want {
			t.Errorf("%v is %d, want %d", f, row[f], want)
		}
	}
}

func TestStatisticsLeaveAFoldOut(t *testing.T) {
	a := analyse(t, "", "We love the coral reefs and the warm water.")
	var counter feature.Counter
	for range 7 {
		counter.Add(a, [][]lang.Token{a.Vocabulary.Words("Coral reef")}, 0)
		counter.Add(a, nil, 1)
	}
	all := rowOf(t, feature.NewDescriber(counter.Statistics(feature.NoFold)), a, "coral reefs")
	if all[feature.DocumentsSeen] != packed.Level(14) || all[feature.TimesAssigned] != packed.Level(7) {
		t.Errorf("seen %d and assigned %d, want the levels of 14 and 7", all[feature.DocumentsSeen], all[feature.TimesAssigned])
	}
	other := rowOf(t, feature.NewDescriber(counter.Statistics(0)), a, "coral reefs")
	if other[feature.TimesAssigned] != 0 || other[feature.Keyphraseness] >= all[feature.Keyphraseness] {
		t.Errorf("without its fold, the phrase is still assigned %d with a rate of %d", other[feature.TimesAssigned], other[feature.Keyphraseness])
	}
	if blind := rowOf(t, feature.NewBlindDescriber(counter.Statistics(feature.NoFold)), a, "coral reefs"); blind[feature.DocumentsSeen] != 0 {
		t.Error("a blind describer saw the statistics")
	}
}

func TestFeaturesStayInRange(t *testing.T) {
	long := strings.Repeat("a", 47)
	a := analyse(t, strings.Repeat("reef ", 200), strings.Repeat("The coral reef of "+long+" "+long+" "+long+" grows. ", 70_000))
	for _, row := range feature.NewDescriber(&feature.Statistics{}).Describe(a, feature.Tags) {
		for f, value := range row {
			if value > boost.MaxValue {
				t.Fatalf("%v is %d", feature.Feature(f), value)
			}
		}
	}
}
