package lang_test

import (
	"strings"
	"testing"

	"catchword/core/lang"
)

func TestDetect(t *testing.T) {
	for text, want := range map[string]string{
		"Efficient Graph Clustering":                    "en",
		"Storia delle biblioteche pubbliche":            "it",
		"História das bibliotecas públicas no Brasil":   "pt",
		"Istoria bibliotecilor publice":                 "ro",
		"Histoire des bibliothèques publiques":          "fr",
		"Historia de las bibliotecas y los archivos":    "es",
		"Geschichte öffentlicher Bibliotheken":          "de",
		"Geschiedenis van de openbare bibliotheek":      "nl",
		"История публичных библиотек":                   "ru",
		"De svenska folkbibliotekens historia och roll": "sv",
		"Historia bibliotek publicznych w Polsce":       "pl",
		"Yleisten kirjastojen historia":                 "fi",
		"Halk kütüphanelerinin tarihi":                  "tr",
		"تاريخ المكتبات العامة":                         "ar",
		"使用 LaTeX 排版的公共图书馆历史":                           "zh",
		"公共図書館の歴史について":                                  "ja",
		"Η ιστορία των δημόσιων βιβλιοθηκών":            "el",
		"공공 도서관의 역사":                                    "ko",
		"12 + 30 = 42":                                  lang.Unknown,
		"":                                              lang.Unknown,
		"A könyvtárak a tudás őrzői, és minden városban megtalálhatók. Az olvasók szívesen járnak oda, mert ott " +
			"csendben lehet dolgozni, és a könyvtárosok mindig segítenek a keresésben.": "hu",
		"Бібліотеки зберігають знання і є в кожному місті. Читачі охоче приходять туди, бо там можна працювати в тиші, " +
			"а бібліотекарі завжди допомагають їм знайти потрібну книжку.": "uk",
	} {
		if got := lang.Detect(text); got != want {
			t.Errorf("Detect(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestDetectJudgesTheWholeText(t *testing.T) {
	text := strings.Repeat("This abstract is written in English. ", 30) + strings.Repeat("Il resto della tesi è scritto in italiano. ", 300)
	if got := lang.Detect(text); got != "it" {
		t.Errorf("got %s", got)
	}
}

func TestKey(t *testing.T) {
	for _, c := range []struct {
		code, first, second string
		same                bool
	}{
		{"en", "Ecology", "ecology", true},
		{"en", "Solar Panels", "solar  panel", true},
		{"en", "case studies", "case-study", true},
		{"en", "colours", "color", true},
		{"en", "organ", "organization", false},
		{"en", "universe", "university", false},
		{"en", "C++", "C#", false},
		{"en", "vitamin A", "vitamin", false},
		{"fr", "Réseaux sociaux", "reseau social", true},
		{"it", "biblioteche pubbliche", "biblioteca pubblica", true},
		{"ro", "științe", "ştiinţe", true},
		{"ar", "المَكتبة", "مكتبة", true},
		{"tr", "IŞIK", "ışık", true},
	} {
		if first, second := lang.Key(c.code, c.first), lang.Key(c.code, c.second); (first == second) != c.same {
			t.Errorf("%q has the key %q and %q has %q", c.first, first, c.second, second)
		}
	}
}

func TestParseAndName(t *testing.T) {
	for stated, want := range map[string]string{"EN": "English", "pt-BR": "Portuguese", "en_US": "English", "deu": "German", "english!": "Unknown language", "": "Unknown language"} {
		code, ok := lang.Parse(stated)
		if got := lang.Name(code); got != want || ok != (code != lang.Unknown) {
			t.Errorf("%q gives %q (%s), %v; want %s", stated, code, got, ok, want)
		}
	}
}
