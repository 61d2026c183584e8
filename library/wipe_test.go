package library

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	zap "github.com/blevesearch/zapx/v17"

	"catchword/core/adapt"
)

// secret is in the title, the text, the suggestions and the tags of what is removed.
const secret = "xylosecret"

// traces lists the files of a closed library that hold a word. The index keeps
// its words compressed, so each of its files is also read as a dictionary.
func traces(t *testing.T, dir, word string) (files []string) {
	check(t, filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if filepath.Ext(path) == ".zap" {
			content = append(content, segmentWords(t, path)...)
		}
		if bytes.Contains(content, []byte(word)) {
			name, _, _ := strings.Cut(strings.TrimPrefix(path, dir)[1:], string(filepath.Separator))
			files = append(files, strings.TrimRight(name, "0123456789-."))
		}
		return err
	}))
	return slices.Compact(files)
}

func segmentWords(t *testing.T, path string) (words []byte) {
	segment, err := new(zap.ZapPlugin).Open(path)
	check(t, err)
	defer segment.Close()
	for _, field := range segment.Fields() {
		dictionary, err := segment.Dictionary(field)
		check(t, err)
		terms := dictionary.AutomatonIterator(nil, nil, nil)
		for term, err := terms.Next(); term != nil || err != nil; term, err = terms.Next() {
			check(t, err)
			words = append(words, term.Term+"\n"...)
		}
	}
	return words
}

// withSecret makes a closed library in which document 2 has been edited,
// learned from, indexed, backed up and restored.
func withSecret(t *testing.T) string {
	dir := t.TempDir()
	for round := range 3 {
		l := open(t, dir)
		putOne(t, l, item("/no/kept", "Kept\nplain words", "plain"))
		putOne(t, l, item("/no/gone", secret+"\n"+strings.Repeat(secret+" text ", 1+round*3000), secret+" phrase"))
		decide(t, l, 2, Added, secret+" tag")
		_, err := l.PutModel(ModelInfo{}, adapt.Taste{}, []adapt.Memo{{Decisions: adapt.Decisions{Document: 2, Kept: []adapt.Tag{{Phrase: secret}}}}})
		check(t, err)
		putOne(t, l, item("/no/"+ID(round).String(), textOf(ID(round))))
		check(t, errors.Join(l.UpdateIndex(t.Context()), l.Close()))
		if round == 0 {
			_, err := Restore(dir)
			check(t, err)
		}
	}
	if found := traces(t, dir, secret); !slices.Equal(found, []string{backupFolder, contentFile, recordsFile, "replaced", indexFolder}) {
		t.Fatalf("before the removal, it is found only in %q", found)
	}
	return dir
}

// crash leaves a library as a killed process would.
func crash(t *testing.T, l *Library) {
	check(t, errors.Join(l.index.close(), l.content.close(), l.records.close()))
	l.release()
}

func TestARemovedDocumentLeavesNoText(t *testing.T) {
	original := withSecret(t)
	for name, end := range map[string]func(*Library){
		"closed":       func(l *Library) { check(t, l.Close()) },
		"after a look": func(l *Library) { check(t, errors.Join(l.UpdateIndex(t.Context()), l.Close())) },
		"crashed": func(l *Library) {
			crash(t, l)
			draft := filepath.Join(l.dir, draftPrefix+"1")
			check(t, errors.Join(os.Mkdir(draft, 0o700), os.WriteFile(filepath.Join(draft, contentFile), []byte(secret), 0o600)))
			check(t, os.WriteFile(filepath.Join(l.dir, backupFolder, draftPrefix+"2"), []byte(secret), 0o600))
			unfinished, err := os.OpenFile(filepath.Join(l.dir, contentFile), os.O_APPEND|os.O_WRONLY, 0)
			check(t, err)
			_, err = unfinished.WriteString(secret)
			check(t, errors.Join(err, unfinished.Close(), open(t, l.dir).Close()))
		},
		"crashed while wiping": func(l *Library) {
			check(t, errors.Join(l.wipeCopies([]ID{2}), l.content.zeroFreePages()))
			crash(t, l)
			check(t, open(t, l.dir).Close())
		},
		"crashed and restored": func(l *Library) {
			crash(t, l)
			_, err := Restore(l.dir)
			check(t, errors.Join(err, open(t, l.dir).Close()))
		},
		"with a damaged backup": func(l *Library) {
			check(t, errors.Join(os.WriteFile(backups(l.dir)[0], []byte(secret), 0o600), l.Close()))
		},
	} {
		dir := copyOf(t, original)
		l := open(t, dir)
		check(t, l.Remove([]ID{2}))
		end(l)
		if found := traces(t, dir, secret); len(found) > 0 {
			t.Errorf("%s: it is still in %q", name, found)
		}
		if kept := traces(t, dir, "plain"); !slices.Contains(kept, backupFolder) || !slices.Contains(kept, indexFolder) && name != "crashed and restored" {
			t.Errorf("%s: the other documents are only in %q", name, kept)
		}
		l = open(t, dir)
		if found := search(t, l, Query{Text: "plain"}); !slices.Equal(found, []ID{1}) {
			t.Errorf("%s: found %v", name, found)
		}
		check(t, errors.Join(l.Check(), l.Close()))
	}
}

func TestALoneSegmentIsWipedToo(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	putOne(t, l, item("/no/a", "plain"))
	putOne(t, l, item("/no/b", secret))
	check(t, errors.Join(l.UpdateIndex(t.Context()), l.Remove([]ID{2}), l.Close()))
	if found, kept := traces(t, dir, secret), traces(t, dir, "plain"); len(found) > 0 || !slices.Contains(kept, indexFolder) {
		t.Errorf("it is in %q, and the other in %q", found, kept)
	}
}

func TestRestoreKeepsThePolicyAndTheRemovals(t *testing.T) {
	dir := withSecret(t)
	l := open(t, dir)
	source := item("/no/gone", secret+"\n"+strings.Repeat(secret+" text ", 6001)).Source
	check(t, errors.Join(l.Revise(nil, nil, func(p *Policy) { p.Blocked = []string{"study"} }), l.Remove([]ID{2}), l.Close()))
	check(t, os.Remove(filepath.Join(dir, recordsFile)))
	restored, err := Restore(dir)
	check(t, err)
	l = open(t, dir)
	defer l.Close()
	if gone, err := l.Dismissed(source); err != nil || !gone || restored.Documents != 4 || restored.Unreadable != 0 || len(l.Policy().Blocked) != 1 {
		t.Errorf("restored %+v with %+v: %v, %v", restored, l.Policy(), gone, err)
	}
}
