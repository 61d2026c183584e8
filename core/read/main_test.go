package read_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catchword/core/read"
	"catchword/core/worker"
)

// reader is shared, so that its workers start once.
var reader = read.NewReader()

func TestMain(m *testing.M) {
	worker.Main()
	_ = flag.Set("rapid.seed", "1") // The command line, which is parsed later, can ask for another.
	code := m.Run()
	_ = reader.Close()
	os.Exit(code)
}

func dataFolder(tb testing.TB) string {
	tb.Helper()
	folder := os.Getenv("CATCHWORD_DATA")
	if folder == "" {
		tb.Skip("CATCHWORD_DATA is not set")
	}
	return folder
}

func writeFile(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func readPath(tb testing.TB, path string) *read.Document {
	tb.Helper()
	doc, err := reader.Read(tb.Context(), path, read.Options{})
	if err != nil {
		tb.Fatalf("%s: %v", filepath.Base(path), err)
	}
	read.CheckContract(tb, doc)
	return doc
}

func readFile(tb testing.TB, name, content string) *read.Document {
	tb.Helper()
	return readPath(tb, writeFile(tb, name, content))
}

// content returns the text that may supply phrases.
func content(doc *read.Document) string {
	return textOf(doc, read.Kind.Content)
}

func textOf(doc *read.Document, wanted func(read.Kind) bool) string {
	var texts []string
	for _, s := range doc.Sections {
		if wanted(s.Kind) {
			texts = append(texts, doc.Text[s.Start:s.End])
		}
	}
	return strings.Join(texts, "\n")
}

func wantContent(t *testing.T, doc *read.Document, passages ...string) {
	t.Helper()
	for _, passage := range passages {
		if !strings.Contains(content(doc), passage) {
			t.Errorf("the content lacks %q:\n%s", passage, content(doc))
		}
	}
}

func wantNoContent(t *testing.T, doc *read.Document, passages ...string) {
	t.Helper()
	for _, passage := range passages {
		if strings.Contains(content(doc), passage) {
			t.Errorf("the content has %q:\n%s", passage, content(doc))
		}
	}
}

func wantIn(t *testing.T, doc *read.Document, kind read.Kind, passage string) {
	t.Helper()
	if text := textOf(doc, func(k read.Kind) bool { return k == kind }); !strings.Contains(text, passage) {
		t.Errorf("%s lacks %q; it is %q, and the sections are %v", kind, passage, text, doc.Sections)
	}
}
