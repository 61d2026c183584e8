package library

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// tagsIn opens a library that must be sound, and returns the tags of its first document.
func tagsIn(t *testing.T, dir string) string {
	t.Helper()
	l := open(t, dir)
	tags := tagsOf(t, l, 1)
	check(t, errors.Join(l.Check(), l.Close()))
	return strings.ReplaceAll(tags, ":added", "")
}

func TestGoingBackKeepsWhatItReplaces(t *testing.T) {
	dir := tagged(t)
	l := open(t, dir)
	saved, err := l.BackUp()
	check(t, err)
	decide(t, l, 1, Added, "late")
	putOne(t, l, item("/no/2", "edited since"))
	putOne(t, l, item("/no/new", "new"))
	check(t, l.Close())
	back, err := RestoreFrom(dir, filepath.Base(saved.Path))
	if tags := tagsIn(t, dir); err != nil || tags != "tag 1" || saved.Documents != damagedDocuments ||
		back.Documents != damagedDocuments || back.WithoutText != 1 || back.Unreadable != 0 {
		t.Fatalf("%+v gave %+v with %s: %v", saved, back, tags, err)
	}
	check(t, os.Remove(filepath.Join(dir, recordsFile)))
	if _, err := Restore(dir); err != nil || tagsIn(t, dir) != "tag 1" {
		t.Errorf("mending damage undid the going back: %v", err)
	}
	again, err := RestoreFrom(dir, back.SetAside)
	if tags := tagsIn(t, dir); err != nil || tags != "tag 1|late" || again.Documents != damagedDocuments+1 || again.WithoutText != 0 {
		t.Errorf("undoing it gave %+v with %s: %v", again, tags, err)
	}
}

func TestAWholeBackupMakesTheLibraryAnew(t *testing.T) {
	l, drive, dir := open(t, tagged(t)), t.TempDir(), filepath.Join(t.TempDir(), "new")
	putModel(t, l, 1)
	_, err := l.BackUpTo(drive)
	check(t, errors.Join(err, l.Close()))
	restored, err := RestoreFrom(dir, drive)
	check(t, err)
	if withoutText, err := survey(t, dir); err != nil || withoutText != 0 || restored.SetAside != "" || restored.Lost != nil {
		t.Errorf("restored %+v: %v", restored, err)
	}
	l = open(t, dir)
	defer l.Close()
	checkModelInUse(t, l, 1)
}

func TestAnotherLibrarysRecordsGetNoneOfOurTexts(t *testing.T) {
	dir, other := tagged(t), open(t, t.TempDir())
	putOne(t, other, item("/no/1", "Title 1\nbut another text"))
	saved, err := other.BackUp()
	check(t, errors.Join(err, other.Close()))
	if restored, err := RestoreFrom(dir, saved.Path); err != nil || restored.Documents != 1 || restored.WithoutText != 1 {
		t.Errorf("restored %+v: %v", restored, err)
	}
}

func TestABadBackupChangesNothing(t *testing.T) {
	dir := tagged(t)
	corrupt(t, backups(dir)[0], "tag 20")
	for _, path := range []string{backups(dir)[0], "absent", t.TempDir(), filepath.Join(dir, contentFile), "backup_test.go"} {
		if _, err := RestoreFrom(dir, path); err == nil || errors.Is(err, ErrDamaged) || len(findBackups(dir, BeforeRestore)) > 0 {
			t.Errorf("%s: %v", path, err)
		}
	}
	l := open(t, dir)
	defer l.Close()
	damaged, err := l.CheckBackups()
	check(t, errors.Join(err, l.ReplaceBackups(damaged)))
	if left, err := l.CheckBackups(); err != nil || len(damaged) != 1 || len(left) != 0 || len(backups(dir)) != 1 {
		t.Errorf("%v were damaged, and %v are: %v", damaged, left, err)
	}
}

func TestDamageDisplacesNoBackup(t *testing.T) {
	dir := tagged(t)
	before := backups(dir)
	corrupt(t, filepath.Join(dir, recordsFile), "tag 20")
	for range backupsKept {
		l := open(t, dir)
		decide(t, l, 1, Added, "late")
		if err := l.Close(); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), recordsFile) {
			t.Error(err)
		}
	}
	if after := backups(dir); !slices.Equal(before, after) {
		t.Errorf("%v became %v", before, after)
	}
}

func TestALargeLibraryBacksUpItsLatestChanges(t *testing.T) {
	dir := withData(t)
	for _, phrase := range []string{"one", "two"} {
		l := open(t, dir)
		l.smallRecords = 0
		decide(t, l, 1, Added, phrase)
		check(t, errors.Join(l.Revise(nil, nil, func(p *Policy) { p.Style = phrase }), l.Close()))
	}
	if paths := backups(dir); len(paths) != 2 || filepath.Base(paths[0]) != recentFile {
		t.Fatalf("the backups are %v", paths)
	}
	check(t, os.Truncate(filepath.Join(dir, recordsFile), 100))
	restored, err := Restore(dir)
	check(t, err)
	if tags, n := tagsIn(t, dir), counts(t, dir); tags != "one|two" || restored.Documents != 2 || !slices.Equal(n, []int{2, 2, 2, 2, 2}) {
		t.Errorf("restored %+v with %s and %v", restored, tags, n)
	}
	l := open(t, dir)
	defer l.Close()
	if l.Policy().Style != "two" {
		t.Errorf("the policy is %+v", l.Policy())
	}
}

func TestBackupsOfEarlierDaysStay(t *testing.T) {
	now := time.Date(2030, 6, 20, 12, 0, 0, 0, time.Local)
	var all []Backup
	for _, hours := range []int{-999, 0, 1, 2, 3, 24, 25, 48, 240, 480} {
		all = append(all, Backup{Made: now.Add(-time.Duration(hours) * time.Hour), Documents: hours})
	}
	var gone []int
	for _, b := range outdated(all, now) {
		gone = append(gone, b.Documents)
	}
	if !slices.Equal(gone, []int{3, 25, 480}) {
		t.Errorf("those that go are %v hours old", gone)
	}
}

func TestAKilledRestoreIsFinishedAtTheNextOpening(t *testing.T) {
	sound := tagged(t)
	l := open(t, sound)
	decide(t, l, 1, Added, "late")
	crash(t, l)
	for done := range 5 {
		dir := copyOf(t, sound)
		aside := BeforeRestore.newPath(dir)
		ready := filepath.Join(dir, readyPrefix+filepath.Base(aside))
		check(t, errors.Join(os.Mkdir(ready, 0o700), os.Mkdir(aside, 0o700)))
		_, err := rebuild(dir, "", ready)
		check(t, err)
		for step := range done {
			name, folders := []string{contentFile, recordsFile}[step/2], [][2]string{{dir, aside}, {ready, dir}}[step%2]
			check(t, os.Rename(filepath.Join(folders[0], name), filepath.Join(folders[1], name)))
		}
		if tags := tagsIn(t, dir); tags != "tag 1|late" || exists(ready) || tagsIn(t, aside) != tags {
			t.Errorf("after %d steps: %s", done, tags)
		}
	}
}

func TestALostHeaderPageLosesNoDecision(t *testing.T) {
	sound := tagged(t)
	l := open(t, sound)
	decide(t, l, 1, Added, "late")
	check(t, errors.Join(l.Close(), os.RemoveAll(filepath.Join(sound, backupFolder))))
	for page := range 2 {
		dir := copyOf(t, sound)
		zeroPage(t, filepath.Join(dir, recordsFile), page)
		if _, err := Restore(dir); err != nil || tagsIn(t, dir) != "tag 1|late" {
			t.Errorf("page %d: %v", page, err)
		}
	}
}

func zeroPage(t *testing.T, path string, page int) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, err)
	_, err = file.WriteAt(make([]byte, os.Getpagesize()), int64(page*os.Getpagesize()))
	check(t, errors.Join(err, file.Close()))
}

func TestZerosInALongFreeListAreDamage(t *testing.T) {
	l := open(t, t.TempDir())
	putOne(t, l, item("/no/a", string(bytes.Repeat([]byte("a"), os.Getpagesize()*os.Getpagesize()/7))))
	putOne(t, l, item("/no/a", "short"))
	list := 0
	check(t, errors.Join(l.content.settle(), l.content.view(func(tx *bolt.Tx) error {
		for page := 0; ; page++ {
			if info, err := tx.Page(page); info == nil || err != nil {
				return err
			} else if info.Type == "freelist" && info.OverflowCount > 0 {
				list = page
			}
		}
	})))
	crash(t, l)
	zeroPage(t, filepath.Join(l.dir, contentFile), list+1)
	if _, err := Open(l.dir); list == 0 || !errors.Is(err, ErrDamaged) {
		t.Errorf("the list at page %d: %v", list, err)
	}
}

func TestCheckingAndBackingUpBesideAWriterFindNoDamage(t *testing.T) {
	l, drive := fresh(t), t.TempDir()
	var writer sync.WaitGroup
	done := make(chan struct{})
	writer.Go(func() {
		defer close(done)
		for id := ID(1); id <= 60; id++ {
			if _, err := l.Put([]Item{item("/no/"+(id%7).String(), textOf(id))}); err != nil {
				t.Error(err)
			}
		}
	})
	defer writer.Wait()
	for writing := true; writing; {
		_, err := l.BackUpTo(drive)
		check(t, errors.Join(err, l.Check(), l.BackUpChanges()))
		select {
		case <-done:
			writing = false
		default:
		}
	}
}

func TestLostRecordsAreNotTakenForANewLibrary(t *testing.T) {
	dir := tagged(t)
	check(t, errors.Join(os.Remove(filepath.Join(dir, recordsFile)), os.RemoveAll(filepath.Join(dir, backupFolder))))
	if _, err := Open(dir); !errors.Is(err, ErrDamaged) {
		t.Error(err)
	}
}
