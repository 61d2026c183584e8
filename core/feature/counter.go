package feature

import (
	"slices"

	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
)

// Folds is the number of parts that counted documents are dealt into. A model
// must train on statistics that leave its own documents' fold out, or it learns
// to trust them too much.
const Folds = 6

// NoFold leaves nothing out.
const NoFold = -1

// Counter gathers Statistics. The zero value is ready to use.
type Counter struct {
	index   map[uint64]int32
	entries []counted
}

type counted struct {
	key    uint64
	of     subject
	byFold [Folds]counts
}

type counts struct{ seen, chosen, assigned int32 }

// Add counts one document, with the tokens of each of its keyphrases.
func (c *Counter) Add(a *phrase.Analysis, keyphrases [][]lang.Token, fold int) {
	in := scopeOf(a.Vocabulary.Language.Code)
	see := func(in scope, of subject, hash uint64, chosen bool) {
		counts := c.counts(in, of, hash, fold)
		counts.seen++
		counts.chosen += int32(flag(chosen))
	}
	see(in, ofDocuments, 0, false)
	keys, keyStems := make(map[uint64]bool), make(map[int32]bool)
	for _, words := range keyphrases {
		keys[phrase.Key(words)] = true
		for _, word := range words {
			keyStems[word.StemID] = true
		}
	}
	for key := range keys {
		c.counts(in, ofPhrase, key, fold).assigned++
	}
	for i := range a.Candidates {
		candidate := &a.Candidates[i]
		chosen, o := keys[candidate.Key], candidate.Model
		see(in, ofPhrase, candidate.Key, chosen)
		if candidate.AcronymKey != 0 {
			see(in, ofPhrase, candidate.AcronymKey, keys[candidate.AcronymKey])
		}
		see(patternScope(a), ofPattern, patternOf(a, o), chosen)
		see(in, ofWordBefore, neighbourHash(a, o.Start, o.Start-1), chosen)
		see(in, ofWordAfter, neighbourHash(a, o.End, o.End), chosen)
		if o.Len() > 1 {
			see(in, ofOpeningWord, a.Tokens[o.Start].Fingerprint.Hash, chosen)
			see(in, ofClosingWord, a.Tokens[o.End-1].Fingerprint.Hash, chosen)
		}
	}
	lends := slices.Contains(cognateSources[:], a.Vocabulary.Language.Code)
	for i, token := range a.Tokens {
		if int(a.Use(token.Word).First) == i && !token.Is(lang.Sign|lang.Identifier) {
			see(in, ofWord, token.Fingerprint.Hash, keyStems[token.StemID])
			if lends {
				see(in, ofCognate, cognateOf(token.Word), keyStems[token.StemID])
			}
		}
	}
}

// neighbourHash is that of token i, or 0 if a sentence or the text breaks at the gap.
func neighbourHash(a *phrase.Analysis, gap, i int32) uint64 {
	if int(gap) == len(a.Tokens) || a.Tokens[gap].At(lang.OpensSentence) {
		return 0
	}
	return a.Tokens[i].Fingerprint.Hash
}

func (c *Counter) counts(in scope, of subject, hash uint64, fold int) *counts {
	key := in.key(of, hash)
	at, known := c.index[key]
	if !known {
		if c.index == nil {
			c.index = make(map[uint64]int32)
		}
		at = int32(len(c.entries))
		c.index[key], c.entries = at, append(c.entries, counted{key: key, of: of})
	}
	return &c.entries[at].byFold[fold]
}

// Statistics returns the statistics of every fold but one, less what was too rare to tell.
func (c *Counter) Statistics(leftOut int) *Statistics {
	var entries []packed.Entry
	for i := range c.entries {
		entry := &c.entries[i]
		var total counts
		for fold, counts := range entry.byFold {
			if fold != leftOut {
				total = total.plus(counts)
			}
		}
		if total.seen >= entry.of.leastSeen() || total.assigned > 0 {
			entries = append(entries, packed.Entry{Key: entry.key, Value: total.encode(entry.of)})
		}
	}
	return OpenStatistics(string(packed.BuildTable(entries, statisticSize)))
}

func (s subject) leastSeen() int32 {
	switch s {
	case ofWord, ofDocuments:
		return 2
	case ofPhrase, ofCognate:
		return 4
	}
	return 12
}

func (c counts) plus(other counts) counts {
	return counts{c.seen + other.seen, c.chosen + other.chosen, c.assigned + other.assigned}
}

func (c counts) encode(of subject) []byte {
	// A prior is worth more sightings where single ones say less.
	priorSightings := float32(of.leastSeen())
	rate := (float32(c.chosen) + priorSightings*of.priorRate()) / (float32(c.seen) + priorSightings)
	return []byte{level(c.seen), level(c.assigned), rateLevel(rate)}
}
