//go:build linux

package app

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"catchword/core/read"
)

const largeAbstracts, largePapers, largeConcepts, slice = 100_000, 2000, 500_000, 1000

// mixedCorpora mixes some training sets, so that any part of the result is like any other.
func mixedCorpora(b *testing.B, data string, corpora ...string) (records []*read.Record) {
	for _, corpus := range corpora {
		for record, err := range read.Corpus(filepath.Join(data, "corpora", corpus, "train.jsonl.gz")) {
			check(b, err)
			records = append(records, record)
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	return records
}

// importLarge fills a library a thousand abstracts at a time, with some papers after
// each. When the corpora run out, their records come again under new ids.
func importLarge(b *testing.B, desk *Desk, data string) {
	abstracts := mixedCorpora(b, data, "acm", "papyrus-en", "papyrus-fr", "tibsid-de", "tibsid-en", "krapivin-abstracts", "inspec", "scielo-pt")
	papers := mixedCorpora(b, data, "krapivin", "semeval2010", "citeulike180", "fao780")
	folder := b.TempDir()
	add := func(kind string, records []*read.Record, first, count int) cost {
		var corpus strings.Builder
		for i := first; i < first+count; i++ {
			r := records[i%len(records)]
			check(b, json.NewEncoder(&corpus).Encode(struct {
				ID         string   `json:"id"`
				Title      string   `json:"title"`
				Text       string   `json:"text"`
				Keyphrases []string `json:"keyphrases"`
			}{fmt.Sprint(kind, i), r.Title, r.Text, r.Keyphrases}))
		}
		options := ImportOptions{Paths: []string{write(b, folder, "part.jsonl", corpus.String())}, Reviewed: true}
		return costOf(b, func() error {
			importWith(b, desk, options)
			return desk.Library.UpdateIndex(b.Context())
		})
	}
	const parts = largeAbstracts / slice
	var imports []cost
	for n := range parts {
		imports = append(imports, add("abstract-", abstracts, n*slice, slice))
		add("paper-", papers, n*largePapers/parts, largePapers/parts)
	}
	// Medians of ten, since one slice may meet a merge of the index.
	percentile(imports[:10], 50).report(b, "first-thousand")
	percentile(imports[parts-10:], 50).report(b, "last-thousand")
	b.ReportMetric(float64(len(abstracts)), "distinct-abstracts")
	b.ReportMetric(float64(len(papers)), "distinct-papers")
}

// addLargeVocabulary loads concepts whose labels are one to four words from the library's titles.
// Their vectors are left undone, as they are while a window computes them in the background.
func addLargeVocabulary(b *testing.B, desk *Desk) {
	var words []string
	for _, e := range entriesOf(list(b, desk.Shelf(), View{})) {
		words = append(words, slices.DeleteFunc(strings.FieldsFunc(e.Title, func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool { return len(word) < 4 })...)
	}
	var tsv strings.Builder
	random, taken := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	for len(taken) < largeConcepts {
		label := make([]string, 1+random.IntN(4))
		for i := range label {
			label[i] = strings.ToLower(words[random.IntN(len(words))])
		}
		if joined := strings.Join(label, " "); !taken[joined] {
			taken[joined] = true
			fmt.Fprintf(&tsv, "<http://example.org/concept/%d>\t%s\n", len(taken), joined)
		}
	}
	file := VocabularyFile{Path: write(b, b.TempDir(), "large.tsv", tsv.String())}
	costOf(b, func() error { return second(desk.AddVocabulary(b.Context(), file, nil)) }).report(b, "add-vocabulary")
	check(b, desk.Library.UpdateIndex(b.Context()))
}
