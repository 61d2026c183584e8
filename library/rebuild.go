package library

import (
	"errors"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

const rebuildBatch = 2000

// rebuilder fills a new library from sources.
type rebuilder struct {
	sources
	Restored
	fresh *Library
	// gone are documents that the data of an older backup may still mention.
	gone []ID
}

func rebuild(dir, backup, draft string) (_ Restored, err error) {
	var r rebuilder
	defer r.close()
	if err := r.gather(dir, backup); err != nil {
		return Restored{}, err
	}
	if err = createStores(draft); err == nil {
		r.fresh, err = openPair(draft)
	}
	if err == nil {
		err = errors.Join(r.fill(), r.fresh.closeStores())
	}
	if err == nil {
		err = r.restoreVocabularies(dir, backup, draft)
	}
	if err != nil {
		return Restored{}, fmt.Errorf("the restore failed, and has changed nothing: %w", err)
	}
	return r.Restored, nil
}

func (r *rebuilder) fill() error {
	// No id or revision is given twice, not even after going back.
	var lastID, newest uint64
	for _, source := range slices.Concat(r.own, r.records) {
		lastID, newest = max(lastID, source.lastID), max(newest, source.revision)
	}
	err := r.fresh.records.update(func(tx *bolt.Tx) error {
		return errors.Join(tx.Bucket(entriesBucket).SetSequence(lastID), tx.Bucket(changesBucket).SetSequence(newest), r.copySettings(tx))
	})
	for first := uint64(1); first <= lastID && err == nil; first += rebuildBatch {
		err = r.fresh.updateBoth(func(records, content *bolt.Tx) (err error) {
			for id := first; id <= lastID && id < first+rebuildBatch && err == nil; id++ {
				err = r.copyDocument(records, content, ID(id))
			}
			return err
		})
	}
	if err != nil {
		return err
	}
	if err := errors.Join(r.copyShared(stores(r.records), inRecords), r.copyShared(r.contents(), inContent)); err != nil {
		return err
	}
	return r.copyModels()
}

// contents has the content file, unless it is lost.
func (r *rebuilder) contents() []*store {
	if r.content == nil {
		return nil
	}
	return []*store{r.content}
}

func (r *rebuilder) lose(what string) {
	if !slices.Contains(r.Lost, what) {
		r.Lost = append(r.Lost, what)
	}
}

// copySettings copies the newest readable state of what belongs to no document.
func (r *rebuilder) copySettings(to *bolt.Tx) error {
	policy, ok := newestPart(r.records, loadPolicy)
	if !ok {
		r.lose("settings")
	}
	err := put(to.Bucket(metaBucket), policyKey, policy)
	copyKeys := func(from []salvage, bucket []byte) [][]byte {
		keys, _ := newestPart(from, func(tx *bolt.Tx) ([][]byte, error) { return keysFrom(tx.Bucket(bucket), nil), nil })
		keys = slices.DeleteFunc(keys, func(k []byte) bool { return len(k) < len(key(ID(0))) })
		for _, k := range keys {
			err = errors.Join(err, to.Bucket(bucket).Put(k, nil))
		}
		return keys
	}
	copyKeys(r.records, dismissedBucket)
	for _, k := range copyKeys(r.own, unwipedBucket) {
		r.gone = append(r.gone, idAtEnd(k))
	}
	return err
}

// copyDocument carries over the newest readable state of a document, unless it was removed.
func (r *rebuilder) copyDocument(records, content *bolt.Tx, id ID) error {
	known := false
	// A file with only the latest changes speaks of no document that it lacks.
	var holders []*store
	var e Entry
	for _, source := range r.records {
		if uint64(id) > source.lastID {
			continue
		} else if source.removed[id] && e.ID == 0 {
			return logRemoval(records, id)
		}
		known = true
		if e.ID != 0 && !source.layout.partial {
			holders = append(holders, source.store)
		} else if found, err := source.entry(id); err == nil {
			if holders = append(holders, source.store); e.ID == 0 {
				e, r.Documents = found, r.Documents+1
				if source.backup {
					r.FromBackup++
				}
			}
		}
	}
	if e.ID == 0 {
		if known {
			r.Unreadable, r.gone = r.Unreadable+1, append(r.gone, id)
		}
		return logRemoval(records, id)
	}
	return errors.Join(r.copyContent(content, &e), saveEntry(records, &e), r.copyOwned(holders, records, inRecords.declared(ofDocument), key(id)))
}

// copyContent carries over a document's text and offers, or marks them as lost.
func (r *rebuilder) copyContent(to *bolt.Tx, e *Entry) error {
	d, ok := r.findContent(e)
	if !ok {
		e.Content, e.Pending, e.Urgent, e.Preview = 0, "", false, nil
		r.WithoutText++
		return nil
	}
	texts := to.Bucket(textsBucket)
	texts.FillPercent = appendFill
	return errors.Join(put(texts, key(e.Content), d.Text), e.setOffers(to, d.Offers),
		r.copyOwned(r.contents(), to, inContent.declared(ofContent), key(e.Content)),
		r.copyOwned(r.contents(), to, inContent.declared(ofDocument), key(e.ID)))
}

func (r *rebuilder) findContent(e *Entry) (d Document, ok bool) {
	// A backup's keys may be outdated, or another library's. The present entry tells, and failing that the title.
	vouched := !r.apart
	if r.apart && len(r.own) > 0 {
		now, err := r.own[0].entry(e.ID)
		if vouched = err == nil; vouched && now.Source.Digest != e.Source.Digest {
			return d, false
		} else if vouched {
			e.Content, e.Method, e.Pending = now.Content, now.Method, now.Pending
		}
	}
	if r.content == nil || e.Content == 0 {
		return d, false
	}
	err := r.content.view(func(tx *bolt.Tx) (err error) {
		if d.Offers, err = loadOffers(tx, e); err == nil {
			d.Text, err = loadText(tx, e)
		}
		return err
	})
	return d, err == nil && (vouched || d.Text.Title == e.Uncorrected().Title)
}

func (r *rebuilder) copyModels() error {
	if r.content == nil {
		r.lose("any retrained models")
		return nil
	}
	if err := r.fresh.copyModels(r.content); err != nil {
		return err
	}
	var had int
	unreadable := r.content.view(func(tx *bolt.Tx) error { had = len(keysFrom(tx.Bucket(modelsBucket), nil)); return nil })
	kept, err := r.fresh.Models()
	if unreadable != nil || len(kept) < had {
		r.lose("retrained models")
	}
	return err
}
