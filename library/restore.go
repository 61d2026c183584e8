package library

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"
)

const (
	restoreBatch       = 500
	restoreDraftPrefix = ".restore-"
	setAsidePrefix     = "replaced-"
)

// Restored says what Restore recovered.
type Restored struct {
	Documents int
	// FromBackup of them are as the last backup had them.
	FromBackup int
	// WithoutText of them have their decisions, but must be imported again.
	WithoutText int
	// Unreadable counts ids that could be read neither in the library nor in a
	// backup. Some may be of documents that the user had removed.
	Unreadable int
	// Lost names other data that could not be read, in whole or in part.
	Lost []string
	// SetAside is the folder that holds the replaced files.
	SetAside string
}

// salvage is a records file to read from, however little of it is readable.
type salvage struct {
	*store
	backup           bool
	revision, lastID uint64
	removed          map[ID]bool
}

// Restore rebuilds a closed library from all that can still be read in it and
// in its backups, taking the newest readable state of each document. It deletes
// nothing: the files that it replaces are set aside.
func Restore(dir string) (Restored, error) {
	draft, err := os.MkdirTemp(dir, restoreDraftPrefix+"*")
	if err != nil {
		return Restored{}, err
	}
	defer os.RemoveAll(draft)
	result, err := rebuild(dir, draft)
	if err != nil {
		return Restored{}, err
	}
	result.SetAside = filepath.Join(dir, setAsidePrefix+stamp())
	if err := errors.Join(os.Mkdir(result.SetAside, 0o700), os.RemoveAll(filepath.Join(dir, indexFolder))); err != nil {
		return Restored{}, err
	}
	// Content keeps its keys, so the old records fit the new content if this stops halfway.
	for _, file := range []string{contentFile, recordsFile} {
		err := os.Rename(filepath.Join(dir, file), filepath.Join(result.SetAside, file))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Restored{}, err
		}
		if err := os.Rename(filepath.Join(draft, file), filepath.Join(dir, file)); err != nil {
			return Restored{}, err
		}
	}
	return result, nil
}

func rebuild(dir, draft string) (result Restored, err error) {
	sources, err := openSalvage(dir)
	for _, source := range sources {
		defer source.close()
	}
	if err != nil {
		return result, err
	}
	content, err := openStore(filepath.Join(dir, contentFile), bolt.Options{ReadOnly: true})
	var stores [2][]*store
	for _, source := range sources {
		stores[inRecords] = append(stores[inRecords], source.store)
	}
	if err == nil {
		defer content.close()
		stores[inContent] = []*store{content}
	} else if !errors.Is(err, ErrDamaged) {
		return result, err
	}
	fresh, err := Open(draft)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, fresh.content.close(), fresh.records.close()) }()
	var lastID, newest uint64
	for _, source := range sources {
		lastID, newest = max(lastID, source.lastID), max(newest, source.revision)
	}
	err = fresh.records.update(func(tx *bolt.Tx) error { return carryOver(sources, tx) })
	for first := uint64(1); first <= lastID && err == nil; first += restoreBatch {
		err = fresh.updateBoth(func(toRecords, toContent *bolt.Tx) error {
			err := errors.Join(
				toRecords.Bucket(entriesBucket).SetSequence(lastID),
				toRecords.Bucket(changesBucket).SetSequence(max(newest, revision(toRecords))),
			)
			for id := first; id <= lastID && id < first+restoreBatch && err == nil; id++ {
				if e, ok := result.newest(sources, ID(id)); ok {
					err = errors.Join(result.copyContent(content, toContent, &e), saveEntry(toRecords, &e),
						result.copyOwned(stores[inRecords], toRecords, inRecords.declared(ofDocument), key(e.ID)),
						result.copyOwned(stores[inContent], toContent, inContent.declared(ofDocument), key(e.ID)))
					if err == nil && e.Content != 0 {
						err = result.copyOwned(stores[inContent], toContent, inContent.declared(ofContent), key(e.Content))
					}
				} else {
					err = logRemoval(toRecords, ID(id))
				}
			}
			return err
		})
	}
	for _, f := range []file{inRecords, inContent} {
		if err == nil {
			err = errors.Join(result.copyShared(stores[f], fresh.store(f), f), copySequences(stores[f], fresh.store(f), f))
		}
	}
	if err == nil && content != nil {
		err = fresh.copyModels(content)
	}
	return result, err
}

// carryOver copies the newest readable state of what belongs to no document.
func carryOver(sources []salvage, to *bolt.Tx) error {
	policy := newestPart(sources, loadPolicy)
	err := put(to.Bucket(metaBucket), policyKey, policy)
	for _, bucket := range [][]byte{dismissedBucket, unwipedBucket} {
		for _, k := range newestPart(sources, func(tx *bolt.Tx) ([][]byte, error) { return keysFrom(tx.Bucket(bucket), nil), nil }) {
			err = errors.Join(err, to.Bucket(bucket).Put(k, nil))
		}
	}
	return err
}

func newestPart[T any](sources []salvage, load func(*bolt.Tx) (T, error)) (none T) {
	for _, source := range sources {
		var part T
		if source.view(func(tx *bolt.Tx) (err error) { part, err = load(tx); return err }) == nil {
			return part
		}
	}
	return none
}

// openSalvage opens the records and their backups, newest first.
func openSalvage(dir string) ([]salvage, error) {
	var sources []salvage
	for i, path := range append([]string{filepath.Join(dir, recordsFile)}, backups(dir)...) {
		s, err := openStore(path, bolt.Options{ReadOnly: true})
		if errors.Is(err, ErrDamaged) {
			continue
		} else if err != nil {
			return sources, err
		}
		if err := s.checkFormat(inRecords); errors.Is(err, ErrNewerFormat) {
			return sources, errors.Join(err, s.close())
		}
		source := salvage{store: s, backup: i > 0, removed: map[ID]bool{}}
		// What cannot be read leaves a zero, which sorts the source last.
		_ = s.view(func(tx *bolt.Tx) error {
			source.lastID = tx.Bucket(entriesBucket).Sequence()
			source.revision = revision(tx)
			return tx.Bucket(changesBucket).ForEach(func(_, what []byte) error {
				if what[0] == removed {
					source.removed[idAtEnd(what)] = true
				}
				return nil
			})
		})
		sources = append(sources, source)
	}
	slices.SortStableFunc(sources, func(a, b salvage) int { return cmp.Compare(b.revision, a.revision) })
	return sources, nil
}

// newest returns the newest readable state of a document, unless it was removed.
func (r *Restored) newest(sources []salvage, id ID) (e Entry, ok bool) {
	for _, source := range sources {
		if uint64(id) > source.lastID {
			continue
		}
		if source.removed[id] {
			return e, false
		}
		err := source.view(func(tx *bolt.Tx) (err error) {
			e, err = loadEntry(tx, id)
			return err
		})
		if err == nil {
			r.Documents++
			if source.backup {
				r.FromBackup++
			}
			return e, true
		}
	}
	r.Unreadable++
	return e, false
}

// copyContent carries over a document's text and offers, or marks them as lost.
func (r *Restored) copyContent(from *store, to *bolt.Tx, e *Entry) error {
	var d Document
	err := errLost
	if from != nil && e.Content != 0 {
		err = from.view(func(tx *bolt.Tx) (err error) {
			if d.Offers, err = loadOffers(tx, e); err == nil {
				d.Text, err = loadText(tx, e)
			}
			return err
		})
	}
	if err != nil {
		e.Content, e.Pending, e.Urgent, e.Preview = 0, "", false, nil
		r.WithoutText++
		return nil
	}
	return errors.Join(put(to.Bucket(textsBucket), key(e.Content), d.Text), e.setOffers(to, d.Offers))
}
