package method_test

import (
	"os"
	"path/filepath"
	"testing"

	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/read"
)

// TestQualityOnDevData guards against changes that quietly cost accuracy. Each
// floor is about a point under the bundled model's F1@10 on these records.
func TestQualityOnDevData(t *testing.T) {
	const records = 100
	for _, c := range []struct {
		corpus      string
		style       method.Style
		quick, deep float64
	}{
		{"inspec", method.Index, 41.5, 46.5},
		{"acm", method.Author, 18.8, 20.2},
		{"papyrus-fr", method.Author, 29.5, 31.1},
		{"scielo-pt", method.Author, 17.5, 21.8},
		{"arabic-wiki", method.Author, 33, 33},
		{"ru-news", method.Tags, 31, 32},
	} {
		for name, floor := range map[string]float64{method.Quick: c.quick, method.Deep: c.deep} {
			t.Run(c.corpus+"/"+name, func(t *testing.T) {
				t.Parallel()
				scores := score(t, corpusPath(t, c.corpus, "dev"), records, method.Request{Method: name, Style: c.style})
				if got := scores.At[1].F1; got < floor {
					t.Errorf("F1@10 is %.1f, want at least %.1f", got, floor)
				}
			})
		}
	}
}

func score(t *testing.T, corpus string, records int, request method.Request) eval.Scores {
	t.Helper()
	var tally eval.Tally
	extractor := method.NewExtractor()
	for record, err := range read.Corpus(corpus) {
		if err != nil {
			t.Fatal(err)
		}
		doc := record.Document()
		doc.Lang = "" // so that detection is tested too
		result, err := extractor.Extract(t.Context(), doc, request)
		if err != nil {
			t.Fatal(err)
		}
		var list []eval.Prediction
		for _, keyphrase := range result.Keyphrases {
			list = append(list, eval.Prediction{Phrase: keyphrase.Phrase})
		}
		if tally.Add(record, list); tally.Scores().Documents == records {
			break
		}
	}
	return tally.Scores()
}

// BenchmarkExtract times each method from a corpus's records to their lists.
func BenchmarkExtract(b *testing.B) {
	const mostBytes = 1 << 20
	for _, corpus := range []string{"acm", "semeval2010"} {
		var records []*read.Record
		size := 0
		for record, err := range read.Corpus(corpusPath(b, corpus, "test")) {
			if err != nil {
				b.Fatal(err)
			}
			if records, size = append(records, record), size+len(record.Text); size > mostBytes {
				break
			}
		}
		for _, info := range method.All() {
			b.Run(corpus+"/"+info.Name, func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					extractor := method.NewExtractor()
					for _, record := range records {
						if _, err := extractor.Extract(b.Context(), record.Document(), method.Request{Method: info.Name}); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}

func corpusPath(tb testing.TB, corpus, split string) string {
	tb.Helper()
	data := os.Getenv("CATCHWORD_DATA")
	if data == "" {
		tb.Skip("CATCHWORD_DATA is not set")
	}
	return filepath.Join(data, "corpora", corpus, split+".jsonl.gz")
}
