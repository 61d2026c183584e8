package pipeline

import (
	"unicode/utf8"

	"catchword/core/packed"
)

// keyphraseFeatures draw on the keyphrases of the training documents. The thesis's
// two features that are strings become numbers: how often candidates with that
// string were keyphrases.
var keyphraseFeatures = []Feature{
	{"keyphraseness", "The number of training documents that have it as a keyphrase.", Keyphrases, counted(ofPhrase, func(n, _ Count) float32 {
		return float32(n.Chosen)
	})},
	{"pos-sequence", "The share of the candidates with its parts of speech that were keyphrases.", Keyphrases, counted(ofPattern, rate)},
	{"pos-distribution", "The share of the keyphrases that have its parts of speech.", Keyphrases, counted(ofPattern, func(n, all Count) float32 {
		return coarse(float32(n.Chosen+1) / float32(all.Chosen+1))
	})},
	{"suffix-sequence", "The share of the candidates with its words' last three letters that were keyphrases.", Keyphrases, counted(ofSuffixes, rate)},
}

// Count is how often a thing was seen among candidates, and how often among keyphrases.
type Count struct {
	_            struct{} `cbor:",toarray"`
	Seen, Chosen int32
}

// subject is a kind of thing that is counted.
type subject uint8

const (
	ofAll subject = iota
	ofPhrase
	ofPattern
	ofSuffixes
)

var subjects = map[string]subject{"keyphraseness": ofPhrase, "pos-sequence": ofPattern, "pos-distribution": ofPattern, "suffix-sequence": ofSuffixes}

func (s *sheet) keyOf(of subject, c *item) uint64 {
	hash := uint64(0)
	switch of {
	case ofPhrase:
		hash = c.Key
	case ofPattern:
		hash = uint64(patternOf(s.Words(c.Model)))
	case ofSuffixes:
		for _, token := range c.words {
			ending := token.Folded
			for utf8.RuneCountInString(ending) > 3 {
				_, size := utf8.DecodeRuneInString(ending)
				ending = ending[size:]
			}
			hash = packed.Hash(hash, ending)
		}
	}
	return packed.Mix(uint64(of), hash)
}

// tally counts a training document's candidates.
func (s *sheet) tally(of subject) map[uint64]Count {
	counts := make(map[uint64]Count)
	for i := range s.items {
		if chosen := s.isKeyphrase(s.items[i].Candidate); chosen || of != ofPhrase {
			key := s.keyOf(of, &s.items[i])
			counts[key] = Count{Seen: counts[key].Seen + 1, Chosen: counts[key].Chosen + int32(flag(chosen))}
		}
	}
	return counts
}

// counted leaves a training document out of its own counts, or the learner
// would take them for the answers.
func counted(of subject, number func(n, all Count) float32) func(*sheet) value {
	return func(s *sheet) value {
		var own map[uint64]Count
		if s.isKeyphrase != nil {
			own = s.tally(of)
		}
		all := s.model.Counts[s.keyOf(ofAll, nil)]
		return func(c *item) float32 {
			key := s.keyOf(of, c)
			n := s.model.Counts[key]
			return number(Count{Seen: n.Seen - own[key].Seen, Chosen: n.Chosen - own[key].Chosen}, all)
		}
	}
}

// rate is smoothed towards that of all candidates.
func rate(n, all Count) float32 {
	const priorSightings = 20
	prior := float32(all.Chosen+1) / float32(all.Seen+1)
	return coarse((float32(n.Chosen) + priorSightings*prior) / float32(n.Seen+priorSightings))
}

// coarse rounds a share, since the slight drop from leaving a keyphrase out would betray it to a tree.
func coarse(share float32) float32 {
	const stepsInADoubling = 4
	return exp2(float32(int(log2(share)*stepsInADoubling)) / stepsInADoubling)
}
