package library

import (
	"context"

	"github.com/blevesearch/bleve/v2"
)

// WithMostOf returns the documents whose texts best match some of the words,
// with the rare ones counting for more.
func (l *Library) WithMostOf(ctx context.Context, words []string, limit int) (ids []ID, err error) {
	var terms []string
	for _, word := range words {
		terms = append(terms, wordsOf(word)...)
	}
	searcher, err := l.searcher(ctx, false)
	if err != nil || len(terms) == 0 {
		return nil, err
	}
	request := bleve.NewSearchRequestOptions(anyTerm(wordsField, terms), limit, 0, false)
	request.SortBy([]string{"-_score", "_id"})
	result, err := searcher.SearchInContext(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, hit := range result.Hits {
		id, err := ParseID(hit.ID)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}
