package library

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"
	index "github.com/blevesearch/bleve_index_api"
)

const (
	// A word of inflectedFrom letters or more also finds those that add an
	// ending of up to longestEnding letters: "panel" finds "panels".
	inflectedFrom, longestEnding = 4, 2
	// A word that is still being typed finds those that it starts.
	completedFrom = 2
	// maxVariants bounds the cost of a word.
	maxVariants = 12
)

// Query asks for the documents that have all its words and all its tags. Case
// and accents do not matter, and no character has a special meaning.
type Query struct {
	Text string
	// Tags match any stored phrase that is not rejected, with its variants and
	// aliases, whether it is shown or not.
	Tags []string
	// Typing says that the last word may be unfinished.
	Typing bool
	// Limit is the most results wanted; 0 means all.
	Limit int
	// Stale searches the index as it is, without waiting for it to catch up.
	Stale bool
}

// Search returns the matching documents, best first, and how many there are in all.
func (l *Library) Search(ctx context.Context, q Query) (ids []ID, total int, err error) {
	searcher, err := l.searcher(ctx, q.Stale)
	if err != nil {
		return nil, 0, err
	}
	defer l.index.shed.index(searcher)
	parts, err := q.parts(searcher, l.Policy())
	if err != nil || len(parts) == 0 {
		return nil, 0, err
	}
	if q.Limit == 0 {
		count, err := searcher.DocCount()
		if err != nil {
			return nil, 0, err
		}
		q.Limit = int(count)
	}
	result, err := searcher.SearchInContext(ctx, bleve.NewSearchRequestOptions(bleve.NewConjunctionQuery(parts...), q.Limit, 0, false))
	if err != nil {
		return nil, 0, err
	}
	type hit struct {
		id    ID
		score float64
	}
	hits := make([]hit, len(result.Hits))
	for i, h := range result.Hits {
		id, err := ParseID(h.ID)
		if err != nil {
			return nil, 0, err
		}
		hits[i] = hit{id, h.Score}
	}
	// bleve leaves ties in the order of its segments, which merging changes.
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.id, b.id)) })
	for _, h := range hits {
		ids = append(ids, h.id)
	}
	return ids, int(result.Total), nil
}

func (l *Library) searcher(ctx context.Context, stale bool) (bleve.Index, error) {
	l.concepts.shed()
	for done := stale && l.index.searcher.Load() != nil; !done; done = done || stale {
		var err error
		if done, err = l.indexSome(ctx); err != nil && !errors.Is(err, errIndexUnsaved) { // A full disk stops no search.
			return nil, err
		}
	}
	return *l.index.searcher.Load(), nil
}

func wordsOf(text string) (words []string) {
	eachWord(text, func(word string) { words = append(words, word) })
	return words
}

func (q Query) parts(searcher bleve.Index, policy Policy) ([]query.Query, error) {
	words := wordsOf(q.Text)
	if len(words) == 0 && Fold(q.Text) != "" {
		return nil, nil // Punctuation alone finds nothing.
	}
	var parts []query.Query
	for i, word := range words {
		variants, err := variantsOf(searcher, word, q.Typing && i == len(words)-1)
		if err != nil {
			return nil, err
		}
		parts = append(parts, anyTerm(wordsField, variants))
	}
	for _, tag := range q.Tags {
		terms, err := tagTerms(searcher, policy, tag)
		if err != nil {
			return nil, err
		}
		parts = append(parts, anyTerm(tagField, terms))
	}
	return parts, nil
}

// tagTerms returns the terms of a tag and of its aliases, in each language of the library.
func tagTerms(searcher bleve.Index, policy Policy, tag string) ([]string, error) {
	resolve := policy.Resolver()
	phrases := []string{tag, resolve(tag)}
	for _, alias := range policy.Aliases {
		if Fold(resolve(alias.From)) == Fold(phrases[1]) {
			phrases = append(phrases, alias.From)
		}
	}
	languages, err := termsFrom(searcher, langField, "")
	var terms []string
	for _, phrase := range phrases {
		terms = append(terms, Fold(phrase))
		for _, language := range languages {
			terms = append(terms, VariantKey(language.Term, phrase))
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms), err
}

// termsFrom lists the terms of a field that start with a prefix.
func termsFrom(searcher bleve.Index, field, prefix string) (terms []index.DictEntry, err error) {
	dictionary, err := searcher.FieldDictPrefix(field, []byte(prefix))
	if err != nil {
		return nil, err
	}
	defer dictionary.Close()
	for {
		entry, err := dictionary.Next()
		if entry == nil || err != nil {
			return terms, err
		}
		terms = append(terms, *entry)
	}
}

func anyTerm(field string, terms []string) query.Query {
	queries := make([]query.Query, len(terms))
	for i, term := range terms {
		queries[i] = &query.TermQuery{Term: term, FieldVal: field}
	}
	if len(queries) == 1 {
		return queries[0]
	}
	return bleve.NewDisjunctionQuery(queries...)
}

// variantsOf returns a word and the commonest longer words that it may stand for.
func variantsOf(searcher bleve.Index, word string, unfinished bool) ([]string, error) {
	if utf8.RuneCountInString(word) < completedFrom || !inflects(word) && !unfinished {
		return []string{word}, nil
	}
	longer, err := termsFrom(searcher, wordsField, word)
	if err != nil {
		return nil, err
	}
	longer = slices.DeleteFunc(longer, func(entry index.DictEntry) bool {
		return entry.Term == word || !unfinished && !isEnding(entry.Term[len(word):])
	})
	slices.SortStableFunc(longer, func(a, b index.DictEntry) int { return cmp.Compare(b.Count, a.Count) })
	variants := []string{word}
	for _, entry := range longer[:min(len(longer), maxVariants)] {
		variants = append(variants, entry.Term)
	}
	return variants, nil
}

func inflects(word string) bool { return utf8.RuneCountInString(word) >= inflectedFrom }

func isEnding(rest string) bool {
	return utf8.RuneCountInString(rest) <= longestEnding && !strings.ContainsFunc(rest, unicode.IsDigit)
}
