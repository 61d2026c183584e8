package adapt

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"catchword/core/feature"
	"catchword/core/meaning"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/read"
)

const recipe = "Lemon risotto. Melt the butter in a wide pan and soften the onion. Stir in the rice, then add hot stock a ladle at a time. " +
	"Finish with lemon zest, parmesan and black pepper, and serve the risotto at once."

func bill(i int) string {
	supplies := []string{"electricity", "gas", "water", "broadband", "telephone", "heating oil"}
	return fmt.Sprintf("Your %[1]s statement. Dear customer, the amount due on your %[1]s account this quarter is %[2]d euros, including the standing charge. "+
		"The payment will be taken by direct debit on the due date. Please call customer services if the meter reading is wrong.", supplies[i%len(supplies)], 40+7*i)
}

func match(i int) string {
	towns := []string{"Leeds", "Derby", "Hull", "Stoke", "Luton", "Exeter"}
	return fmt.Sprintf("Late goal sinks %[1]s. The visitors won the match with a header in the last minute, after the goalkeeper had saved a penalty. "+
		"The %[1]s manager praised his defence, but the club has now lost %[2]d league games in a row.", towns[i%len(towns)], 2+i)
}

func tags(phrases ...string) (list []Tag) {
	for _, p := range phrases {
		list = append(list, Tag{Phrase: p})
	}
	return list
}

// shelf is a user's texts and decisions.
type shelf struct {
	texts   []string
	decided []Decisions
}

func (s *shelf) add(text string, d Decisions) {
	d.Document, d.Lang = uint64(len(s.texts)+1), "en"
	s.texts, s.decided = append(s.texts, text), append(s.decided, d)
}

func offers(t *testing.T, text string) (*phrase.Analysis, []method.Keyphrase) {
	t.Helper()
	extractor := method.NewExtractor()
	a, err := extractor.Analyse(t.Context(), (&read.Record{Text: text}).Document(), "en")
	if err != nil {
		t.Fatal(err)
	}
	result, err := extractor.List(t.Context(), a, method.Request{Method: method.Quick, Top: Offers})
	if err != nil {
		t.Fatal(err)
	}
	return a, result.Keyphrases
}

func (s *shelf) study(t *testing.T, current *Model) *Trainer {
	t.Helper()
	prior, err := BundledPrior()
	if err != nil {
		t.Fatal(err)
	}
	trainer := NewTrainer(prior, Choice{Model: current}, s.decided)
	for i, text := range s.texts {
		a, list := offers(t, text)
		if err := trainer.Study(t.Context(), i, nil, a, gistOf(t, a), list); err != nil {
			t.Fatal(err)
		}
	}
	return trainer
}

func (s *shelf) train(t *testing.T, current *Model) (*Model, Outcome) {
	t.Helper()
	trainer := s.study(t, current)
	outcome, err := trainer.Finish(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return NewModel(trainer.prior, outcome.Taste, outcome.Memos), outcome
}

func suggest(t *testing.T, m *Model, text string) []method.Keyphrase {
	t.Helper()
	a, list := offers(t, text)
	return m.Suggest(a, gistOf(t, a).Whole, list, Offers)
}

func gistOf(t *testing.T, a *phrase.Analysis) Gist {
	t.Helper()
	vector, err := meaning.OfDocument(t.Context(), a.Doc)
	if err != nil {
		t.Fatal(err)
	}
	return Gist{Whole: vector}
}

func rankOf(list []method.Keyphrase, phrase string) int {
	return slices.IndexFunc(list, func(k method.Keyphrase) bool { return strings.EqualFold(k.Phrase, phrase) })
}

func TestOwnTagsGoToSimilarDocumentsOnly(t *testing.T) {
	for _, c := range []struct {
		name           string
		bills, matches int
		reviewed       bool
	}{
		{"three bills, accepts only", 3, 0, false},
		{"bills, reviewed", 8, 0, true},
		{"bills and football", 4, 4, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			var s shelf
			for i := range c.bills {
				s.add(bill(i), Decisions{Kept: tags("household bills"), Reviewed: c.reviewed})
			}
			for i := range c.matches {
				s.add(match(i), Decisions{Kept: []Tag{{"football", "urn:sport:1"}}, Reviewed: c.reviewed})
			}
			model, outcome := s.train(t, nil)
			if !outcome.Better() {
				t.Errorf("agreement went from %.1f to %.1f", outcome.Before, outcome.After)
			}
			list := suggest(t, model, bill(11))
			if at := rankOf(list, "household bills"); at < 0 || !list[at].Selected || len(list[at].Spans) > 0 || !list[at].Why.Has(feature.SimilarTagged) {
				t.Errorf("a new bill got %v", list)
			}
			if rankOf(list, "football") >= 0 || len(list) < 5 {
				t.Errorf("a new bill got %v", list)
			}
			if list := suggest(t, model, recipe); rankOf(list, "household bills") >= 0 || rankOf(list, "football") >= 0 || rankOf(list, "risotto") < 0 {
				t.Errorf("a recipe got %v", list)
			}
			if list := suggest(t, model, match(11)); c.matches > 0 && (list[0].Phrase != "football" || list[0].URI != "urn:sport:1") {
				t.Errorf("a new match got %v", list)
			}
		})
	}
}

func TestARejectedPhraseSinks(t *testing.T) {
	_, before := offers(t, bill(11))
	unwanted := before[slices.IndexFunc(before, func(k method.Keyphrase) bool { return strings.Contains(bill(0), k.Phrase) })].Phrase
	var s shelf
	for i := range 5 {
		s.add(bill(i), Decisions{Rejected: tags(unwanted)})
	}
	model, outcome := s.train(t, nil)
	if at := rankOf(suggest(t, model, bill(11)), unwanted); at >= 0 && at < 5 || !outcome.Better() {
		t.Errorf("%q is at %d, and agreement went from %.1f to %.1f", unwanted, at, outcome.Before, outcome.After)
	}
}

func TestATagIsFoundInItsInflectionsAndNoFurther(t *testing.T) {
	set := newTagSet([]Decisions{{Lang: "en", Kept: tags("Meter Readings", "meter reading", "meter reading", "organ", "quality life", "bread cheese")}})
	if want := tags("meter reading", "organ", "quality life", "bread cheese"); !slices.Equal(set.tags, want) {
		t.Fatalf("the tags are %v, want %v", set.tags, want)
	}
	const text = "The organization takes meter readings for the quality of life. We sell bread, and cheese."
	a, _ := offers(t, text)
	var found []string
	for _, w := range set.in("en").wordings {
		if m := look(a, nil, nil, set).mentions[w.form]; m != nil {
			found = append(found, a.Doc.Text[m.spans[0].Start:m.spans[0].End])
		}
	}
	if want := []string{"meter readings", "quality of life"}; !slices.Equal(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
}

// Training and cross-validation rest on this: a document's own decisions must not reach its signals.
func TestADocumentsOwnDecisionsAreLeftOut(t *testing.T) {
	random, pool := rand.New(rand.NewPCG(1, 1)), tags("direct debit", "payment", "sport", "goalkeeper", "money", "penalty", "due date")
	draw := func() Decisions {
		order := random.Perm(len(pool))
		return Decisions{Kept: []Tag{pool[order[0]], pool[order[1]]}, Rejected: []Tag{pool[order[2]]}, Reviewed: random.IntN(2) == 0}
	}
	var s shelf
	for i := range 4 {
		s.add(bill(i), draw())
		s.add(match(i), draw())
	}
	trainer := s.study(t, nil)
	signalsOf := func(i int) map[string]signals {
		memory, err := trainer.remember(t.Context(), trainer.studies)
		if err != nil {
			t.Fatal(err)
		}
		found := map[string]signals{}
		for _, c := range memory.hear(trainer.studies[i].sight, uint64(i+1)).contenders() {
			for j, value := range c.signals {
				c.signals[j] = float32(math.Round(float64(value) * 1e3))
			}
			found[c.Phrase] = c.signals
		}
		return found
	}
	for i := range s.texts {
		own, want := trainer.studies[i].Decisions, signalsOf(i)
		other := &trainer.studies[i].Decisions
		other.Kept, other.Rejected, other.Reviewed = slices.Clone(s.decided[(i+1)%len(s.texts)].Kept), own.Kept, !own.Reviewed
		if got := signalsOf(i); !reflect.DeepEqual(got, want) {
			t.Errorf("document %d: its signals changed with its own decisions", i)
		}
		*other = own
	}
}

func TestTrainingAgainOnTheSameDecisionsGivesTheSameModel(t *testing.T) {
	var s shelf
	for i := range 5 {
		s.add(bill(i), Decisions{Kept: tags("bills", "direct debit"), Reviewed: true})
	}
	model, first := s.train(t, nil)
	_, second := s.train(t, model)
	if !reflect.DeepEqual(first.Taste, second.Taste) || !reflect.DeepEqual(first.Memos, second.Memos) {
		t.Error("the two models differ")
	}
	if second.Before <= first.Before {
		t.Errorf("the model in use scored %.1f, no more than the bundled one's %.1f", second.Before, first.Before)
	}
}

func TestTrainingStopsWhenItMust(t *testing.T) {
	var s shelf
	s.add(bill(0), Decisions{Kept: tags("bills"), Reviewed: true})
	if _, err := s.study(t, nil).Finish(t.Context()); !errors.Is(err, ErrTooFew) {
		t.Errorf("one document gave %v", err)
	}
	s.add(bill(1), s.decided[0])
	s.add(bill(2), s.decided[0])
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.study(t, nil).Finish(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func TestAgreementRunsFromTheWorstListToTheBest(t *testing.T) {
	memo := &Memo{Decisions: Decisions{Lang: "en", Kept: tags("bees"), Rejected: tags("wasps")}}
	d := newTagSet([]Decisions{memo.Decisions}).remember(memo, speller{})
	kept, rejected, other := method.Keyphrase{Phrase: "bee"}, method.Keyphrase{Phrase: "wasps"}, method.Keyphrase{Phrase: "ants"}
	for want, list := range map[float64][]method.Keyphrase{0: {rejected, other}, 50: {other}, 100: {kept, other}, 75: {other, other, kept}} {
		if got := d.agreement(list, speller{}); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAConceptStandsForAPhraseThatTheTextLacks(t *testing.T) {
	concept := listed{Phrase: "Machine learning", URI: "urn:1", Score: 0.3}
	list := merge(nil, []listed{concept}, []method.Keyphrase{{Phrase: "machine learning", Score: 0.5}, {Phrase: "statistics", Score: 0.2}})
	if len(list) != 2 || list[0].URI != "urn:1" || list[1].Phrase != "statistics" {
		t.Errorf("got %+v", list)
	}
}
