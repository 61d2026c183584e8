package read_test

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"catchword/core/read"
)

// BenchmarkCorpus times unzipping, parsing and structuring together.
func BenchmarkCorpus(b *testing.B) {
	for _, name := range []string{"acm", "semeval2010", "krapivin", "akec", "ru-news"} {
		b.Run(name, func(b *testing.B) {
			path := filepath.Join(dataFolder(b), "corpora", name, "test.jsonl.gz")
			for b.Loop() {
				size := 0
				for record, err := range read.Corpus(path) {
					if err != nil {
						b.Fatal(err)
					}
					size += len(record.Document().Text)
				}
				b.SetBytes(int64(size))
			}
		})
	}
}

func gzipped(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func TestCorpusGoesOnAfterABadLine(t *testing.T) {
	const corpus = "\ufeff" + `{"id": 7, "title": "Bees", "lang": "pt-BR", "text": null}` + "\r\n\n{broken\n" + `{"text": ["x"]}` + "\n" + `{"id": "x"}` + "\n" +
		`{"text": "Hives", "keyphrases": ["hive"], "stemmed": true, "subjects": ["urn:a"]}`
	for name, file := range map[string]string{"a.jsonl": corpus, "a.jsonl.gz": gzipped(corpus)} {
		path := writeFile(t, name, file)
		var records []read.Record
		var places []string
		for record, err := range read.Corpus(path) {
			if err != nil {
				places = append(places, strings.Split(err.Error(), ":")[0])
			} else {
				records = append(records, *record)
			}
		}
		want := []read.Record{
			{ID: "7", Lang: "pt", Title: "Bees"},
			{ID: path + ":6", Text: "Hives", Keyphrases: []string{"hive"}, Stemmed: true, Subjects: []string{"urn:a"}},
		}
		if !reflect.DeepEqual(records, want) || strings.Join(places, ", ") != "line 3, line 4, line 5" {
			t.Errorf("%s: got %+v, and errors at %q", name, records, places)
		}
	}
}

func TestCorpusCutShortSaysSo(t *testing.T) {
	whole := gzipped(strings.Repeat(`{"text": "`+bees+"\"}\n", 50))
	var last error
	for _, err := range read.CorpusStream("-", strings.NewReader(whole[:len(whole)-12])) {
		last = err
	}
	if !errors.Is(last, read.ErrDamaged) {
		t.Errorf("got %v", last)
	}
}

func TestAnyRecordComesBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		title, text := rapid.String().Draw(t, "title"), rapid.String().Draw(t, "text")
		line, _ := json.Marshal(map[string]string{"id": "a", "title": title, "text": text})
		count := 0
		for record, err := range read.CorpusStream("-", strings.NewReader(string(line))) {
			if count++; err != nil || record.Title != title || record.Text != text {
				t.Fatalf("got %+v, %v", record, err)
			}
			read.CheckContract(t, record.Document())
		}
		if count != 1 {
			t.Fatalf("got %d records", count)
		}
	})
}

func TestRecordsGiveTheirYear(t *testing.T) {
	var years []int
	for record, err := range read.CorpusStream("-", strings.NewReader(`{"title":"A","year":1998}`+"\n"+`{"title":"B","year":"2019-05-01"}`+"\n"+`{"title":"C","year":"n.d."}`)) {
		if err != nil {
			t.Fatal(err)
		}
		years = append(years, record.Document().Year)
	}
	if !slices.Equal(years, []int{1998, 2019, 0}) {
		t.Errorf("got %v", years)
	}
}

func TestWhatIsNoCorpusGetsOneError(t *testing.T) {
	for data, want := range map[string]error{"\xfe\x01\n\x80\x02\n\x81": read.ErrNotText, "[\n{\n\"title\": \"A\"\n}\n]": read.ErrUnsupported} {
		var got []error
		for _, err := range read.CorpusStream("-", strings.NewReader(data)) {
			got = append(got, err)
		}
		if len(got) != 1 || !errors.Is(got[0], want) {
			t.Errorf("%q gave %v", data, got)
		}
	}
}

func TestFieldsAsOtherCorporaNameThem(t *testing.T) {
	for _, line := range []string{
		`{"title":"Bienen","abstract":"Honig","lang":"ger"}`,
		`{"Title":"Bienen","Text ":"Honig","LANG":"Deutsch"}`,
		`{"title":"Bienen","abstract":"Wachs","text":"Honig","lang":"German"}`,
		`{"title":"Bienen","body":"Honig","lang":"ｄｅ."}`,
	} {
		for record, err := range read.CorpusStream("-", strings.NewReader(line)) {
			if want := (&read.Record{ID: "-:1", Title: "Bienen", Text: "Honig", Lang: "de"}); err != nil || !reflect.DeepEqual(record, want) {
				t.Errorf("%s gave %+v, %v", line, record, err)
			}
		}
	}
}
