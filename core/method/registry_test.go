package method_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"catchword/core/eval"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/read"
)

// prose has two sentences about one thing in each language that has a tagger.
var prose = map[string]struct{ text, word string }{
	"en": {"The library keeps old manuscripts. Readers study the manuscripts every day.", "manuscripts"},
	"it": {"La biblioteca conserva i manoscritti. I lettori studiano i manoscritti ogni giorno.", "manoscritti"},
	"pt": {"A biblioteca guarda os manuscritos. Os leitores estudam os manuscritos todos os dias.", "manuscritos"},
	"ro": {"Biblioteca păstrează manuscrise. Cititorii studiază manuscrise în fiecare zi.", "manuscrise"},
	"fr": {"La bibliothèque conserve des manuscrits. Les lecteurs étudient les manuscrits chaque jour.", "manuscrits"},
	"es": {"La biblioteca guarda los manuscritos. Los lectores estudian los manuscritos cada día.", "manuscritos"},
	"de": {"Die Bibliothek bewahrt die Handschriften. Die Leser studieren die Handschriften jeden Tag.", "Handschriften"},
	"nl": {"De bibliotheek bewaart de handschriften. De lezers bestuderen de handschriften elke dag.", "handschriften"},
	"sv": {"Biblioteket bevarar handskrifter. Läsarna studerar handskrifter varje dag.", "handskrifter"},
	"pl": {"Biblioteka przechowuje rękopisy. Czytelnicy codziennie badają rękopisy.", "rękopisy"},
	"ru": {"Библиотека хранит рукописи. Читатели каждый день изучают рукописи.", "рукописи"},
	"fi": {"Kirjasto säilyttää käsikirjoituksia. Lukijat tutkivat käsikirjoituksia joka päivä.", "käsikirjoituksia"},
	"tr": {"Kütüphane kitapları saklar. Okurlar her gün kitapları inceler.", "kitapları"},
	"ar": {"تحفظ المكتبة المخطوطات. يدرس القراء المخطوطات كل يوم.", "المخطوطات"},
	"zh": {"图书馆保存手稿。读者每天研究手稿。", "手稿"},
	"ja": {"図書館は写本を保存する。読者は毎日写本を調べる。", "写本"},
}

func TestEveryMethodRunsWhereThereIsATagger(t *testing.T) {
	extractor := method.NewExtractor()
	for _, code := range slices.DeleteFunc(lang.Codes(), func(code string) bool { return !lang.Bundled().Tagged(code) }) {
		a, err := extractor.Analyse(t.Context(), (&read.Record{Text: prose[code].text}).Document(), code)
		if err != nil {
			t.Fatal(err)
		}
		for _, info := range tested() {
			result, err := extractor.List(t.Context(), a, method.Request{Method: info.Name})
			if info.Needs.Has(method.NeedsEnglish) && code != "en" {
				if !errors.Is(err, method.ErrLanguage) || !strings.Contains(err.Error(), "English only") {
					t.Errorf("%s in %s: %v", info.Name, code, err)
				}
			} else if l := (list{Result: result}); err != nil || len(l.holding(prose[code].word)) == 0 || !l.readsWell() {
				t.Errorf("%s in %s: %+v, %v", info.Name, code, result.Keyphrases, err)
			}
		}
	}
}

// readsWell reports whether the scores fall from 1 or less, and the first phrase is selected.
func (l list) readsWell() bool {
	last := 1.0
	for _, k := range l.Keyphrases {
		if !(k.Score >= 0 && k.Score <= last) {
			return false
		}
		last = k.Score
	}
	return l.Keyphrases[0].Selected
}

func TestABareTitleHasPhrases(t *testing.T) {
	forEachMethod(t, func(t *testing.T, name string) {
		if l := extract(t, read.Record{Title: "Urban rooftop honey bee colony health survey"}, method.Request{Method: name, Lang: "en"}); len(l.Keyphrases) == 0 {
			t.Error("there are none")
		}
	})
}

func TestNoTaggerIsExplained(t *testing.T) {
	doc := (&read.Record{Text: "Η κοινωνική τάξη καθορίζει την εκπαίδευση."}).Document()
	_, err := method.NewExtractor().Extract(t.Context(), doc, method.Request{Method: "textrank"})
	if !errors.Is(err, method.ErrLanguage) || !strings.Contains(err.Error(), "textrank needs a part-of-speech tagger, and there is none for Greek") {
		t.Errorf("got %v", err)
	}
}

func TestEveryMethodIsDescribed(t *testing.T) {
	for _, info := range method.All() {
		if method.IsFile(info.Name) || info.Family == "" || info.Citation == "" || info.Summary == "" || len(info.Checks) == 0 && !method.IsProduct(info.Name) {
			t.Errorf("%+v lacks something", info)
		}
		for _, check := range info.Checks {
			if eval.Find(check.Measure) < 0 {
				t.Errorf("%s is checked by %q", info.Name, check.Measure)
			}
		}
	}
}

func TestAModelFileNamesItsMethod(t *testing.T) {
	const name = "topicalpagerank"
	var examples []method.Example
	for i := range 12 {
		text := []string{"Bees make honey in hives.", "Volcanoes throw lava and ash."}[i%2]
		examples = append(examples, method.ExampleOf(&read.Record{Lang: "en", Text: strings.Repeat(text+" ", 20)}))
	}
	if _, err := method.Learn(t.Context(), name, examples[:2], nil); !errors.Is(err, method.ErrTooLittle) {
		t.Errorf("two documents gave %v", err)
	}
	model, err := method.Learn(t.Context(), name, examples, nil)
	if err != nil {
		t.Fatal(err)
	}
	contents, err := method.ModelFile(name, model)
	path := filepath.Join(t.TempDir(), "topics.model")
	if err = errors.Join(err, os.WriteFile(path, contents, 0o600)); err != nil {
		t.Fatal(err)
	}
	record := read.Record{Text: "We saw lava, honey, bees and hives."}
	retrained := &method.Surroundings{Retrained: func(string) ([]byte, error) { return model, nil }}
	want := extract(t, record, method.Request{Method: name, Surroundings: retrained}).Result
	if got := extract(t, record, method.Request{Method: path}).Result; !reflect.DeepEqual(got, want) {
		t.Errorf("the file gave %v, and its model %v", got, want)
	}
	if bundled := extract(t, record, method.Request{Method: name}).Result; reflect.DeepEqual(bundled, want) {
		t.Error("the model made no difference")
	}
	for at := 20; at < len(contents); at += 13 {
		changed := slices.Clone(contents)
		changed[at] ^= 1
		for _, damaged := range [][]byte{contents[:at], changed} {
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := method.Describe(path); err == nil || !strings.Contains(err.Error(), "damaged") {
				t.Fatalf("damage at %d gave %v", at, err)
			}
		}
	}
}

// BenchmarkBook times every method on one text made of 3 papers, and on one of 30.
// A method is linear if the two run at about the same bytes a second.
func BenchmarkBook(b *testing.B) {
	var papers []string
	for record, err := range read.Corpus(corpusPath(b, "semeval2010", "train")) {
		if err != nil {
			b.Fatal(err)
		}
		papers = append(papers, record.Text)
	}
	whole := strings.Join(papers[:30], "\n\n")
	for _, info := range method.All() {
		for _, times := range []int{1, 10} {
			text := strings.ToValidUTF8(whole[:len(whole)/10*times], "")
			doc := &read.Document{Text: text, Sections: []read.Section{{Kind: read.Body, End: len(text)}}}
			b.Run(fmt.Sprintf("%s/%dx", info.Name, times), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := method.NewExtractor().Extract(b.Context(), doc, method.Request{Method: info.Name}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
