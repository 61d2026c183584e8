// Package precedent finds the keyphrases that people gave to documents like a new one. Of each
// known document it keeps a sparse vector of hashed stems, and its keyphrases, but no text.
package precedent

import (
	"cmp"
	"slices"

	"catchword/core/packed"
	"catchword/core/phrase"
)

const (
	// A posting is three bytes: a document's number above its weight for the term.
	postingSize, weightBits = 3, 6
	mostWeight              = 1<<weightBits - 1
	// A term's entry has the place of its postings, their number, and its rarity in eighths of a bit.
	termSize = 4 + 4 + 1
	// A document's entry has the hash of its text, and the end of its list of keyphrases.
	documentSize = 4 + 4
	// A keyphrase's entry has the packed.Level of its uses, and the end of its text.
	keyphraseSize = 1 + 4
)

// A Shelf holds the documents of one language, and is used where it lies in its file.
type Shelf struct {
	terms               packed.Table
	postings, documents string
	// lists has the numbers of keyphrases, in three bytes each.
	lists, keyphrases, texts string
}

// Shelves has a shelf for each language with known documents. It is safe for concurrent use.
type Shelves map[string]*Shelf

// Open reads the output of Builder.Encode, in place.
func Open(file string) (Shelves, error) {
	languages, err := packed.Unpack(file)
	if err != nil {
		return nil, err
	}
	shelves := Shelves{}
	for code, data := range languages {
		parts, err := packed.Unpack(data)
		if err != nil {
			return nil, err
		}
		shelves[code] = &Shelf{packed.OpenTable(parts["terms"]), parts["postings"], parts["documents"], parts["lists"], parts["keyphrases"], parts["texts"]}
	}
	return shelves, nil
}

func uint24(data string) int { return int(data[0]) | int(data[1])<<8 | int(data[2])<<16 }

// end reads the end of item i from records of a size that close with it. Item -1 ends at 0.
func end(records string, size, i int) int {
	if i < 0 {
		return 0
	}
	return int(packed.Uint32(records[(i+1)*size-4:]))
}

func identity(a *phrase.Analysis) uint32 { return uint32(packed.Hash(0, a.Doc.Text)) }

// A Vote is a keyphrase of some similar documents.
type Vote struct {
	Phrase string
	// Likeness is the cosine of the most similar of them.
	Likeness float32
	// Weight is the sum of the squares of their cosines.
	Weight float32
	Voters int
	// Uses is the packed.Level of the number of documents on the whole shelf that have it.
	Uses uint8
}

// Join adds the vote for another name of the same thing, such as its acronym.
func (v *Vote) Join(other Vote) {
	v.Likeness, v.Uses = max(v.Likeness, other.Likeness), max(v.Uses, other.Uses)
	v.Weight, v.Voters = v.Weight+other.Weight, v.Voters+other.Voters
}

// A Finder searches shelves for one document at a time. It is not safe for concurrent use.
type Finder struct {
	Shelves Shelves
	terms   []term
	cosines []float32
}

type neighbour struct {
	document int
	cosine   float32
}

// A Poll is what some similar documents say.
type Poll struct {
	// Votes are in order from the heaviest.
	Votes []Vote
	// Weight is that of a vote by all of them.
	Weight float32
	// KnownWords and KnownPairs are the shares of the document's own that the shelf has. They are low for a foreign subject.
	KnownWords, KnownPairs float32
}

// Poll asks so many of the most similar documents. One that is on the shelf is not its own precedent.
func (f *Finder) Poll(a *phrase.Analysis, documents int) Poll {
	s := f.Shelves[a.Vocabulary.Language.Code]
	if s == nil {
		return Poll{}
	}
	f.terms = count(f.terms, a, nil)
	knownWords, knownPairs := s.knows(f.terms, false), s.knows(f.terms, true)
	var votes []Vote
	places, total := map[int]int{}, float32(0)
	for _, n := range f.nearest(s, a, documents) {
		total += n.cosine * n.cosine
		for item := end(s.documents, documentSize, n.document-1); item < end(s.documents, documentSize, n.document); item++ {
			number := uint24(s.lists[3*item:])
			if _, met := places[number]; !met {
				places[number] = len(votes)
				text := s.texts[end(s.keyphrases, keyphraseSize, number-1):end(s.keyphrases, keyphraseSize, number)]
				votes = append(votes, Vote{Phrase: text, Likeness: n.cosine, Uses: s.keyphrases[number*keyphraseSize]})
			}
			votes[places[number]].Weight += n.cosine * n.cosine
			votes[places[number]].Voters++
		}
	}
	slices.SortStableFunc(votes, func(a, b Vote) int { return cmp.Compare(b.Weight, a.Weight) })
	return Poll{votes, total, knownWords, knownPairs}
}

func (f *Finder) nearest(s *Shelf, a *phrase.Analysis, most int) (nearest []neighbour) {
	f.cosines = append(f.cosines[:0], make([]float32, len(s.documents)/documentSize)...)
	for _, t := range weigh(f.terms, soughtTerms, s.rarity) {
		entry := s.terms.Get(t.key)
		for rest := s.postings[packed.Uint32(entry):][:packed.Uint32(entry[4:])]; rest != ""; rest = rest[postingSize:] {
			posting := uint24(rest)
			f.cosines[posting>>weightBits] += t.weight * float32(posting&mostWeight) / mostWeight
		}
	}
	least, own := float32(0), identity(a)
	for document, cosine := range f.cosines {
		if cosine <= least || packed.Uint32(s.documents[document*documentSize:]) == own {
			continue
		}
		at, _ := slices.BinarySearchFunc(nearest, cosine, func(n neighbour, cosine float32) int { return cmp.Or(cmp.Compare(cosine, n.cosine), -1) })
		if nearest = slices.Insert(nearest, at, neighbour{document, cosine}); len(nearest) > most {
			nearest, least = nearest[:most], nearest[most-1].cosine
		}
	}
	return nearest
}

func (s *Shelf) knows(terms []term, pairs bool) float32 {
	known, all := float32(0), float32(1)
	for _, t := range terms {
		if t.pair == pairs {
			if all += t.weight; s.terms.Get(t.key) != "" {
				known += t.weight
			}
		}
	}
	return known / all
}

func (s *Shelf) rarity(key uint64) float32 {
	if entry := s.terms.Get(key); entry != "" {
		return float32(entry[termSize-1]) / 8
	}
	return 0
}
