package method_test

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"catchword/core/method"
	"catchword/core/read"
)

// everything is a list so long that a phrase missing from it was never on offer.
const everything = 100

type list struct {
	method.Result
	doc *read.Document
}

func extract(t *testing.T, record read.Record, request method.Request) list {
	t.Helper()
	doc := record.Document()
	result, err := method.NewExtractor().Extract(t.Context(), doc, request)
	if errors.Is(err, method.ErrLanguage) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return list{result, doc}
}

func (l list) phrases() []string {
	var phrases []string
	for _, keyphrase := range l.Keyphrases {
		phrases = append(phrases, keyphrase.Phrase)
	}
	return phrases
}

// holding returns the phrases that contain the text, in any case.
func (l list) holding(text string) []string {
	return slices.DeleteFunc(l.phrases(), func(phrase string) bool {
		return !strings.Contains(strings.ToLower(phrase), strings.ToLower(text))
	})
}

func (l list) occurrences(phrase string) []string {
	var texts []string
	if at := slices.Index(l.phrases(), phrase); at >= 0 {
		for _, span := range l.Keyphrases[at].Spans {
			texts = append(texts, l.doc.Text[span.Start:span.End])
		}
	}
	return texts
}

// tested lists the methods. With -short, which is for emulators, one small network stands for the published ones.
func tested() []method.Info {
	slow := slices.Concat(method.Networks(), method.Generators(), []string{"embedrank"})
	return slices.DeleteFunc(method.All(), func(info method.Info) bool {
		return testing.Short() && info.Name != "bilstm-crf" && slices.Contains(slow, info.Name)
	})
}

func forEachMethod(t *testing.T, test func(t *testing.T, name string)) {
	for _, info := range tested() {
		t.Run(info.Name, func(t *testing.T) { test(t, info.Name) })
	}
}

type phraseCase struct {
	name, title, text string
	// listed must be in the list as written, and no phrase may contain an unlisted text.
	listed, unlisted []string
	// once is a text that exactly one phrase contains, with so many occurrences.
	once        string
	occurrences int
	// product marks a case that takes wider candidates than the published methods allow.
	product bool
}

var phraseCases = []phraseCase{
	{name: "inflections", text: "Solar panels age. A solar panel cracks.", once: "panel", occurrences: 2},
	{name: "irregular plural", text: "The children sleep. A child needs rest, and children need it most.", once: "child", occurrences: 3},
	{name: "Portuguese plural", text: "O produto educacional foi avaliado. Os produtos educacionais são úteis.", once: "educaciona", occurrences: 2},
	{name: "Italian plural", text: "La rete neurale impara dai dati. Le reti neurali sono ovunque.", once: "neural", occurrences: 2},
	{name: "regional spelling", text: "We study colour vision. In birds, color vision differs.", once: "vision", occurrences: 2},
	{name: "hyphen or space", text: "We build real-time systems. The real time systems are fast.", once: "systems", occurrences: 2},
	{name: "word order", text: "We teach data analysis. The analysis of data is hard.", once: "analysis", occurrences: 1, product: true},
	{
		name: "fragment of a name", text: "We visited the Royal Opera House. The Royal Opera House was closed.",
		listed: []string{"Royal Opera House"}, once: "Opera", occurrences: 2,
	},
	{
		name: "name that opens a sentence", text: "Royal Opera House tickets sold out. She sang at the Royal Opera House.",
		listed: []string{"Royal Opera House"},
	},
	{
		name: "fragment of an Italian name", text: "Lavora alla Banca Centrale Europea. La Banca Centrale Europea ha alzato i tassi.",
		listed: []string{"Banca Centrale Europea"}, once: "Centrale", occurrences: 2,
	},
	{name: "gap", text: "We sell bread, and cheese.", listed: []string{"bread", "cheese"}, unlisted: []string{"bread cheese", "bread and", ","}},
	{name: "heading", title: "Fresh bread", text: "Cheese is sold here.", unlisted: []string{"bread cheese"}, listed: []string{"cheese"}},
	{name: "table cell", text: "We compare these foods.\n\nbread\tcheese\nbread\tcheese", unlisted: []string{"bread cheese", "cheese bread"}, listed: []string{"bread"}},
	{
		name: "technical tokens", text: "COVID-19 raises IL-6. We use C++, C# and .NET.",
		listed: []string{"COVID-19", "IL-6", "C++", "C#", ".NET"},
	},
	{name: "case kept", text: "WHO studies mRNA.", listed: []string{"WHO", "mRNA"}},
	{name: "capital of a sentence", text: "Glaciers melt. Paris is warm.", listed: []string{"glaciers", "Paris"}},
	{name: "Title Case", title: "Soil Erosion in New York", listed: []string{"soil erosion", "New York"}},
	{name: "upper case", title: "SOIL EROSION IN FRANCE", listed: []string{"soil erosion", "France"}},
	{name: "German nouns", text: "Digitale Editionen sind wichtig. Wir bauen digitale Editionen.", listed: []string{"digitale Editionen"}},
	{
		name: "acronym", text: "We train a support vector machine (SVM) on text. The SVM is fast. Other SVMs are slow.",
		listed: []string{"support vector machine"}, unlisted: []string{"SVM"}, once: "vector", occurrences: 4,
	},
	{
		name: "acronym first", text: "A OMS (Organização Mundial da Saúde) publicou um relatório. A OMS pede vacinas.",
		listed: []string{"Organização Mundial da Saúde"}, unlisted: []string{"OMS"},
	},
	{name: "no stems", text: "The relief operations began. They funded relief operations.", listed: []string{"relief operations"}},
	{name: "French elision", text: "Nous enseignons l'analyse des données. L'analyse des données est utile.", listed: []string{"analyse des données"}, unlisted: []string{"l'"}},
	{name: "Italian elision", text: "Insegna storia dell’arte a Roma. La storia dell’arte è una disciplina antica.", listed: []string{"storia dell’arte"}},
	{name: "possessive", text: "We study Alzheimer's disease. Alzheimer's disease is common.", listed: []string{"Alzheimer's disease"}},
	{name: "Chinese", text: "机器学习改变医学。机器学习需要数据。", listed: []string{"机器学习"}},
	{name: "Japanese", text: "機械学習は医療を変える。機械学習にはデータが必要だ。", listed: []string{"機械学習"}},
	{name: "Arabic clitics", text: "المكتبة الرقمية مفيدة. والمكتبة الرقمية تنمو.", listed: []string{"المكتبة الرقمية"}, once: "مكتب", occurrences: 2},
	{name: "Arabic marks", text: "المَكْتَبَةُ الرَّقْمِيَّةُ مفيدة. نكتب للمكتبة الرقمـــية.", listed: []string{"المكتبة الرقمية"}, once: "مكتب", occurrences: 2},
	{name: "Romanian letters", text: "Inteligența artificială este utilă. Studiem inteligenţa artificială în școli.", once: "artificial", occurrences: 2},
	{
		name: "NFC and NFD", text: "Nous étudions la théorie des jeux. " + norm.NFD.String("La théorie des jeux est utile."),
		listed: []string{"théorie des jeux"}, once: "jeux", occurrences: 2,
	},
	{name: "ligatures", text: "We measure the ﬁeld eﬀect. The field effect is small.", listed: []string{"field effect"}, once: "field", occurrences: 2},
	{
		name: "citations", unlisted: []string{"Quillfeather", "et al"}, listed: []string{"soil erosion"},
		text: strings.Repeat("Quillfeather et al. [3] measured soil erosion. Rain matters (Quillfeather, 2019). So wrote Quillfeather (2021). ", 7),
	},
	{
		name: "the names of a text's parts", listed: []string{"prime numbers"}, unlisted: []string{"lemma", "introduction"},
		text: "Prime numbers grow rare. Lemma 1 bounds the prime numbers. Lemma 2 counts them, and Lemma 3 follows from that lemma. " +
			"The sieve was named in the introduction.",
	},
	{
		name: "private numbers", listed: []string{"garden furniture"},
		text: "Invoice 2024-0117 for garden furniture, dated 3 March 2024.\nPay by 17 April 2024 to IBAN GB29 NWBK 6016 1331 9268 19 or " +
			"DE89370400440532013000.\nQuestions go to anna.rossi@example.org, www.example.org/help or +44 20 7946 0958.",
		unlisted: []string{"GB29", "NWBK", "DE89", "March", "April", "20", "@", "example", "rossi"},
	},
	{name: "Korean particles", text: "공공 도서관은 지식을 보존한다. 많은 시민이 공공 도서관을 이용한다.", listed: []string{"공공 도서관"}, unlisted: []string{"한다", "을"}},
	{name: "Thai", text: "ห้องสมุดเป็นแหล่งความรู้ของชุมชน นักเรียนอ่านหนังสือในห้องสมุด", listed: []string{"แหล่งความรู้"}, unlisted: []string{"เป็น", " "}},
	{name: "a language with no model", text: "Η κοινωνική τάξη καθορίζει την εκπαίδευση. Οι κοινωνικές τάξεις αλλάζουν με τον χρόνο.", once: "τάξ", occurrences: 2},
}

// exempt names, for a method, the cases that its definition rules out.
var exempt = map[string][]string{
	// With no tagger, nothing tells a phrase from the verb after it.
	"kpminer": {"a language with no model"},
	"rake":    {"a language with no model"},
	"yake":    {"a language with no model", "Thai"},
	"rva":     {"a language with no model", "Thai"},
	// A topic is named by its first phrase.
	"topicrank": {"name that opens a sentence"},
	"lv":        ofSeveralWords,
	"kcore":     ofSeveralWords,
}

var ofSeveralWords = []string{"fragment of a name", "fragment of an Italian name", "Chinese", "Japanese", "Thai"}

// listsWords reports whether a method's phrases are single words, so that no longer one can be asked of it.
func listsWords(name string) bool { return name == "lv" || name == "kcore" }

func TestPhraseCases(t *testing.T) {
	forEachMethod(t, func(t *testing.T, name string) {
		for _, c := range phraseCases {
			if c.product && !method.IsProduct(name) || slices.Contains(exempt[name], c.name) {
				continue
			}
			if listsWords(name) {
				c.listed = slices.DeleteFunc(slices.Clone(c.listed), func(phrase string) bool { return strings.Contains(phrase, " ") })
			}
			t.Run(c.name, func(t *testing.T) {
				c.check(t, extract(t, read.Record{Title: c.title, Text: c.text}, method.Request{Method: name, Top: everything}))
			})
		}
	})
}

func (c phraseCase) check(t *testing.T, l list) {
	for _, want := range c.listed {
		if !slices.Contains(l.phrases(), want) {
			t.Errorf("%q is missing from %q", want, l.phrases())
		}
	}
	for _, text := range c.unlisted {
		if found := l.holding(text); len(found) > 0 {
			t.Errorf("%q should not be listed", found)
		}
	}
	if c.once == "" {
		return
	}
	if found := l.holding(c.once); len(found) != 1 {
		t.Errorf("want one phrase with %q, got %q", c.once, l.phrases())
	} else if got := l.occurrences(found[0]); len(got) != c.occurrences {
		t.Errorf("%q occurs as %q, want %d occurrences", found[0], got, c.occurrences)
	}
}

func TestSpansAreExact(t *testing.T) {
	forEachMethod(t, func(t *testing.T, name string) {
		l := extract(t, read.Record{Text: "Café culture. Café culture."}, method.Request{Method: name})
		want := []string{"Café culture", "Café culture"}
		if listsWords(name) {
			want = []string{"Café", "Café"}
		}
		if got := l.occurrences(l.phrases()[0]); !slices.Equal(got, want) {
			t.Errorf("%q occurs as %q, want %q", l.phrases()[0], got, want)
		}
	})
}

func TestNothingToFind(t *testing.T) {
	forEachMethod(t, func(t *testing.T, name string) {
		for text, most := range map[string]int{"": 0, "the of": 0, "Tea": 1, "12 34 %": 0, "\n\n\t": 0} {
			if l := extract(t, read.Record{Text: text}, method.Request{Method: name}); len(l.Keyphrases) > most {
				t.Errorf("%q gave %q", text, l.phrases())
			}
		}
	})
}

// filler returns so many words of prose about nothing in particular.
func filler(words int) string {
	subjects := strings.Fields("we they she he you someone everybody nobody")
	verbs := strings.Fields("waited talked walked listened agreed laughed stayed left returned")
	endings := []string{"for a while", "there again", "as before", "quite slowly", "once more", "until then", "very often"}
	var text strings.Builder
	for i := range words / 5 {
		text.WriteString("Then " + subjects[i%len(subjects)] + " " + verbs[i%len(verbs)] + " " + endings[i%len(endings)] + ". ")
		if i%12 == 11 {
			text.WriteString("\n\n")
		}
	}
	return text.String()
}

func TestLateTopicIsFound(t *testing.T) {
	text := filler(5500) + strings.Repeat("Coral bleaching spreads in warm seas. Divers have reported coral bleaching. ", 10)
	forEachMethod(t, func(t *testing.T, name string) {
		l := extract(t, read.Record{Text: text}, method.Request{Method: name, Top: 3})
		if !slices.Contains(l.phrases(), "coral bleaching") && (!listsWords(name) || !slices.Contains(l.phrases(), "coral")) {
			t.Errorf("got %q", l.phrases())
		}
	})
}

func TestMemoryIsLinear(t *testing.T) {
	allocated := func(megabytes int) float64 {
		doc := (&read.Record{Text: strings.Repeat(filler(2000)+"Coral reefs shelter young fish. ", 95*megabytes)}).Document()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := method.NewExtractor().Extract(t.Context(), doc, method.Request{Method: method.Quick}); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(doc.Text))
	}
	if small, large := allocated(1), allocated(11); large > 1.3*small || large > 30 {
		t.Errorf("a byte of text takes %.0f bytes in 1 MB and %.0f in 11 MB", small, large)
	}
}

// countdown is cancelled after it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestEndlessParagraphCanBeCancelled(t *testing.T) {
	text := strings.Repeat("coral reefs shelter young fish and ", 50_000)
	doc := &read.Document{Text: text, Sections: []read.Section{{Kind: read.Body, End: len(text)}}}
	if _, err := method.NewExtractor().Extract(&countdown{t.Context(), 3}, doc, method.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

func TestOrderDoesNotMatter(t *testing.T) {
	forEachMethod(t, func(t *testing.T, name string) {
		used := method.NewExtractor()
		for _, c := range slices.Backward(phraseCases) {
			record, request := read.Record{Title: c.title, Text: c.text}, method.Request{Method: name}
			got, err := used.Extract(t.Context(), record.Document(), request)
			if errors.Is(err, method.ErrLanguage) {
				continue
			}
			if want := extract(t, record, request).Result; err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: after other documents got %v, %v; alone %v", c.name, got, err, want)
			}
		}
	})
}
