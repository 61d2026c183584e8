package read_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"catchword/core/read"
)

func TestWalk(t *testing.T) {
	root := t.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	for _, name := range []string{
		"b.PDF", "a/notes.txt", ".git/a.txt", ".secret.txt", "~$report.docx", "big.pdf.part", ".away.pdf.icloud", "film.mp4", "corpus.jsonl",
	} {
		if err := os.MkdirAll(filepath.Dir(in(name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(in(name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(root, in("a/loop")); err != nil {
		t.Skip("this system has no links:", err)
	}
	var skipped read.Skipped
	var got []string
	for input, err := range read.Walk(t.Context(), []string{root, in("gone.txt"), in("corpus.jsonl"), in(".secret.txt")}, &skipped) {
		name, _ := filepath.Rel(root, input.Path)
		got = append(got, fmt.Sprint(filepath.ToSlash(name), " ", input.Named, input.Corpus, err != nil))
	}
	want := []string{"a/notes.txt false false false", "b.PDF false false false", "gone.txt true false true", "corpus.jsonl true true false", ".secret.txt true false false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := (read.Skipped{Hidden: 2, Temporary: 2, CloudOnly: 1, Unsupported: 2}); skipped != want {
		t.Errorf("skipped %+v, want %+v", skipped, want)
	}
}
