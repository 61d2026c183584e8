package library

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// withBuckets declares a bucket of each kind, for one test.
func withBuckets(t *testing.T) {
	before := slices.Clone(declared)
	t.Cleanup(func() { declared = before })
	declare(bucket{name: "t.notes", file: inRecords, owner: ofDocument, holds: "notes"})
	declare(bucket{name: "t.byName", file: inRecords, holds: "names", forget: func(b *bolt.Bucket, id ID) error {
		return b.Delete([]byte("name " + id.String()))
	}})
	declare(bucket{name: "t.vectors", file: inContent, owner: ofContent, derived: true})
	declare(bucket{name: "t.lists", file: inContent, holds: "lists"})
	declare(bucket{name: "t.items", file: inContent, holds: "lists"})
}

// withData makes a closed library of two documents, with a value for each in each bucket.
func withData(t *testing.T) string {
	withBuckets(t)
	l := open(t, t.TempDir())
	for id := ID(1); id <= 2; id++ {
		d, err := l.Get(putOne(t, l, item("/no/"+id.String(), textOf(id))).ID)
		check(t, err)
		check(t, l.updateBoth(func(records, content *bolt.Tx) error {
			set := func(tx *bolt.Tx, name string, k []byte) error {
				return put(tx.Bucket([]byte(name)), k, name+" of "+id.String())
			}
			return errors.Join(set(records, "t.notes", key(id)), set(records, "t.byName", []byte("name "+id.String())),
				set(content, "t.vectors", key(d.Content)), set(content, "t.lists", key(id)), set(content, "t.items", key(id)))
		}))
	}
	check(t, l.Close())
	return l.dir
}

// counts opens a library that must be sound, and counts the values in the test's buckets.
func counts(t *testing.T, dir string) (n []int) {
	l := open(t, dir)
	for _, b := range declared[len(declared)-5:] {
		check(t, l.store(b.file).view(func(tx *bolt.Tx) error { n = append(n, len(keysFrom(b.in(tx), nil))); return nil }))
	}
	check(t, errors.Join(l.Check(), l.Close()))
	return n
}

func corrupt(t *testing.T, path, text string) {
	whole, err := os.ReadFile(path)
	check(t, err)
	if !bytes.Contains(whole, []byte(text)) {
		t.Fatalf("%s is not in %s", text, path)
	}
	check(t, os.WriteFile(path, bytes.ReplaceAll(whole, []byte(text), bytes.ToUpper([]byte(text))), 0o600))
}

func TestDeclaredDataIsCheckedAndRestored(t *testing.T) {
	sound := withData(t)
	for _, c := range []struct {
		file, text string
		counts     []int
		lost       []string
	}{
		{recordsFile, "t.notes of 1", []int{2, 2, 2, 2, 2}, []string{"notes newer than the last backup"}},
		{recordsFile, "t.byName of 1", []int{2, 2, 2, 2, 2}, nil},
		{contentFile, "t.vectors of 1", []int{2, 2, 1, 2, 2}, nil},
		{contentFile, "t.items of 1", []int{2, 2, 2, 0, 0}, []string{"lists"}},
	} {
		dir := copyOf(t, sound)
		corrupt(t, filepath.Join(dir, c.file), c.text)
		l := open(t, dir)
		if err := errors.Join(l.Check(), l.Close()); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: %v", c.text, err)
		}
		restored, err := Restore(dir)
		if got := counts(t, dir); err != nil || !slices.Equal(got, c.counts) || !slices.Equal(restored.Lost, c.lost) {
			t.Errorf("%s: %v are left after %+v, %v", c.text, got, restored, err)
		}
	}
}

func TestDeclaredDataGoesWithItsDocument(t *testing.T) {
	dir := withData(t)
	l := open(t, dir)
	check(t, errors.Join(l.Remove([]ID{2}), l.Close()))
	for _, name := range []string{"t.notes", "t.byName", "t.vectors"} {
		if gone, kept := traces(t, dir, name+" of 2"), traces(t, dir, name+" of 1"); len(gone) > 0 || len(kept) == 0 {
			t.Errorf("%s: the removed one is in %q, and the other in %q", name, gone, kept)
		}
	}
}

func formatOf(t *testing.T, path string, f file) int {
	s, err := openChecked(path, f)
	check(t, err)
	check(t, s.close())
	return s.layout.version
}

func TestMigrationKeepsABackupAndSurvivesAKill(t *testing.T) {
	withBuckets(t)
	first := filepath.Join("testdata", "format1")
	dir := copyOf(t, first)
	check(t, open(t, dir).Close())
	// A kill between the two transactions leaves the records as they were.
	check(t, copyFile(filepath.Join(first, recordsFile), filepath.Join(dir, recordsFile)))
	for range backupsKept + 1 {
		l := open(t, dir)
		decide(t, l, 1, Added, "since")
		check(t, errors.Join(l.Check(), l.Close()))
	}
	kept := findBackups(dir, BeforeUpgrade)
	if len(kept) == 0 || formatOf(t, kept[0].Path, inRecords) != 1 || formatOf(t, filepath.Join(dir, recordsFile), inRecords) != FormatVersion {
		t.Fatalf("kept %v", kept)
	}
	_, err := RestoreFrom(dir, kept[0].Path)
	check(t, err)
	l := open(t, dir)
	defer l.Close()
	if d, err := l.GetWithText(1); err != nil || !reflect.DeepEqual(d.Decisions, released().Decisions) || d.Text.Text != released().Text.Text {
		t.Errorf("going back gave %+v, %v", d, err)
	}
	checkModelInUse(t, l, 1)
}

func TestADamagedLibraryOfFormatOneIsRestoredFromItsBackup(t *testing.T) {
	withBuckets(t)
	dir := copyOf(t, filepath.Join("testdata", "format1"))
	check(t, os.Mkdir(filepath.Join(dir, backupFolder), 0o700))
	check(t, copyFile(filepath.Join(dir, recordsFile), filepath.Join(dir, backupFolder, "records-20260102-030405.000000006.db")))
	corrupt(t, filepath.Join(dir, recordsFile), "urn:bees")
	if _, err := Open(dir); !errors.Is(err, ErrDamaged) {
		t.Fatal(err)
	}
	restored, err := Restore(dir)
	check(t, err)
	l := open(t, dir)
	defer l.Close()
	if d, err := l.Get(1); err != nil || restored.FromBackup != 1 || restored.Lost != nil || !reflect.DeepEqual(d.Decisions, released().Decisions) {
		t.Errorf("restored %+v: %+v, %v", restored, d, err)
	}
}
