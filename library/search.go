package library

import (
	"cmp"
	"context"
	"slices"
	"strconv"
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
	// Tags match any tag that is not rejected.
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
	searcher := l.index.searcher.Load()
	if searcher == nil || !q.Stale {
		if err := l.UpdateIndex(ctx); err != nil {
			return nil, 0, err
		}
		searcher = l.index.searcher.Load()
	}
	parts, err := q.parts(*searcher)
	if err != nil || len(parts) == 0 {
		return nil, 0, err
	}
	if q.Limit == 0 {
		count, err := (*searcher).DocCount()
		if err != nil {
			return nil, 0, err
		}
		q.Limit = int(count)
	}
	result, err := (*searcher).SearchInContext(ctx, bleve.NewSearchRequestOptions(bleve.NewConjunctionQuery(parts...), q.Limit, 0, false))
	if err != nil {
		return nil, 0, err
	}
	type hit struct {
		id    ID
		score float64
	}
	hits := make([]hit, len(result.Hits))
	for i, h := range result.Hits {
		id, err := strconv.ParseUint(h.ID, 10, 64)
		if err != nil {
			return nil, 0, err
		}
		hits[i] = hit{ID(id), h.Score}
	}
	// bleve leaves ties in the order of its segments, which merging changes.
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.id, b.id)) })
	for _, h := range hits {
		ids = append(ids, h.id)
	}
	return ids, int(result.Total), nil
}

func (q Query) parts(searcher bleve.Index) ([]query.Query, error) {
	var words []string
	eachWord(q.Text, func(word string) { words = append(words, word) })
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
		parts = append(parts, anyTerm(tagField, []string{Fold(tag)}))
	}
	return parts, nil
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
	letters := utf8.RuneCountInString(word)
	if letters < completedFrom || letters < inflectedFrom && !unfinished {
		return []string{word}, nil
	}
	dictionary, err := searcher.FieldDictPrefix(wordsField, []byte(word))
	if err != nil {
		return nil, err
	}
	defer dictionary.Close()
	var longer []index.DictEntry
	for {
		entry, err := dictionary.Next()
		if err != nil {
			return nil, err
		}
		if entry == nil {
			break
		}
		if entry.Term != word && (unfinished || isEnding(entry.Term[len(word):])) {
			longer = append(longer, *entry)
		}
	}
	slices.SortStableFunc(longer, func(a, b index.DictEntry) int { return cmp.Compare(b.Count, a.Count) })
	variants := []string{word}
	for _, entry := range longer[:min(len(longer), maxVariants)] {
		variants = append(variants, entry.Term)
	}
	return variants, nil
}

func isEnding(rest string) bool {
	return utf8.RuneCountInString(rest) <= longestEnding && !strings.ContainsFunc(rest, unicode.IsDigit)
}
