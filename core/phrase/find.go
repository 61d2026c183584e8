package phrase

import (
	"context"
	"math/bits"
	"slices"
	"unicode/utf8"

	"catchword/core/lang"
)

const (
	maxWords = 5
	// In a long text, a phrase that occurs once must do so within so many tokens.
	earlyTokens = 600
	longText    = 1500
)

// finder lists candidates generously: strict noun-phrase patterns lose too many
// keyphrases, and the models learn to rank the rest down.
type finder struct {
	sightings []sighting // every occurrence of every phrase, by start and then end
	phrases   []tally
	slots     []int32 // an open hash table of one more than the index of each phrase
	longest   []int32 // scratch for countExtensions
	arena     []Occurrence
}

type sighting struct {
	Occurrence
	phrase int32
}

// tally is what is known of a phrase before it is made a candidate.
type tally struct {
	key, acronymKey uint64
	first           Occurrence
	count, extended int32
	// mergedInto is one more than the index of the long form of an acronym, or 0.
	mergedInto int32
	// candidate is one more than its index among the candidates, or 0.
	candidate int32
}

func (f *finder) find(ctx context.Context, a *Analysis) error {
	f.sightings, f.phrases = f.sightings[:0], f.phrases[:0]
	f.resetSlots(min(4*len(a.Tokens), 1<<16))
	for start, role := range a.Roles {
		if start&0xFFFF == 0xFFFF && ctx.Err() != nil {
			return ctx.Err()
		}
		if role.Is(Opens) {
			f.sightFrom(a, start)
		}
	}
	f.countExtensions(len(a.Tokens))
	f.mergeAcronyms(a)
	f.collect(a)
	return nil
}

// sightFrom records each phrase that opens at the token.
func (f *finder) sightFrom(a *Analysis, start int) {
	linksLeft := 1
	if a.Vocabulary.Language.HeadFirst {
		linksLeft = 2 // these languages use a preposition where others compound
	}
	var key keyBuilder
	words, previous, nominal := 0, Inside, false
	for end := start; end < len(a.Tokens) && words < maxWords; end++ {
		token, role := &a.Tokens[end], a.Roles[end]
		switch {
		case end > start && (token.At(lang.OpensSentence) || a.pausesBefore(end)):
			return
		case role.Is(Inside) && end > start && a.saysOfDefinite(end):
			return
		case role.Is(Inside):
			words++
			nominal = nominal || canHead(token, role)
		case role.Is(Article) && previous.Is(Links):
			role = Article
		case role.Is(Links) && previous.Is(Closes) && linksLeft > 0:
			linksLeft--
			if !a.Vocabulary.Language.HeadFirst || token.Tag == lang.Conjunction {
				words++
			}
		default:
			return
		}
		key.add(token.Word)
		if previous = role; role.Is(Closes) && a.isComplete(start, end, nominal) {
			f.record(key.key(), Occurrence{int32(start), int32(end + 1)})
		}
	}
}

// saysOfDefinite reports whether token i says something about the definite noun
// before it. Only definite words agree with that, and belong to its phrase.
func (a *Analysis) saysOfDefinite(i int) bool {
	return a.Tokens[i-1].Is(lang.Definite) && !a.Tokens[i].Is(lang.Definite|lang.Negation) && a.Tokens[i].Tag != lang.ProperNoun
}

// pausesBefore reports whether a space before token i is a pause, as it is
// between two words of a script that needs none.
func (a *Analysis) pausesBefore(i int) bool {
	return a.Vocabulary.Language.Unspaced && a.Tokens[i-1].End < a.Tokens[i].Start &&
		a.Doc.Text[a.Tokens[i-1].Start] >= utf8.RuneSelf && a.Doc.Text[a.Tokens[i].Start] >= utf8.RuneSelf
}

// canHead reports whether the token may be a phrase's noun.
func canHead(token *lang.Token, role Role) bool {
	if token.Tag == lang.Adjective {
		return token.At(lang.MaybeNoun)
	}
	return token.Tag.Nominal() || role == anywhere
}

// isComplete reports whether the tokens from start through last can stand alone.
func (a *Analysis) isComplete(start, last int, nominal bool) bool {
	token := &a.Tokens[last]
	if start == last {
		return (nominal || token.Tag == lang.Adjective) && token.Letters > 1 && !token.Is(lang.Calendar) && token.Text[len(token.Text)-1] != '.' || isAcronym(token)
	}
	return nominal && (a.Vocabulary.Language.HeadFirst || canHead(token, a.Roles[last]) || token.Is(lang.Number))
}

func (f *finder) record(key uint64, o Occurrence) {
	slot := f.slot(key)
	if *slot == 0 {
		f.phrases = append(f.phrases, tally{key: key, first: o})
		*slot = int32(len(f.phrases))
	}
	index := *slot - 1
	f.phrases[index].count++
	f.sightings = append(f.sightings, sighting{o, index})
	if 2*len(f.phrases) > len(f.slots) {
		f.resetSlots(2 * len(f.slots))
		for i := range f.phrases {
			*f.slot(f.phrases[i].key) = int32(i + 1)
		}
	}
}

func (f *finder) resetSlots(atLeast int) {
	size := 1 << bits.Len(uint(max(atLeast, 16)-1))
	f.slots = slices.Grow(f.slots[:0], size)[:size]
	clear(f.slots)
}

// slot returns the place in the table where the key is or would go.
func (f *finder) slot(key uint64) *int32 {
	mask := uint64(len(f.slots) - 1)
	for at := key * 0xd6e8feb86659fd93 >> 32; ; at++ {
		if slot := &f.slots[at&mask]; *slot == 0 || f.phrases[*slot-1].key == key {
			return slot
		}
	}
}

// countExtensions finds, for each phrase, the count of the most frequent longer
// phrase that shares its start or its end.
func (f *finder) countExtensions(tokens int) {
	f.longest = slices.Grow(f.longest[:0], tokens+1)[:tokens+1]
	clear(f.longest)
	for _, s := range f.sightings {
		phrase := &f.phrases[s.phrase]
		phrase.extended = max(phrase.extended, f.longest[s.End])
		f.longest[s.End] = max(f.longest[s.End], phrase.count)
	}
	clear(f.longest)
	for _, s := range slices.Backward(f.sightings) {
		phrase := &f.phrases[s.phrase]
		phrase.extended = max(phrase.extended, f.longest[s.Start])
		f.longest[s.Start] = max(f.longest[s.Start], phrase.count)
	}
}

// collect makes candidates of the phrases that repeat or occur early.
func (f *finder) collect(a *Analysis) {
	a.Candidates = a.Candidates[:0]
	f.arena = slices.Grow(f.arena[:0], len(f.sightings))
	used := int32(0)
	for i := range f.phrases {
		phrase := &f.phrases[i]
		if phrase.mergedInto != 0 || phrase.count < leastCount(phrase.first, len(a.Tokens)) {
			continue
		}
		a.Candidates = append(a.Candidates, Candidate{
			Key: phrase.key, AcronymKey: phrase.acronymKey, Model: phrase.first, Extended: phrase.extended,
			Occurrences: f.arena[used : used : used+phrase.count],
		})
		used, phrase.candidate = used+phrase.count, int32(len(a.Candidates))
	}
	for _, s := range f.sightings {
		phrase := &f.phrases[s.phrase]
		if phrase.mergedInto != 0 {
			phrase = &f.phrases[phrase.mergedInto-1]
		}
		if phrase.candidate != 0 {
			candidate := &a.Candidates[phrase.candidate-1]
			candidate.Occurrences = append(candidate.Occurrences, s.Occurrence)
		}
	}
}

// leastCount is how often a phrase must occur, which grows slowly with the text.
func leastCount(first Occurrence, tokens int) int32 {
	switch {
	case first.Start < earlyTokens || tokens <= longText:
		return 1
	case tokens < 50_000:
		return 2
	}
	return 3
}
