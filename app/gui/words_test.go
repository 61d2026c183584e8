//go:build !headless

package gui

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catchword/app"
	"catchword/assets"
	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/read"
	"catchword/core/read/draft"
	"catchword/core/read/ocr"
)

// fyneStrings are those of Fyne's file picker and fields, which has no Italian of its own.
var fyneStrings = []string{
	"Cancel", "Copy", "Create Folder", "Cut", "Error", "Favourites", "File", "Folder", "New Folder", "OK", "Open", "Paste",
	"Quit", "Redo", "Select all", "Show Hidden Files", "Undo", "file.name", "file.parent",
}

// sourceStrings returns the forms of each string that the code translates, and the prose that it does not.
func sourceStrings(t *testing.T) (forms map[string][]string, untranslated []string) {
	forms = map[string][]string{}
	prose := regexp.MustCompile(`^\p{Lu}\pL+( |…|$)|\pL+ \pL+`)
	paths, err := filepath.Glob("*.go")
	check(t, err)
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") || path == "run.go" || path == "headless.go" { // These two speak to a terminal.
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		check(t, err)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.KeyValueExpr: // The names of places are no prose.
				if key, ok := node.Key.(*ast.BasicLit); ok {
					key.Kind = token.ILLEGAL
				}
			case *ast.IndexExpr:
				if key, ok := node.Index.(*ast.BasicLit); ok {
					key.Kind = token.ILLEGAL
				}
			case *ast.CallExpr:
				if texts := translated(t, path, node); len(texts) > 0 {
					forms[texts[len(texts)-1]] = texts
				}
			case *ast.BasicLit:
				if text, _ := strconv.Unquote(node.Value); node.Kind == token.STRING && prose.MatchString(text) && !slices.Contains(lowerTexts, text) {
					untranslated = append(untranslated, text)
				}
			}
			return true
		})
	}
	return forms, untranslated
}

// translated takes the strings out of a call of tr or counted.
func translated(t *testing.T, path string, call *ast.CallExpr) (texts []string) {
	var arguments []ast.Expr
	if name, ok := call.Fun.(*ast.Ident); ok && name.Name == "tr" {
		arguments = call.Args[:1]
	} else if ok && name.Name == "counted" {
		arguments = call.Args[1:3]
	}
	for _, argument := range arguments {
		literal, ok := argument.(*ast.BasicLit)
		if !ok {
			t.Fatalf("%s translates something that is not a literal", path)
		}
		text, err := strconv.Unquote(literal.Value)
		check(t, err)
		texts, literal.Kind = append(texts, text), token.ILLEGAL
	}
	return texts
}

// describedKeys are those of texts from lower layers, which stay in English where they have no translation.
func describedKeys() (keys []string) {
	for _, info := range method.All() {
		keys = append(keys, "method."+info.Name, "family."+info.Family)
	}
	for _, measure := range eval.Measures() {
		keys = append(keys, measureKey(measure))
	}
	for _, format := range app.ExportFormats() {
		keys = append(keys, "format."+string(format.Name))
	}
	for column := range strings.SplitSeq("method,measure,value,low,high,gain,gain low,gain high,against,training documents", ",") {
		keys = append(keys, "column."+column)
	}
	return keys
}

func TestEveryStringIsTranslated(t *testing.T) {
	forms, untranslated := sourceStrings(t)
	if want := []string{"URI", "a change could not be saved: %w", "LaTeX", "DOI", "URL", "LCSH", "FAST", "MeSH"}; !slices.Equal(slices.Sorted(slices.Values(untranslated)), slices.Sorted(slices.Values(want))) || len(forms) < 100 {
		t.Errorf("%d strings are translated, and these are not: %q", len(forms), untranslated)
	}
	for _, text := range slices.Concat(fyneStrings, lowerTexts) {
		forms[text] = []string{text}
	}
	optional := describedKeys()
	placesOf := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`{{.*?}}`).FindAllString(text, -1))))
	}
	for _, language := range interfaceLanguages()[1:] {
		file, err := assets.Translations.ReadFile(translationFile(language))
		check(t, err)
		var entries map[string]json.RawMessage
		check(t, json.Unmarshal(file, &entries))
		for _, key := range slices.Sorted(maps.Keys(forms)) {
			var wording struct{ One, Other string }
			if len(forms[key]) == 1 {
				err = json.Unmarshal(entries[key], &wording.Other)
			} else if err = json.Unmarshal(entries[key], &wording); wording.One == "" {
				wording.Other = ""
			}
			if err != nil || wording.Other == "" || !slices.Equal(placesOf(wording.Other), placesOf(key)) {
				t.Errorf("%s lacks a fitting translation of %q", language, forms[key])
			}
			delete(entries, key)
		}
		for key := range entries {
			if !slices.Contains(optional, key) {
				t.Errorf("%s translates %q, which is not used", language, key)
			}
		}
	}
}

func TestPluralsNumbersAndErrorsFollowTheLanguage(t *testing.T) {
	defer speak("en")
	for code, want := range map[string]string{
		"en":    "0 documents|1 document|2 documents|1,000,000 documents|12.5|1%|Arabic|The file is too large: 3 GB.",
		"ja-JP": "0 documents|1 document|2 documents|1,000,000 documents|12.5|1%|Arabic|The file is too large: 3 GB.",
		"it-CH": "0 documenti|1 documento|2 documenti|1.000.000 documenti|12,5|1%|Arabo|Il file è troppo grande. (3 GB)",
	} {
		speak(code)
		got := strings.Join([]string{
			documentCount(0), documentCount(1), documentCount(2), documentCount(1_000_000),
			tenths(12.5), percent(0.001), languageName("ar"), explain(fmt.Errorf("%w: 3 GB", read.ErrTooLarge)),
		}, "|")
		if got != want {
			t.Errorf("%s: got %s", code, got)
		}
	}
}

func TestTheReadersWarningsAreTranslated(t *testing.T) {
	defer speak("en")
	speak("it")
	reader := read.NewReader()
	defer reader.Close()
	doc, err := reader.Read(t.Context(), write(t, "a.tex", `\documentclass{article}\begin{document}Solar panels age.\input{more}`), read.Options{})
	check(t, err)
	var scan draft.Draft
	scan.Warn([]int{2}, ocr.Illegible)
	scan.Warn([]int{3, 4, 9}, "not read, as "+read.ErrDamaged.Error())
	want := []string{
		`Il file potrebbe essere troncato, perché non ha \end{document}.`, "I file inclusi non vengono letti: more.",
		"Pagina 2: il riconoscimento del testo non ha trovato nulla di leggibile.",
		"Pagine 3-4, 9: lettura non riuscita, perché il file è danneggiato o incompleto.", "Something else.",
	}
	if got := warningTexts(slices.Concat(doc.Warnings, scan.Warnings, []string{"something else"})); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
