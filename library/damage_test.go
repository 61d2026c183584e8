package library

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const damagedDocuments = 24

func textOf(id ID) string {
	return fmt.Sprintf("Title %d\n", id) + strings.Repeat("Some words. ", 1+int(id%4*id%3)*400)
}

// tagged makes a closed library in which every document has a decision, and
// the last document was removed.
func tagged(t *testing.T) string {
	dir := t.TempDir()
	l := open(t, dir)
	for id := ID(1); id <= damagedDocuments+1; id++ {
		putOne(t, l, item("/no/"+id.String(), textOf(id)))
		decide(t, l, id, Added, "tag "+id.String())
	}
	check(t, errors.Join(l.Remove([]ID{damagedDocuments + 1}), l.Close()))
	return dir
}

func copyOf(t *testing.T, dir string) string {
	copied := t.TempDir()
	check(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// survey returns nil only if the library gives back all that tagged put in,
// and fails the test if it gives back anything else without an error.
func survey(t *testing.T, dir string) (withoutText int, err error) {
	l, err := Open(dir)
	if err != nil {
		return 0, err
	}
	defer l.Close()
	if err := l.Check(); err != nil {
		_, _ = l.Changes(0, 100) // Using a damaged library may fail, but not panic or hang.
		_, _ = l.Put([]Item{item("/no/1", textOf(1))})
		return 0, err
	}
	if ids, err := l.IDs(); err != nil || len(ids) != damagedDocuments {
		t.Fatalf("%d documents, %v", len(ids), err)
	}
	for id := ID(1); id <= damagedDocuments; id++ {
		d, err := l.GetWithText(id)
		check(t, err)
		if d.Content == 0 {
			withoutText++
			putOne(t, l, item("/no/"+id.String(), textOf(id)))
			d, err = l.GetWithText(id)
			check(t, err)
		}
		if d.Text.Text != textOf(id) || tagsOf(t, l, id) != "tag "+id.String()+":added" {
			t.Fatalf("document %d is wrong: %+v", id, d.Entry)
		}
	}
	return withoutText, nil
}

// damageAndRestore reports whether the damage was noticed. If so, restoring
// must bring back every decision.
func damageAndRestore(t *testing.T, sound, file string, damaged []byte) bool {
	dir := copyOf(t, sound)
	if damaged == nil {
		check(t, os.Remove(filepath.Join(dir, file)))
	} else {
		check(t, os.WriteFile(filepath.Join(dir, file), damaged, 0o600))
	}
	if _, err := survey(t, dir); err == nil {
		return false
	} else if !errors.Is(err, ErrDamaged) {
		t.Fatal(err)
	}
	restored, err := Restore(dir)
	check(t, err)
	withoutText, err := survey(t, dir)
	check(t, err)
	if restored.Documents != damagedDocuments || restored.Unreadable != 0 || restored.WithoutText != withoutText ||
		file == recordsFile && withoutText > 0 {
		t.Fatalf("restored %+v, and %d have no text", restored, withoutText)
	}
	if _, err := os.Stat(filepath.Join(restored.SetAside, file)); err != nil && damaged != nil {
		t.Fatal(err)
	}
	return true
}

func TestDamageIsReportedAndRestored(t *testing.T) {
	sound, page := tagged(t), os.Getpagesize()
	for _, file := range []string{recordsFile, contentFile} {
		whole, err := os.ReadFile(filepath.Join(sound, file))
		check(t, err)
		used := len(bytes.TrimRight(whole, "\x00"))
		t.Run(file+" cut short", func(t *testing.T) {
			for _, damaged := range [][]byte{nil, {}, whole[:100], whole[:page], whole[:3*page], whole[:used/2], bytes.Repeat([]byte("junk"), page)} {
				if !damageAndRestore(t, sound, file, damaged) {
					t.Errorf("a file of %d bytes passed", len(damaged))
				}
			}
		})
		t.Run(file+" with a page zeroed", func(t *testing.T) {
			noticed := 0
			for at := 0; at < used; at += page {
				damaged := bytes.Clone(whole)
				clear(damaged[at : at+page])
				if damageAndRestore(t, sound, file, damaged) {
					noticed++
				}
			}
			if noticed < 5 { // The others were free pages.
				t.Errorf("only %d zeroed pages were noticed", noticed)
			}
		})
	}
}

func TestRestoreKeepsDecisionsNewerThanTheBackup(t *testing.T) {
	dir := tagged(t)
	l := open(t, dir)
	decide(t, l, 1, Added, "late")
	crash(t, l) // No backup is made.
	whole, err := os.ReadFile(filepath.Join(dir, recordsFile))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, recordsFile), bytes.ReplaceAll(whole, []byte("tag 20"), []byte("tog 20")), 0o600))
	restored, err := Restore(dir)
	check(t, err)
	l = open(t, dir)
	defer l.Close()
	if first, other := tagsOf(t, l, 1), tagsOf(t, l, 20); restored.FromBackup != 1 || first != "tag 1:added|late:added" || other != "tag 20:added" {
		t.Errorf("restored %+v: %s and %s", restored, first, other)
	}
	if id := putOne(t, l, item("/no/new", "new")).ID; id != damagedDocuments+2 {
		t.Errorf("the id %d was given twice", id)
	}
}

func TestOnlyAFewBackupsAreKept(t *testing.T) {
	dir := tagged(t)
	for range backupsKept + 1 {
		l := open(t, dir)
		decide(t, l, 1, Added, "again")
		check(t, l.Close())
	}
	if kept := backups(dir); len(kept) != backupsKept {
		t.Errorf("kept %v", kept)
	}
}

func TestAFileEmptiedWhileOpenHangsNoReader(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be cut short")
	}
	l := open(t, t.TempDir())
	id := putOne(t, l, item("/no/a", "one")).ID
	check(t, os.Truncate(filepath.Join(l.dir, recordsFile), 0))
	for range 2 {
		if _, err := l.Entry(id); !errors.Is(err, ErrDamaged) {
			t.Errorf("got %v", err)
		}
	}
	check(t, l.Close())
}
