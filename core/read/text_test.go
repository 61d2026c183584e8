package read_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"catchword/core/read"
)

func textDocument(text string) *read.Document { return (&read.Record{Text: text}).Document() }

func TestLineEndHyphensAndLigatures(t *testing.T) {
	for text, want := range map[string]string{
		"cata-\nloguing":                           "cataloguing",
		"cata\u00ad\r\nloguing":                    "cataloguing",
		"IL-\n6":                                   "IL-6",
		"ﬁeld eﬀect":                               "field effect",
		"the Anglo-\nSaxon kings":                  "the Anglo-Saxon kings",
		"the pre-\nand post-war years":             "the pre- and post-war years",
		"a co-op is a co-\nop":                     "a co-op is a co-op",
		"we use a state-of-the-\nart method":       "we use a state-of-the-art method",
		"we made a decision for real-\ntime use":   "we made a decision for real-time use",
		"die Ideen der Bibliotheks-\nideen":        "die Ideen der Bibliotheksideen",
		"ﺍﻟﺴﻼﻡ cafe\u0301\u200b \u00a0\x1b[1mbold": "السلام café bold",
	} {
		if got := textDocument(text).Text; got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestWrappingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		paragraphs := rapid.SliceOfN(rapid.SampledFrom([]string{bees, hives, nectar, mites, abelhas}), 1, 3).Draw(t, "paragraphs")
		width, newline := rapid.IntRange(40, 120).Draw(t, "width"), rapid.SampledFrom([]string{"\n", "\r\n", "\r", " \n"}).Draw(t, "newline")
		var wrapped strings.Builder
		for _, paragraph := range paragraphs {
			wrapped.WriteString(strings.Join(wrap(paragraph, width), newline) + newline + newline)
		}
		if got, want := textDocument(wrapped.String()).Text, strings.Join(paragraphs, "\n"); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestWrappedScriptsWithoutCapitals(t *testing.T) {
	arabicText := strings.TrimSpace(strings.Repeat("المكتبة الرقمية تحفظ الكتب القديمة وتتيحها للقراء في كل مكان ", 6)) + "."
	if got := textDocument(strings.Join(wrap(arabicText, 110), "\n")).Text; got != arabicText {
		t.Errorf("got %q", got)
	}
	const chinese = "机器学习正在改变医学研究的方法而且需要大量高质量的数据"
	if got := textDocument(strings.Repeat(chinese+"\n", 5)).Text; got != strings.Repeat(chinese, 5) {
		t.Errorf("got %q", got)
	}
}

func TestListsAndShortLinesStayApart(t *testing.T) {
	const list = "Shopping\nbread\ncheese\n- red wine\n- olive oil\nOak table\t2\t120.00"
	if doc := textDocument(list); content(doc) != list {
		t.Errorf("got %q", content(doc))
	}
}

func TestAbstractsAndNewsAreAllContent(t *testing.T) {
	for _, text := range []string{
		"Abstract interpretation is a theory of programs. " + bees,
		"References to bees abound in poetry. " + bees,
		"We thank the bees for honey. " + bees + " © 2002 Elsevier. All rights reserved.",
		bees + "\nFunding\n" + hives + "\nSummary\n" + nectar + "\nIndex\n" + mites,
		"Keyword search over hives is hard, slow and dull. " + bees,
		"Seit Januar 2017 arbeitet eine Forschungsgruppe an der Universität Innsbruck unter der Leitung von Maria Huber an dem Projekt Winterbienen.\n" + bees + "\n" + hives,
		"The University of Udine opened a hospital on Monday.\n" + bees + "\n" + hives,
	} {
		if doc := (&read.Record{Title: "Bees", Text: text}).Document(); content(doc) != "Bees\n"+text {
			t.Errorf("%q became %q", text, content(doc))
		}
	}
}

func TestPaperInPlainText(t *testing.T) {
	var text strings.Builder
	text.WriteString("Ana Lima\nUniversity of Udine\nana@example.org\nAbstract" + bees + "\nCategories and Subject Descriptors\nJ.3 [Life Sciences]: Biology\n" +
		"General Terms\nMeasurement\nKeywords: winter cluster, hives\n1. INTRODUCTION\n")
	for page, paragraph := range []string{hives, nectar, mites, hives} {
		lines := wrap(paragraph, 60)
		fmt.Fprintf(&text, "%s\n%d\n\fApiary Studies 12(3)\n%s\n", strings.Join(lines[:2], "\n"), page+1, strings.Join(lines[2:], "\n"))
	}
	text.WriteString("\n" + licence + "\n\n5. ACKNOWLEDGMENTS\nWe thank Greta Wolf.\n6. REFERENCES\n")
	for i := range 20 {
		fmt.Fprintf(&text, "[%d] T. Seeley. The wisdom of the hive. Harvard, %d.\n", i+1, 1990+i)
	}
	doc := (&read.Record{Title: "Bees in winter", Text: text.String() + "APPENDIX\n" + nectar}).Document()
	read.CheckContract(t, doc)
	if want := strings.Join([]string{"Bees in winter", "Abstract", bees, "1. INTRODUCTION", hives, nectar, mites, hives, "APPENDIX", nectar}, "\n"); content(doc) != want {
		t.Errorf("got\n%s\nwant\n%s", content(doc), want)
	}
}

func TestThesisFrontMatter(t *testing.T) {
	const cover = "University of Udine\n\nThe Winter Life of Honey Bees\n\nAna Lima\n\nA thesis submitted in partial fulfilment of the requirements\n\n" +
		"Declaration\n\nI hereby declare that this thesis is my own work, that it has not been handed in for any other degree, and that I have named all of the sources that I used.\n\n" +
		"To my grandmother Rosa\n\n"
	const contents = "Contents\n\nPreamble . . . . . . 1\nForaging habits . . . . . . 9\nVerdict . . . . . . 20\n\n"
	body := "1 Introduction\n\n" + strings.Repeat(hives+"\n\n"+nectar+"\n\n", 8)
	for name, text := range map[string]string{
		"contents first":      cover + contents + "Abstract\n\n" + bees + "\n\n" + body,
		"abstract first":      cover + "Abstract\n\n" + bees + "\n\nAcknowledgements\n\nThanks to Rosa.\n\n" + contents + body,
		"unlabelled abstract": cover + bees + "\n\n" + contents + body,
		"no contents":         cover + "Abstract\n\n" + bees + "\n\n" + body,
	} {
		t.Run(name, func(t *testing.T) {
			doc := readFile(t, "thesis.txt", text)
			wantIn(t, doc, read.Abstract, bees)
			opening := strings.Replace(content(doc), "Abstract\n", "", 1)
			if !strings.HasPrefix(opening, "The Winter Life of Honey Bees\n"+bees+"\n1 Introduction\n"+hives) {
				t.Errorf("the content opens with %.400q", opening)
			}
		})
	}
}

func TestSecondAbstractIsATranslation(t *testing.T) {
	doc := textDocument("Resumo\n" + abelhas + "\nPalavras-chave: abelhas; inverno\nAbstract\n" + bees + "\nKeywords: bees; winter\nIntroduction\n" + hives + "\n" + nectar)
	wantIn(t, doc, read.Translation, abelhas)
	wantIn(t, doc, read.Abstract, bees)
	if !slices.Equal(doc.Keywords, []string{"bees", "winter"}) {
		t.Errorf("the keywords are %q", doc.Keywords)
	}
}

func TestPrintedKeywords(t *testing.T) {
	for line, want := range map[string]string{
		"Keywords: agrivoltaics":                        "agrivoltaics",
		"Key words. Anemia, Sickle Cell; malaria.":      "Anemia, Sickle Cell|malaria",
		"Index Terms—bees, mites (Varroa, Acarapis)":    "bees|mites (Varroa, Acarapis)",
		"KEYWORDS\nbees\nhoney flow":                    "bees|honey flow",
		"Keywords Bees · Honey flow":                    "Bees|Honey flow",
		"DESCRITORES: Abelhas. Bases, dados. Mel.":      "Abelhas|Bases, dados|Mel",
		"Key words: bees, wild – hives: design":         "bees, wild|hives: design",
		"Keywords: bees, hives. MSC: 92D40, 92D50":      "bees|hives",
		"Parole chiave: api, miele":                     "api|miele",
		"Cuvinte-cheie: albine, C++":                    "albine|C++",
		"Mots-clés : abeilles – miel":                   "abeilles|miel",
		"الكلمات المفتاحية: النحل، العسل":               "النحل|العسل",
		"Ключевые слова: пчёлы, мёд":                    "пчёлы|мёд",
		"关键词：蜜蜂 Karger 算法":                              "蜜蜂|Karger 算法",
		"That is what we found. Keywords: bees, nectar": "bees|nectar",
	} {
		doc := textDocument(bees + "\n" + line + "\n\nBees fly. Keepers sell honey.\n" + hives)
		if got := strings.Join(doc.Keywords, "|"); got != want {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
		wantIn(t, doc, read.Keywords, strings.Split(want, "|")[0])
		wantContent(t, doc, bees, "Keepers sell honey", hives)
	}
}

func TestEncodings(t *testing.T) {
	const (
		russian  = "Пчёлы поддерживают в гнезде постоянную температуру всю зиму, и для этого они собираются в плотный клуб, в котором работают по очереди."
		romanian = "Albinele păstrează în cuib o temperatură constantă pe toată durata iernii şi fac acest lucru formând un ghem strâns în care lucrătoarele se schimbă."
	)
	for _, c := range []struct {
		encoding encoding.Encoding
		text     string
	}{
		{unicode.UTF8BOM, abelhas},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), russian},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), abelhas},
		{charmap.Windows1252, abelhas + " “Mel” – 5 €."},
		{charmap.Windows1250, romanian},
		{charmap.Windows1251, russian},
		{charmap.KOI8R, russian},
		{charmap.Windows1256, "تحافظ النحل على درجة حرارة ثابتة في الخلية خلال فصل الشتاء، وهي تفعل ذلك من خلال التجمع في كرة من العاملات التي تتناوب على الأطراف."},
		{simplifiedchinese.GBK, "蜜蜂在冬天的时候会聚在一起，这样可以使蜂巢的温度保持不变，我们在这个地区的研究中也发现了这一点。"},
		{japanese.ShiftJIS, "ミツバチは冬のあいだ、巣の温度を一定に保つために集まって球をつくります。これはよく知られていることです。"},
	} {
		encoded, err := c.encoding.NewEncoder().String(c.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := readFile(t, "encoded.txt", encoded).Text; got != c.text {
			t.Errorf("%v gave %q", c.encoding, got)
		}
	}
}

func TestLicenceAroundABook(t *testing.T) {
	doc := readFile(t, "book.txt", "The Project Gutenberg eBook of Bees\n\nTitle: Bees\n\n*** START OF THE PROJECT GUTENBERG EBOOK BEES ***\n\n"+bees+"\n\n"+hives+
		"\n\n*** END OF THE PROJECT GUTENBERG EBOOK BEES ***\n\n"+mites)
	if want := "Bees\n" + bees + "\n" + hives; content(doc) != want {
		t.Errorf("got %q", content(doc))
	}
}
