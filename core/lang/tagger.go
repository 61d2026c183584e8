package lang

import (
	"unicode/utf8"

	"catchword/core/packed"
)

// tagger is a greedy averaged perceptron (Collins 2002) over hashed features.
// Most features depend on one word alone, so their sums are kept with the word.
type tagger struct {
	weights packed.Table
	history [tagCount + 1][tagCount + 1]*scores // by the two tags before; filled as needed
	spare   []roleScores
	words   []*Word
	keys    []uint64
}

type scores [tagCount]int16

// A role is where a word stands relative to the one being tagged, from two
// before to two after.
const (
	reach = 2
	roles = 2*reach + 1
)

type roleScores struct {
	byRole [roles]scores
	hash   uint64
}

// edge stands beyond both ends of a sentence.
var edge = Word{Folded: "\n", Shape: Sign, Usual: NoTag}

// nearMiss is the margin, in weight units, within which a second-best tag is
// about one time in ten the right one.
const nearMiss = 40

func (v *Vocabulary) tag(sentence []Token) {
	if v.tagger == nil {
		for i := range sentence {
			sentence[i].Tag = guessTag(sentence[i].Word)
		}
		return
	}
	t := v.tagger
	t.words = v.appendTaggedForms(t.words[:0], sentence)
	before, previous := NoTag, NoTag
	for i := range sentence {
		token, window := &sentence[i], t.words[i:i+roles]
		if word := window[reach]; word.isCertain() {
			token.Tag = word.Usual
		} else {
			total := t.score(window, before, previous)
			token.Tag = total.best()
			rival := max(total[Noun], total[ProperNoun])
			if token.Tag == Verb {
				rival = max(rival, total[Adjective])
			}
			if rival+nearMiss > total[token.Tag] && (word.tags == 0 || word.CanBe(Noun) || word.CanBe(ProperNoun) || word.CanBe(Adjective)) {
				token.Place |= MaybeNoun
			}
		}
		before, previous = previous, token.Tag
	}
}

// isCertain leaves capitals to the tagger, since they may make a name of any word.
func (w *Word) isCertain() bool { return w.certain && !w.Is(AnyCapital) }

// guessTag serves languages with no tagger.
func guessTag(word *Word) Tag {
	switch {
	case word.Is(Sign):
		return Punctuation
	case word.Is(Number):
		return Numeral
	case word.Is(Stop):
		return Determiner
	}
	return Noun
}

// appendTaggedForms appends the words as the tagger sees them, between edges.
// Title Case would make names of them all, so it is undone first.
func (v *Vocabulary) appendTaggedForms(words []*Word, sentence []Token) []*Word {
	words = append(words, &edge, &edge)
	for i := range sentence {
		token := &sentence[i]
		word := token.Word
		if token.At(CaseForced) && word.Case == LowerCase && (word.Is(Capitalised) || token.At(Shouted)) {
			word = v.Lowered(word)
		}
		words = append(words, word)
	}
	return append(words, &edge, &edge)
}

func (t *tagger) score(window []*Word, before, previous Tag) scores {
	total := *t.historyScores(before, previous)
	var hashes [roles]uint64
	for role, word := range window[:roles] {
		known := t.scoresOf(word)
		hashes[role] = known.hash
		for tag, weight := range &known.byRole[role] {
			total[tag] += weight
		}
	}
	for _, key := range contextFeatures(window, &hashes, previous) {
		t.add(&total, key)
	}
	return total
}

func (t *tagger) historyScores(before, previous Tag) *scores {
	if t.history[before][previous] == nil {
		total := new(scores)
		for _, key := range historyFeatures(before, previous) {
			t.add(total, key)
		}
		t.history[before][previous] = total
	}
	return t.history[before][previous]
}

func (t *tagger) scoresOf(word *Word) *roleScores {
	if word == &edge {
		return &edgeScores
	}
	if word.scores == nil {
		if len(t.spare) == 0 {
			t.spare = make([]roleScores, 128)
		}
		word.scores, t.spare = &t.spare[0], t.spare[1:]
		word.scores.hash = lexiconKey(word.Folded)
		for role := range roles {
			t.keys = appendWordFeatures(t.keys[:0], word, role)
			for _, key := range t.keys {
				t.add(&word.scores.byRole[role], key)
			}
		}
	}
	return word.scores
}

// edgeScores is zero: the context features tell where a sentence ends.
var edgeScores roleScores

func (t *tagger) add(total *scores, key uint64) {
	if weights := t.weights.Get(key); len(weights) == tagCount {
		for tag := range total {
			total[tag] += int16(int8(weights[tag]))
		}
	}
}

func (s *scores) best() Tag {
	best := 0
	for tag := 1; tag < tagCount; tag++ {
		if s[tag] > s[best] {
			best = tag
		}
	}
	return Tag(best)
}

// appendWordFeatures appends the features that a word gives in a role.
func appendWordFeatures(keys []uint64, word *Word, role int) []uint64 {
	if word == &edge {
		return keys
	}
	seed := uint64(role) << 8
	keys = append(keys, packed.Mix(seed, word.class()))
	if role == 0 || role == roles-1 {
		if word.Is(Stop | Sign) {
			keys = append(keys, packed.Hash(seed+1, word.Folded))
		}
		return keys
	}
	keys = append(keys, packed.Hash(seed+1, word.Folded), packed.Mix(seed+2, word.outline()))
	if role != reach {
		return append(keys, packed.Hash(seed+3, suffix(word.Folded, 2)), packed.Hash(seed+4, suffix(word.Folded, 3)))
	}
	capital := uint64(word.Shape&AnyCapital) << 16
	if capital != 0 {
		keys = append(keys, packed.Hash(seed+5, word.Text), packed.Mix(seed+6+capital, word.class()))
	}
	for n := 1; n <= 5 && n <= int(word.Letters); n++ {
		keys = append(keys, packed.Hash(seed+7, suffix(word.Folded, n)))
		if n <= 3 {
			keys = append(keys, packed.Hash(seed+8, prefix(word.Folded, n)))
		}
	}
	return append(keys, packed.Hash(seed+9, word.Stem), packed.Mix(seed+10, uint64(min(word.Letters, 9))))
}

func historyFeatures(before, previous Tag) [2]uint64 {
	const seed = roles << 8
	return [...]uint64{packed.Mix(seed, uint64(previous)), packed.Mix(seed+1, uint64(before)<<8|uint64(previous))}
}

// contextFeatures are those of two words, or of a word and the tag before it.
func contextFeatures(window []*Word, hashes *[roles]uint64, previous Tag) [6]uint64 {
	const seed = (roles + 1) << 8
	word, next, after := window[reach], window[reach+1], uint64(previous)<<16
	return [...]uint64{
		packed.Mix(seed+after, hashes[reach]),
		packed.Mix(seed+1+after, word.class()<<32|next.class()),
		packed.Mix(seed+2+after, word.outline()<<32|next.outline()),
		packed.Mix(seed+3+hashes[reach], next.class()),
		packed.Mix(seed+4+hashes[reach], hashes[reach+1]),
		packed.Mix(seed+5+hashes[reach-1], hashes[reach]),
	}
}

// class is the set of tags that the word may have, with the usual one.
func (w *Word) class() uint64 {
	if w.tags == 0 {
		return uint64(w.Shape&(Sign|Number)) << 21
	}
	return uint64(w.tags)<<5 | uint64(w.Usual)
}

// outline is the word's look, with the case that it usually has.
func (w *Word) outline() uint64 {
	return uint64(w.Shape&(AnyCapital|HasDigit|HasHyphen|Number|Sign|Identifier|Definite|Gerund))<<2 | uint64(w.Case)
}

func prefix(word string, letters int) string {
	end := 0
	for ; letters > 0 && end < len(word); letters-- {
		_, size := utf8.DecodeRuneInString(word[end:])
		end += size
	}
	return word[:end]
}

func suffix(word string, letters int) string {
	start := len(word)
	for ; letters > 0 && start > 0; letters-- {
		_, size := utf8.DecodeLastRuneInString(word[:start])
		start -= size
	}
	return word[start:]
}
