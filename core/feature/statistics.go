package feature

import (
	"strings"

	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
)

// Statistics says how often phrases, words and patterns were seen in documents
// with known keyphrases, and how often they were part of one. It holds hashes
// and counts, never text. The zero value knows nothing.
type Statistics struct {
	data  string
	table packed.Table
}

// OpenStatistics reads the output of Encode, in place.
func OpenStatistics(data string) *Statistics { return &Statistics{data, packed.OpenTable(data)} }

// Encode returns the bytes that OpenStatistics reads.
func (s *Statistics) Encode() []byte { return []byte(s.data) }

// statistic is one entry, on the scale of packed.Level.
type statistic struct {
	seen uint8
	// assigned also counts keyphrases that their document does not contain.
	assigned uint8
	// rate is the smoothed share of the times seen that it was a keyphrase, per mille.
	rate uint8
}

const statisticSize = 3

// subject is a kind of thing that is counted.
type subject uint64

const (
	ofDocuments subject = iota
	ofPhrase
	ofWord
	ofOpeningWord
	ofClosingWord
	ofWordBefore
	ofWordAfter
	ofCognate
	ofPattern
)

// priorRate is the rate of a thing never seen.
func (s subject) priorRate() float32 {
	if s == ofWord || s == ofCognate {
		return 0.1
	}
	return 0.03
}

func rateLevel(rate float32) uint8 { return packed.Level(1000 * rate) }

// scope is the language that a count belongs to.
type scope uint64

func scopeOf(code string) scope { return scope(packed.Hash(0, code)) }

func (s scope) key(of subject, hash uint64) uint64 { return packed.Mix(uint64(s)+uint64(of), hash) }

func (s *Statistics) get(in scope, of subject, hash uint64) statistic {
	value := s.table.Get(in.key(of, hash))
	if len(value) < statisticSize {
		return statistic{rate: rateLevel(of.priorRate())}
	}
	return statistic{value[0], value[1], value[2]}
}

// patternScope pools the languages that build noun phrases in the same direction.
func patternScope(a *phrase.Analysis) scope {
	return scope(flag(a.Vocabulary.Language.HeadFirst)<<4 | flag(a.Vocabulary.Tagged())<<5)
}

// patternOf hashes the tags of an occurrence, and whether a phrase goes on around it.
func patternOf(a *phrase.Analysis, o phrase.Occurrence) uint64 {
	pattern := uint64(4 | flag(a.Continues(int(o.Start)))<<1 | flag(a.Continues(int(o.End))))
	for i := o.Start; i < o.End; i++ {
		pattern = pattern*31 + uint64(a.Tokens[i].Tag)
	}
	return pattern
}

// cognateSources are the languages with enough data to lend their statistics.
var cognateSources = [...]string{"en", "fr"}

// cognateOf hashes the start of a word, respelled so that the learned words of
// European languages agree: method, méthode, metodo, metodă.
func cognateOf(word *lang.Word) uint64 {
	const letters = 6
	var spelling [letters]byte
	size := 0
	folded := lang.StripAccents(word.Folded)
	for i := 0; i < len(folded) && size < letters; i++ {
		letter := folded[i]
		switch letter {
		case 'h':
			continue
		case 'y', 'j':
			letter = 'i'
		case 'k', 'q':
			letter = 'c'
		case 'z', 'x':
			letter = 's'
		case 'p':
			if strings.HasPrefix(folded[i:], "ph") {
				letter = 'f'
			}
		}
		if size == 0 || spelling[size-1] != letter {
			spelling[size], size = letter, size+1
		}
	}
	return packed.Hash(0, strings.TrimRight(string(spelling[:size]), "aeious"))
}
