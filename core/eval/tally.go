package eval

import (
	"catchword/core/read"
)

// Cutoffs are the list lengths at which scores are taken.
var Cutoffs = [...]int{5, 10, 15}

// Prediction is one entry of a ranked list.
type Prediction struct {
	Phrase string
	// Selected marks the entries that F1@M judges.
	Selected bool
}

// Scores are means over documents, times 100.
type Scores struct {
	Documents int
	At        []AtK
	F1AtM     float64
}

// AtK are the scores of the first K entries. Precision divides by K, however
// short the list is.
type AtK struct {
	K                     int
	Precision, Recall, F1 float64
}

// Tally adds up the protocol's own scores, where a Judge would be too slow. The zero value is ready to use.
type Tally struct {
	documents int
	at        [len(Cutoffs)]AtK
	f1AtM     float64
}

// Add scores one document's list, best entry first. Every gold phrase counts,
// even one that is not in the text, and a repeat takes a place but scores once.
// A record with no gold is left out.
func (t *Tally) Add(gold *read.Record, predicted []Prediction) {
	code := languageOf(gold)
	wanted := goldKeys(gold, code)
	if len(wanted) == 0 {
		return
	}
	var ranked, selected []string
	for _, prediction := range predicted {
		key := Key(code, prediction.Phrase)
		if ranked = append(ranked, key); prediction.Selected {
			selected = append(selected, key)
		}
	}
	t.documents++
	for i, k := range Cutoffs {
		c := count(wanted, ranked, k)
		t.at[i].Precision += c.precision()
		t.at[i].Recall += c.hits / c.wanted
		t.at[i].F1 += c.f1()
	}
	t.f1AtM += count(wanted, selected, len(selected)).f1()
}

// Scores returns the means so far.
func (t *Tally) Scores() Scores {
	percent := 100 / float64(max(t.documents, 1))
	scores := Scores{Documents: t.documents, F1AtM: t.f1AtM * percent}
	for i, sum := range t.at {
		scores.At = append(scores.At, AtK{Cutoffs[i], sum.Precision * percent, sum.Recall * percent, sum.F1 * percent})
	}
	return scores
}

func goldKeys(gold *read.Record, code string) map[string]bool {
	stem := stemmerFor(code)
	if gold.Stemmed {
		stem = unstemmed
	}
	keys := make(map[string]bool, len(gold.Keyphrases))
	for _, phrase := range gold.Keyphrases {
		keys[key(phrase, stem)] = true
	}
	return keys
}

func countHits(wanted map[string]bool, keys []string) float64 {
	hits := make(map[string]bool)
	for _, key := range keys {
		if wanted[key] {
			hits[key] = true
		}
	}
	return float64(len(hits))
}
