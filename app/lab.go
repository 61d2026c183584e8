package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"catchword/core/method"
	"catchword/core/read"
	"catchword/library"
)

// Lab compares methods, each as it is: without the library's aliases, blocks,
// vocabularies, or the model that Retrain makes. Its calls block.
type Lab struct {
	engine *Engine
	// desk is nil where there is no library.
	desk *Desk
}

// Lab returns a lab that works on corpora alone.
func (e *Engine) Lab() Lab { return Lab{engine: e} }

// Lab returns a lab that also has the library's documents and retrained methods.
func (d *Desk) Lab() Lab { return Lab{d.Engine, d} }

var errNoLibrary = errors.New("there is no library to take documents from")

func (l Lab) surroundings() *method.Surroundings {
	if l.desk == nil {
		return new(method.Surroundings)
	}
	return l.desk.surroundings()
}

// MethodName checks a method's name, or the path of a model file or a pipeline's
// settings, and returns it in the form for a request.
func (e *Engine) MethodName(name string) (string, error) {
	if method.IsFile(name) {
		name = e.Abs(name)
	}
	_, err := method.Describe(name)
	return name, err
}

// Comparison is several methods' lists for one document.
type Comparison []MethodList

// MethodList is one method's phrases, or why it has none.
type MethodList struct {
	Method  string
	Phrases []ComparedPhrase
	Took    time.Duration
	Err     error
}

// ComparedPhrase is a phrase beside the other methods' lists and the user's decisions.
type ComparedPhrase struct {
	method.Keyphrase
	// Key is the same for a phrase's variants in every list.
	Key string
	// Methods counts the lists that have it.
	Methods int
	// State is Suggested unless the user has decided on it.
	State library.State
}

// Compare runs methods on a document of the library, in its own style and language.
func (l Lab) Compare(ctx context.Context, id library.ID, methods []string, top int) (Comparison, error) {
	if l.desk == nil {
		return nil, errNoLibrary
	}
	doc, err := l.desk.Library.GetWithText(id)
	if err != nil {
		return nil, err
	}
	req := method.Request{Style: method.Style(doc.Style), Top: top, Lang: doc.Lang, Surroundings: l.surroundings()}
	comparison, err := compare(ctx, doc.Text, methods, req)
	states := make(map[string]library.State)
	for _, decision := range doc.Decisions {
		states[library.VariantKey(doc.Lang, decision.Phrase)] = decision.State
	}
	for _, list := range comparison {
		for i, p := range list.Phrases {
			list.Phrases[i].State = cmp.Or(states[p.Key], p.State)
		}
	}
	return comparison, err
}

// CompareFile is Compare for a file that need not be in a library.
func (l Lab) CompareFile(ctx context.Context, path, password string, methods []string, req method.Request) (Comparison, error) {
	doc, err := l.engine.read(ctx, input{path: path, file: l.engine.Abs(path)}, password)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	req.Surroundings = l.surroundings()
	return compare(ctx, doc, methods, req)
}

func compare(ctx context.Context, doc *read.Document, methods []string, req method.Request) (comparison Comparison, err error) {
	defer contain(&err)
	extractor := method.NewExtractor()
	a, err := extractor.Analyse(ctx, doc, req.Lang)
	if err != nil {
		return nil, err
	}
	lists := make(map[string]int)
	for _, req.Method = range methods {
		start := time.Now()
		result, err := extractor.List(ctx, a, req)
		list := MethodList{Method: req.Method, Took: time.Since(start), Err: err}
		for _, k := range result.Keyphrases {
			key := library.VariantKey(result.Lang, k.Phrase)
			list.Phrases = append(list.Phrases, ComparedPhrase{Keyphrase: k, Key: key, State: library.Suggested})
			lists[key]++
		}
		comparison = append(comparison, list)
	}
	for _, list := range comparison {
		for i, p := range list.Phrases {
			list.Phrases[i].Methods = lists[p.Key]
		}
	}
	return comparison, ctx.Err()
}

// Table has a column for each method and a row for each rank.
func (c Comparison) Table() Table {
	table := Table{Columns: []string{"rank"}}
	for column, list := range c {
		table.Columns = append(table.Columns, list.Method)
		for rank, p := range list.Phrases {
			if rank == len(table.Rows) {
				table.Rows = append(table.Rows, append([]Cell{{Text: strconv.Itoa(rank + 1), IsNumber: true}}, make([]Cell, len(c))...))
			}
			table.Rows[rank][column+1].Text = p.Phrase
		}
	}
	return table
}

// Importances are a method's features, the weightiest first.
type Importances []method.Importance

// Importances returns what a method's model leans on, or none if it has no features.
func (l Lab) Importances(name string) (Importances, error) {
	found, err := method.Importances(name, l.surroundings())
	found = slices.Clone(found)
	slices.SortStableFunc(found, func(a, b method.Importance) int { return cmp.Compare(b.Share, a.Share) })
	return found, err
}

// Table has a row for each feature, with its share in percent.
func (importances Importances) Table(name string) Table {
	table := Table{Columns: []string{"method", "feature", "share"}}
	for _, importance := range importances {
		table.Rows = append(table.Rows, []Cell{{Text: name}, {Text: importance.Feature}, figure(100*importance.Share, 1)})
	}
	return table
}
