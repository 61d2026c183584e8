package eval

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"catchword/core/nn/kernel"
)

// Depth is the length of list at which the measures with one cut-off are taken.
const Depth = 10

// Measure is one way to score lists.
type Measure struct {
	Name, Summary string
	// Unit is what its figures are multiplied by: 100, or 1 for a count.
	Unit float64
	of   func(*attempt) ratio
}

// ratio is a document's part in a measure, which divides the sums of the two. For
// a mean over documents the whole is 1, and where the measure does not apply, 0.
type ratio struct{ part, whole float64 }

func mean(value float64) ratio { return ratio{value, 1} }

// attempt is one list for one document.
type attempt struct {
	*Gold
	list                                          []Prediction
	ranked, selected, rankedPresent, rankedAbsent []string
	// correct marks the first entry for each gold phrase.
	correct []bool
}

// Row is a document's part in each measure.
type Row []ratio

// Score judges a list, best entry first.
func (g *Gold) Score(list []Prediction) Row {
	a := attempt{Gold: g, list: list, ranked: g.keysOf(list)}
	for i, key := range a.ranked {
		a.correct = append(a.correct, g.keys[key] && !slices.Contains(a.ranked[:i], key))
		if list[i].Selected {
			a.selected = append(a.selected, key)
		}
		if g.holds(key) {
			a.rankedPresent = append(a.rankedPresent, key)
		} else {
			a.rankedAbsent = append(a.rankedAbsent, key)
		}
	}
	row := make(Row, len(measures))
	for i, measure := range measures {
		row[i] = measure.of(&a)
	}
	return row
}

// Measures lists all of them.
func Measures() []Measure { return slices.Clone(measures) }

// Find returns a measure's place in Measures, or -1.
func Find(name string) int {
	return slices.IndexFunc(measures, func(m Measure) bool { return strings.EqualFold(m.Name, name) })
}

var measures = slices.Concat(
	atEachCutoff("P", "Precision: the share of k places that hold a keyphrase.", func(c counts) ratio { return mean(c.precision()) }),
	atEachCutoff("R", "Recall: the share of the keyphrases that are found.", func(c counts) ratio { return mean(c.hits / c.wanted) }),
	atEachCutoff("F1", "The harmonic mean of precision and recall.", func(c counts) ratio { return mean(c.f1()) }),
	atEachCutoff("micro-P", "Hits over phrases returned, in all documents together.", func(c counts) ratio { return ratio{c.hits, c.given} }),
	atEachCutoff("micro-R", "Hits over keyphrases, in all documents together.", func(c counts) ratio { return ratio{c.hits, c.wanted} }),
	atEachCutoff("micro-F1", "The harmonic mean of those two.", func(c counts) ratio { return ratio{2 * c.hits, c.given + c.wanted} }),
	[]Measure{
		{"MAP", "Mean average precision: the precision at each hit, over the number of keyphrases.", 100, averagePrecision},
		{"MRR", "Mean reciprocal rank of the first hit.", 100, reciprocalRank},
		{"Bpref", "For each hit, 1 less the share of the list that is wrong and ranked above it.", 100, binaryPreference},
		{"AUC", "The chance that a hit is ranked above a miss, in lists that have both.", 100, areaUnderCurve},
		{"ACEK@10", "The average number of correctly extracted keyphrases.", 1, func(a *attempt) ratio { return mean(a.at(Depth).hits) }},
		{"nDCG@10", "Discounted gain in annotators' votes, over the best possible; only with votes.", 100, normalisedGain},
		{"partial-P@10", "Precision on the sets of stems.", 100, func(a *attempt) ratio { return mean(a.byWords().precision()) }},
		{"partial-R@10", "Recall on the sets of stems.", 100, func(a *attempt) ratio { c := a.byWords(); return mean(c.hits / max(c.wanted, 1)) }},
		{"partial-F1@10", "F1 on the sets of stems.", 100, func(a *attempt) ratio { return mean(a.byWords().f1()) }},
		{"average-F1@10", "The mean of exact and partial F1.", 100, func(a *attempt) ratio { return mean((a.at(Depth).f1() + a.byWords().f1()) / 2) }},
		{"cosine@10", "The cosine between the mean word vectors of the list and of the keyphrases.", 100, cosine},
		{"present-F1@5", "F1 on the phrases and keyphrases that the text holds.", 100, presentF1(5)},
		{"present-F1@10", "F1 on the phrases and keyphrases that the text holds.", 100, presentF1(Depth)},
		{"absent-R@10", "Recall of the keyphrases that the text lacks, by the phrases that it lacks.", 100, absentRecall},
		{"distinct@10", "The share of a list's stems that do not repeat an earlier one.", 100, distinctness},
	},
)

// counts are those of one list at one length. Places is k, however short the list is.
type counts struct{ hits, places, given, wanted float64 }

func (c counts) precision() float64 { return c.hits / max(c.places, 1) }
func (c counts) f1() float64        { return 2 * c.hits / max(c.places+c.wanted, 1) }

func count(wanted map[string]bool, keys []string, places int) counts {
	keys = first(keys, places)
	return counts{countHits(wanted, keys), float64(places), float64(len(keys)), float64(len(wanted))}
}

func (a *attempt) at(k int) counts { return count(a.keys, a.ranked, k) }

// atEachCutoff makes a measure at 5, 10 and 15 phrases, and at M: on the selected ones.
func atEachCutoff(name, summary string, of func(counts) ratio) (each []Measure) {
	for _, k := range Cutoffs {
		each = append(each, Measure{name + "@" + strconv.Itoa(k), summary, 100, func(a *attempt) ratio { return of(a.at(k)) }})
	}
	return append(each, Measure{name + "@M", summary, 100, func(a *attempt) ratio { return of(count(a.keys, a.selected, len(a.selected))) }})
}

// eachHit visits the hits with the numbers of hits and of misses above them, and returns how many there are.
func (a *attempt) eachHit(visit func(hitsAbove, missesAbove float64)) (hits float64) {
	for i, correct := range a.correct {
		if correct {
			visit(hits, float64(i)-hits)
			hits++
		}
	}
	return hits
}

func averagePrecision(a *attempt) ratio {
	sum := 0.0
	a.eachHit(func(hits, misses float64) { sum += (hits + 1) / (hits + misses + 1) })
	return mean(sum / float64(len(a.keys)))
}

func reciprocalRank(a *attempt) ratio {
	if rank := slices.Index(a.correct, true) + 1; rank > 0 {
		return mean(1 / float64(rank))
	}
	return mean(0)
}

func binaryPreference(a *attempt) ratio {
	sum := 0.0
	hits := a.eachHit(func(_, misses float64) { sum += 1 - misses/float64(len(a.ranked)) })
	return mean(sum / max(hits, 1))
}

func areaUnderCurve(a *attempt) ratio {
	inverted := 0.0
	hits := a.eachHit(func(_, misses float64) { inverted += misses })
	if pairs := hits * (float64(len(a.ranked)) - hits); pairs > 0 {
		return mean(1 - inverted/pairs)
	}
	return ratio{}
}

// normalisedGain takes DCG = rel₁ + Σ relᵢ / log₂ i, as Marujo et al. 2012 do.
func normalisedGain(a *attempt) ratio {
	discounted := func(gains []int) (sum float64) {
		for i, gain := range first(gains, Depth) {
			sum += float64(gain) / max(math.Log2(float64(i+1)), 1)
		}
		return sum
	}
	gains := make([]int, len(a.ranked))
	for i, key := range a.ranked {
		if !slices.Contains(a.ranked[:i], key) {
			gains[i] = a.votes[key]
		}
	}
	ideal := slices.SortedFunc(maps.Values(a.votes), func(x, y int) int { return y - x })
	if best := discounted(ideal); best > 0 {
		return mean(discounted(gains) / best)
	}
	return ratio{}
}

func (a *attempt) byWords() counts {
	words := wordsOf(strings.Join(first(a.ranked, Depth), " "))
	slices.Sort(words)
	words = slices.Compact(words)
	return count(a.words, words, len(words))
}

func distinctness(a *attempt) ratio {
	if words := wordsOf(strings.Join(first(a.ranked, Depth), " ")); len(words) > 0 {
		return mean(a.byWords().given / float64(len(words)))
	}
	return ratio{}
}

func cosine(a *attempt) ratio {
	var text strings.Builder
	for _, prediction := range first(a.list, Depth) {
		text.WriteString(prediction.Phrase + " ")
	}
	return mean(float64(kernel.Dot(a.vector, a.judge.static.Text(text.String()))))
}

func presentF1(k int) func(*attempt) ratio {
	return func(a *attempt) ratio {
		if len(a.present) == 0 {
			return ratio{}
		}
		return mean(count(a.present, a.rankedPresent, k).f1())
	}
}

func absentRecall(a *attempt) ratio {
	if absent := len(a.keys) - len(a.present); absent > 0 {
		return mean(count(a.keys, a.rankedAbsent, Depth).hits / float64(absent))
	}
	return ratio{}
}
