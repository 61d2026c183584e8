package library

import (
	"errors"

	bolt "go.etcd.io/bbolt"
)

// Edit is Revise for a change that is always saved.
func (l *Library) Edit(ids []ID, change func(*Document)) error {
	return l.Revise(ids, func(d *Document) bool { change(d); return true }, nil)
}

// Revise changes documents and the policy in one transaction, which is on disk when it
// returns. It passes over documents that are gone, and saves only those for which
// change returns true. Either function may be nil if it has nothing to do.
func (l *Library) Revise(ids []ID, change func(*Document) bool, adjust func(*Policy)) error {
	l.pair.Lock()
	defer l.pair.Unlock()
	policy := l.Policy()
	if adjust != nil {
		policy = policy.Clone()
		adjust(&policy)
	}
	return l.records.update(func(records *bolt.Tx) error {
		for _, id := range ids {
			if err := l.edit(records, id, change); err != nil && !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		if policy.Equal(l.Policy()) {
			return nil
		}
		policy.Version++
		records.OnCommit(func() { l.policy.Store(&policy) })
		return put(records.Bucket(metaBucket), policyKey, policy)
	})
}

func (l *Library) edit(records *bolt.Tx, id ID, change func(*Document) bool) error {
	e, err := loadEntry(records, id)
	if err != nil {
		return err
	}
	d := Document{Entry: e}
	err = l.content.view(func(content *bolt.Tx) (err error) {
		d.Offers, err = loadOffers(content, &e)
		return err
	})
	if err != nil || !change(&d) {
		return err
	}
	return saveEntry(records, &d.Entry)
}

// Changed returns a channel that is closed after the next write to the library.
func (l *Library) Changed() <-chan struct{} { return l.records.changed.next() }
