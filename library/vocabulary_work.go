package library

import (
	"errors"

	bolt "go.etcd.io/bbolt"

	"catchword/core/adapt"
)

var (
	// content key → adapt.Gist
	gistsBucket = declare(bucket{name: "gists", file: inContent, owner: ofContent, holds: "documents' vectors", derived: true})
	// a Chore → the state of the vocabularies for which it was last done
	choresBucket = declare(bucket{name: "chores", file: inContent, holds: "notes on vocabularies", derived: true})
)

// Gist returns what is stored of the encoder's work on a text, which may be nothing.
func (l *Library) Gist(content uint64) (gist adapt.Gist, err error) {
	err = l.content.view(func(tx *bolt.Tx) (err error) {
		if stored := tx.Bucket(gistsBucket).Get(key(content)); stored != nil {
			gist, err = decode[adapt.Gist](key(content), stored)
		}
		return err
	})
	return gist, err
}

// PutGists stores gists by their texts' keys, but for texts that have gone.
func (l *Library) PutGists(gists map[uint64]adapt.Gist) error {
	if len(gists) == 0 {
		return nil
	}
	return l.content.update(func(tx *bolt.Tx) (err error) {
		for content, gist := range gists {
			if has(tx.Bucket(textsBucket), key(content)) {
				err = errors.Join(err, put(tx.Bucket(gistsBucket), key(content), gist))
			}
		}
		return err
	})
}

// Chore is work on all documents that a change of vocabularies calls for. It is
// noted when it is done, so a crash cannot leave it half done for good.
type Chore string

// The chores.
const (
	Linking    Chore = "linking"
	Suggesting Chore = "suggesting"
	// Encoding is done up to a revision of the library, which is its state.
	Encoding Chore = "encoding"
)

// DoneFor returns what was last given to MarkDone for a chore, or "".
func (l *Library) DoneFor(chore Chore) (state string, err error) {
	err = l.content.view(func(tx *bolt.Tx) (err error) {
		if stored := tx.Bucket(choresBucket).Get([]byte(chore)); stored != nil {
			state, err = decode[string]([]byte(chore), stored)
		}
		return err
	})
	return state, err
}

// MarkDone notes the state of the vocabularies for which a chore is done.
func (l *Library) MarkDone(chore Chore, state string) error {
	return l.content.update(func(tx *bolt.Tx) error { return put(tx.Bucket(choresBucket), []byte(chore), state) })
}
