package library

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// ID names a document for life. No id is given twice.
type ID uint64

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// ParseID reads what String wrote.
func ParseID(text string) (ID, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	return ID(n), err
}

// Digest is the SHA-256 of a file's bytes or of a record.
type Digest [sha256.Size]byte

// Source says where a document came from.
type Source struct {
	// Path is absolute. For a record it is the path of its corpus.
	Path string `cbor:"1,keyasint"`
	// Record is a record's own identifier, and empty for a file.
	Record string `cbor:"2,keyasint,omitempty"`
	Digest Digest `cbor:"3,keyasint"`
	// Size and Modified (Unix nanoseconds) reveal a changed file without reading it.
	Size     int64 `cbor:"4,keyasint,omitempty"`
	Modified int64 `cbor:"5,keyasint,omitempty"`
}

// Entry is all that the library knows of a document but its text and suggestions.
// The field numbers are the storage format: add new ones, and never reuse one.
type Entry struct {
	ID ID `cbor:"1,keyasint"`
	// Revision is the library's revision when the entry last changed.
	Revision uint64 `cbor:"2,keyasint"`
	Source   Source `cbor:"3,keyasint"`
	// Copies are other paths that held the same bytes.
	Copies []string `cbor:"4,keyasint,omitempty"`
	// Content is the key of the text and suggestions. It is 0 when they were
	// lost to damage; importing the source again brings them back.
	Content uint64 `cbor:"5,keyasint,omitempty"`
	// Added is in Unix seconds.
	Added int64  `cbor:"6,keyasint"`
	Title string `cbor:"7,keyasint,omitempty"`
	Lang  string `cbor:"8,keyasint,omitempty"`
	Style string `cbor:"9,keyasint,omitempty"`
	// Method made the suggestions. Pending, if set, is to replace them.
	Method  string `cbor:"10,keyasint,omitempty"`
	Pending string `cbor:"11,keyasint,omitempty"`
	// Preview is the best few suggestions, so that a list needs no content.
	Preview []string `cbor:"12,keyasint,omitempty"`
	// Warnings say which parts of the file could not be read.
	Warnings []string `cbor:"13,keyasint,omitempty"`
	// Protected files needed a password.
	Protected bool       `cbor:"14,keyasint,omitempty"`
	Missing   bool       `cbor:"15,keyasint,omitempty"`
	Reviewed  bool       `cbor:"16,keyasint,omitempty"`
	Decisions []Decision `cbor:"17,keyasint,omitempty"`
	// Year is when the document was published, or 0.
	Year int `cbor:"18,keyasint,omitempty"`
	// Doubt is how unsure the method is of its best suggestions, from 0 to 1.
	Doubt float32 `cbor:"19,keyasint,omitempty"`
	// Corrections are the user's, and are in force in Title, Lang, Style and
	// Year. While there are any, AsRead keeps what the import found.
	Corrections Facts `cbor:"20,keyasint,omitempty"`
	AsRead      Facts `cbor:"21,keyasint,omitempty"`
	// Order is the first tags, as the user arranged them.
	Order []string `cbor:"22,keyasint,omitempty"`
	// Folders are the names from the imported folder down to the file.
	Folders []string `cbor:"23,keyasint,omitempty"`
	// Given are the folded tags that a rule or a folder's name has given. None
	// is given twice, so one that the user takes off stays off.
	Given []string `cbor:"24,keyasint,omitempty"`
	// Requests counts the calls of Request, and Urgent is for the last.
	Requests uint32 `cbor:"25,keyasint,omitempty"`
	Urgent   bool   `cbor:"26,keyasint,omitempty"`
	// Card is set if the document has a catalogue record.
	Card *Card `cbor:"27,keyasint,omitempty"`
	// DOI is the one that a file prints. It is nil if the file was stored in format 1.
	DOI *string `cbor:"28,keyasint,omitempty"`
	// Reviews are other people's decisions. They count only once they are merged.
	Reviews []Review `cbor:"29,keyasint,omitempty"`
	// Absorbed are the ids that its records had before they were joined to it.
	Absorbed []ID `cbor:"30,keyasint,omitempty"`
}

// Review is what one other person has decided about a document.
type Review struct {
	Reviewer  string     `cbor:"1,keyasint"`
	Decisions []Decision `cbor:"2,keyasint,omitempty"`
}

// The kinds of name that lead to a document.
const (
	byDigest = 'd'
	byPath   = 'p'
	byRecord = 'r'
)

// name is hashed, because a key has a size limit and a record's id has none.
func name(kind byte, value string) []byte {
	sum := sha256.Sum256(append([]byte{kind}, value...))
	return sum[:16:16]
}

func (e *Entry) nameKeys() [][]byte {
	names := [][]byte{name(byRecord, e.Source.Record)}
	if e.Source.Record == "" {
		names = [][]byte{name(byDigest, string(e.Source.Digest[:])), name(byPath, e.Source.Path)}
		for _, path := range e.Copies {
			names = append(names, name(byPath, path))
		}
	}
	if e.Joined() {
		names = append(names, name(byRecord, e.Card.Source.Record))
	}
	for i := range names {
		names[i] = append(names[i], key(e.ID)...)
	}
	return names
}

// named returns the entries that a name leads to, oldest first.
func named(tx *bolt.Tx, prefix []byte) ([]Entry, error) {
	var entries []Entry
	for _, k := range keysWith(tx.Bucket(namesBucket), prefix) {
		e, err := get[Entry](tx.Bucket(entriesBucket), key(idAtEnd(k)))
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func loadEntry(tx *bolt.Tx, id ID) (Entry, error) {
	stored := tx.Bucket(entriesBucket).Get(key(id))
	if stored == nil {
		return Entry{}, fmt.Errorf("%w: %d", ErrNotFound, id)
	}
	return decode[Entry](key(id), stored)
}

// saveEntry stores an entry under a new revision, and gives a new one its id.
func saveEntry(tx *bolt.Tx, e *Entry) error {
	entries := tx.Bucket(entriesBucket)
	entries.FillPercent = appendFill
	old, err := loadEntry(tx, e.ID)
	switch {
	case err == nil:
		err = unlink(tx, &old, e.Content)
	case e.ID == 0:
		var id uint64
		id, err = entries.NextSequence()
		e.ID = ID(id)
	case errors.Is(err, ErrNotFound):
		err = nil
	}
	if err != nil {
		return err
	}
	if e.Revision, err = logChange(tx, key(e.ID)); err != nil {
		return err
	}
	for _, k := range e.nameKeys() {
		err = errors.Join(err, tx.Bucket(namesBucket).Put(k, nil))
	}
	if e.Pending != "" {
		err = errors.Join(err, tx.Bucket(pendingBucket).Put(e.pendingKey(), nil))
	}
	return errors.Join(err, put(entries, key(e.ID), e))
}

// pendingKey sorts urgent documents first.
func (e *Entry) pendingKey() []byte {
	if e.Urgent {
		return append([]byte{0}, key(e.ID)...)
	}
	return append([]byte{1}, key(e.ID)...)
}

// appendFill packs the pages of buckets that mostly grow at their end.
const appendFill = 0.9

// unlink deletes what leads to an entry, and discards its content unless that is kept.
func unlink(tx *bolt.Tx, old *Entry, kept uint64) error {
	err := errors.Join(
		deleteAll(tx.Bucket(namesBucket), old.nameKeys()),
		tx.Bucket(changesBucket).Delete(key(old.Revision)),
		tx.Bucket(pendingBucket).Delete(old.pendingKey()),
	)
	if old.Content != 0 && old.Content != kept {
		err = errors.Join(err, tx.Bucket(discardedBucket).Put(key(old.Content), nil))
	}
	return err
}

func logChange(tx *bolt.Tx, what []byte) (uint64, error) {
	changes := tx.Bucket(changesBucket)
	changes.FillPercent = appendFill
	next, err := changes.NextSequence()
	if err != nil {
		return 0, err
	}
	return next, changes.Put(key(next), what)
}

func logRemoval(tx *bolt.Tx, id ID) error {
	_, err := logChange(tx, append([]byte{removed}, key(id)...))
	return err
}
