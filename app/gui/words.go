//go:build !headless

package gui

import (
	"cmp"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	fynelang "fyne.io/fyne/v2/lang"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	textmessage "golang.org/x/text/message"
	"golang.org/x/text/number"

	"catchword/assets"
	"catchword/core/eval"
	"catchword/core/lang"
)

// voice speaks the interface's language. English is in the code, and is the key to the others.
// Fyne's own translator always follows the system, where ours also follows Settings.
type voice struct {
	language  language.Tag
	localizer *i18n.Localizer
	printer   *textmessage.Printer
}

// speaking is set before the window is built.
var speaking voice

func translationFile(of language.Tag) string { return "translations/" + of.String() + ".json" }

// interfaceLanguages lists English, and then each language that has a file.
func interfaceLanguages() []language.Tag {
	tags := []language.Tag{language.English}
	files, _ := fs.Glob(assets.Translations, "translations/*.json") // Embedded files do not fail.
	for _, file := range files {
		tags = append(tags, language.Make(strings.TrimSuffix(path.Base(file), ".json")))
	}
	return tags
}

// speak picks the language with a code, or the system's for "", and failing that English.
func speak(code string) {
	if code == "" {
		code = fynelang.SystemLocale().LanguageString()
	}
	base, _ := language.Make(code).Base()
	chosen, bundle := language.Make(base.String()), i18n.NewBundle(language.English)
	if _, err := bundle.LoadMessageFileFS(assets.Translations, translationFile(chosen)); err != nil {
		chosen = language.English
	}
	speaking = voice{chosen, i18n.NewLocalizer(bundle, chosen.String()), textmessage.NewPrinter(chosen)}
}

// teachFyne puts the file picker and the fields' menus into the interface's
// language, by passing that off as the system's.
func teachFyne() {
	if file, err := assets.Translations.ReadFile(translationFile(speaking.language)); err == nil {
		_ = fynelang.AddTranslationsForLocale(file, fynelang.SystemLocale()) // At worst they stay as they were.
	}
}

// values fills the {{.Name}} places of a translated string.
type values map[string]string

// tr translates a string, which must be a literal so that a test can find it.
func tr(text string, with ...values) string {
	return translate(&i18n.LocalizeConfig{DefaultMessage: &i18n.Message{ID: text, Other: text}, TemplateData: append(with, nil)[0]})
}

// counted translates a string that changes with a number, whose place is {{.N}}.
func counted(n int, one, many string) string {
	return translate(&i18n.LocalizeConfig{
		DefaultMessage: &i18n.Message{ID: many, One: one, Other: many}, PluralCount: n, TemplateData: values{"N": figure(n)},
	})
}

// described translates a text from a lower layer, by a key that does not change with its wording.
func described(key, text string) string {
	return cmp.Or(translate(&i18n.LocalizeConfig{MessageID: key}), text)
}

// measureKey is the same at every cut-off.
func measureKey(measure eval.Measure) string {
	name, _, _ := strings.Cut(measure.Name, "@")
	return "measure." + name
}

func translate(config *i18n.LocalizeConfig) string {
	text, _ := speaking.localizer.Localize(config) // With an error comes the nearest wording that there is.
	return text
}

func figure(n int) string { return speaking.printer.Sprint(n) }

func tenths(n float64) string { return speaking.printer.Sprintf("%.1f", n) }

// decimal gives a number that was written with a point the language's own mark.
func decimal(number string) string { return strings.Replace(number, ".", tenths(0)[1:2], 1) }

// percent never rounds a share that is there down to nothing.
func percent(share float64) string {
	if share > 0 {
		share = max(math.Round(share*100), 1) / 100
	}
	return speaking.printer.Sprint(number.Percent(share))
}

func documentCount(n int) string { return counted(n, "1 document", "{{.N}} documents") }

func andMore(n int) string { return counted(n, "and 1 more", "and {{.N}} more") }

func unlessZero(n int, text string) string {
	if n == 0 {
		return ""
	}
	return text
}

// dotted joins the facts that are not empty.
func dotted(facts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return fact == "" }), " · ")
}

func languageName(code string) string {
	if tag, err := language.Parse(code); err == nil && code != lang.Unknown {
		if name := display.Languages(speaking.language).Name(tag); name != "" {
			return capitalised(name)
		}
	}
	return tr("Unknown language")
}

func sentence(text string) string { return capitalised(strings.TrimSuffix(text, ".")) + "." }

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToTitle(first)) + text[size:]
}

func shortened(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

func yearText(year int) string { return unlessZero(year, strconv.Itoa(year)) }

func moment(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }
