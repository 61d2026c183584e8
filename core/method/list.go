package method

import (
	"cmp"
	"slices"

	"catchword/core/feature"
	"catchword/core/phrase"
)

// weigher makes rankings on the scale of Weights, and reuses their memory.
type weigher struct{ entries []Entry }

func (w *weigher) weigh(candidates []phrase.Candidate, weight func(i int, c *phrase.Candidate) float32) Ranking {
	w.entries = w.entries[:0]
	for i := range candidates {
		c := &candidates[i]
		w.entries = append(w.entries, Entry{Candidate: c, Score: weight(i, c)})
	}
	return Ranking{Entries: w.entries, Scale: Weights}
}

// usualLength is how many phrases people give a document.
func usualLength(style Style) int {
	if style == Index {
		return 10
	}
	return 5
}

// listInOrder keeps a published method's order, and leaves out only what no list
// should show: fragments of names, a text's apparatus, and repeats.
func listInOrder(a *phrase.Analysis, ranking Ranking, style Style, top int) []Keyphrase {
	selected := cmp.Or(ranking.Selected, min((len(ranking.Entries)+2)/3, usualLength(style)))
	list := make([]Keyphrase, 0, max(0, min(top, len(ranking.Entries))))
	listed := make([]feature.Contender, 0, cap(list))
	best := float32(1)
	for entry := range bestFirst(ranking.Entries) {
		if len(list) >= top {
			break
		}
		// The method may have counted only some of the places where the phrase stands.
		inside := entry.Outside == ""
		if inside {
			entry.Contender = feature.Contender{Candidate: cmp.Or(a.Find(entry.Key), entry.Candidate), Bag: a.Bag(entry.Candidate)}
		}
		c := entry.Contender
		if inside && a.IsNameFragment(c.Candidate) || slices.ContainsFunc(listed, func(l feature.Contender) bool { return repeats(&c, &l) }) ||
			inside && a.IsApparatus(c.Candidate) {
			continue
		}
		if len(list) == 0 && ranking.Scale == Weights {
			best = entry.Score
		}
		keyphrase := entry.keyphrase(a)
		keyphrase.Selected = len(list) < selected
		if best > 0 {
			keyphrase.Score = float64(max(entry.Score, 0) / best)
		}
		if ranking.Threshold > 0 {
			keyphrase.Selected = entry.Score >= ranking.Threshold || len(list) == 0
		}
		list, listed = append(list, keyphrase), append(listed, c)
	}
	return list
}

// repeats reports whether a phrase has a listed one's words, or is only
// another cut of its passages.
func repeats(c, listed *feature.Contender) bool {
	switch c.Bag.Relate(&listed.Bag) {
	case phrase.Equivalent:
		return true
	case phrase.Broader, phrase.Sharing:
		return phrase.Covered(c.Candidate, listed.Candidate) == 1
	case phrase.Narrower:
		return phrase.Covered(c.Candidate, listed.Candidate) == 1 && phrase.Covered(listed.Candidate, c.Candidate) == 1
	}
	return c.Key == listed.Key
}

// bestFirst yields the entries from a heap, since a list takes few of them.
func bestFirst(entries []Entry) func(yield func(*Entry) bool) {
	return func(yield func(*Entry) bool) {
		heap := make([]int32, len(entries))
		for i := range heap {
			heap[i] = int32(i)
		}
		better := func(i, j int) bool {
			return cmp.Or(cmp.Compare(entries[heap[j]].Score, entries[heap[i]].Score), cmp.Compare(heap[i], heap[j])) < 0
		}
		sink := func(i int) {
			for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
				if child+1 < len(heap) && better(child+1, child) {
					child++
				}
				if !better(child, i) {
					return
				}
				heap[i], heap[child] = heap[child], heap[i]
			}
		}
		for i := len(heap)/2 - 1; i >= 0; i-- {
			sink(i)
		}
		for len(heap) > 0 && yield(&entries[heap[0]]) {
			heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
			sink(0)
		}
	}
}
