package precedent

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"catchword/core/packed"
	"catchword/core/phrase"
)

// leastUses is how many documents must have a keyphrase, and leastHolders a term. What few have says little of the next.
const leastUses, leastHolders = 2, 6

// A Builder makes shelves. The zero value is ready to use.
type Builder struct{ languages map[string]*pile }

// A pile is the documents of one language.
type pile struct {
	documents []document
	holders   map[uint64]int
	uses      map[uint64]int
	spellings map[uint64]map[string]int
}

type document struct {
	identity   uint32
	terms      []term
	keyphrases []uint64
}

// Add shelves a document.
func (b *Builder) Add(a *phrase.Analysis, keyphrases []string) {
	code := a.Vocabulary.Language.Code
	if b.languages == nil {
		b.languages = map[string]*pile{}
	}
	if b.languages[code] == nil {
		b.languages[code] = &pile{holders: map[uint64]int{}, uses: map[uint64]int{}, spellings: map[uint64]map[string]int{}}
	}
	p, d := b.languages[code], document{identity: identity(a), terms: slices.Clone(count(nil, a, keyphrases))}
	for _, t := range d.terms {
		p.holders[t.key]++
	}
	for _, text := range keyphrases {
		key := phrase.Key(a.Vocabulary.Words(text))
		if key == 0 || slices.Contains(d.keyphrases, key) {
			continue
		}
		if p.spellings[key] == nil {
			p.spellings[key] = map[string]int{}
		}
		p.uses[key]++
		p.spellings[key][a.Recase(text)]++
		d.keyphrases = append(d.keyphrases, key)
	}
	p.documents = append(p.documents, d)
}

// Encode returns the bytes that Open reads.
func (b *Builder) Encode() ([]byte, error) {
	languages := map[string][]byte{}
	for code, p := range b.languages {
		if most := 1 << (8*postingSize - weightBits); len(p.documents) > most {
			return nil, fmt.Errorf("a shelf holds %d documents, and %s has %d", most, code, len(p.documents))
		}
		languages[code] = p.encode()
	}
	return packed.Pack(languages), nil
}

func appendUint24(data []byte, n int) []byte { return append(data, byte(n), byte(n>>8), byte(n>>16)) }

func appendUint32(data []byte, n int) []byte {
	return binary.LittleEndian.AppendUint32(data, uint32(n))
}

func (p *pile) encode() []byte {
	var documents, lists, keyphrases, texts []byte
	numbers, byTerm := map[uint64]int{}, map[uint64][]byte{}
	for _, d := range p.documents {
		kept := slices.DeleteFunc(slices.Clone(d.keyphrases), func(key uint64) bool { return p.uses[key] < leastUses })
		if len(kept) == 0 {
			continue
		}
		for _, t := range weigh(slices.Clone(d.terms), shelvedTerms, p.rarity) {
			byTerm[t.key] = appendUint24(byTerm[t.key], len(documents)/documentSize<<weightBits|int(t.weight*mostWeight+0.5))
		}
		for _, key := range kept {
			if _, met := numbers[key]; !met {
				numbers[key], texts = len(numbers), append(texts, usual(p.spellings[key])...)
				keyphrases = appendUint32(append(keyphrases, packed.Level(float32(p.uses[key]))), len(texts))
			}
			lists = appendUint24(lists, numbers[key])
		}
		documents = appendUint32(appendUint32(documents, int(d.identity)), len(lists)/3)
	}
	var postings []byte
	var entries []packed.Entry
	for _, key := range slices.Sorted(maps.Keys(byTerm)) {
		entry := append(appendUint32(appendUint32(nil, len(postings)), len(byTerm[key])), byte(8*p.rarity(key)))
		entries, postings = append(entries, packed.Entry{Key: key, Value: entry}), append(postings, byTerm[key]...)
	}
	return packed.Pack(map[string][]byte{
		"terms": packed.BuildTable(entries, termSize), "postings": postings, "documents": documents, "lists": lists, "keyphrases": keyphrases, "texts": texts,
	})
}

func (p *pile) rarity(key uint64) float32 {
	if p.holders[key] < leastHolders {
		return 0
	}
	return float32(math.Log2(float64(len(p.documents)+1) / float64(p.holders[key])))
}

// usual is the most frequent spelling and, of equals, the one with the fewest capitals at its start.
func usual(spellings map[string]int) (best string) {
	for text, uses := range spellings {
		if uses > spellings[best] || uses == spellings[best] && text > best {
			best = text
		}
	}
	return best
}
