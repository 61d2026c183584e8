package library

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
	bolt "go.etcd.io/bbolt"

	"catchword/core/read/draft"
	"catchword/library/catalogue"
)

// catalogueBucket is id → catalogue.Record, as CBOR in Zstandard.
var catalogueBucket = declare(bucket{name: "catalogue", file: inRecords, owner: ofDocument, holds: "catalogue records"})

// Card is the little of a catalogue record that its entry holds. It is replaced, never changed.
type Card struct {
	// Source is the record's, if the document is another thing: a file that it was joined to.
	Source Source `cbor:"1,keyasint,omitzero"`
	ID     string `cbor:"2,keyasint,omitempty"`
	DOI    string `cbor:"3,keyasint,omitempty"`
	// Paths are where the record says that its files are.
	Paths []string `cbor:"4,keyasint,omitempty"`
	// From are all the catalogue files that it was imported from.
	From []string `cbor:"5,keyasint,omitempty"`
	// Apart says that the user has kept it from a file, so that it is joined only by hand.
	Apart bool `cbor:"6,keyasint,omitempty"`
	// Brought are the decisions that came to the file with the record.
	Brought []Decision `cbor:"7,keyasint,omitempty"`
	// Adopted says that its subjects were taken as the user's own, who so has the last word on them.
	Adopted bool `cbor:"8,keyasint,omitempty"`
}

// Joined reports whether the document has a record, and a text of its own.
func (e *Entry) Joined() bool { return e.Card != nil && e.Card.Source.Record != "" }

// RecordSource is the source of the document's record, if it has one, or else its own.
func (e *Entry) RecordSource() Source {
	if e.Joined() {
		return e.Card.Source
	}
	return e.Source
}

// Record returns a document's catalogue record, or nil.
func (l *Library) Record(id ID) (record *catalogue.Record, err error) {
	err = l.records.view(func(tx *bolt.Tx) (err error) {
		record, _, err = loadRecord(tx, id)
		return err
	})
	return record, err
}

// HasRecords reports whether any document has a catalogue record.
func (l *Library) HasRecords() (has bool, err error) {
	err = l.records.view(func(tx *bolt.Tx) error {
		first, _ := tx.Bucket(catalogueBucket).Cursor().First()
		has = first != nil
		return nil
	})
	return has, err
}

// A record says most things twice, so it packs well. The options are valid, so there are no errors.
var (
	recordPacker = sync.OnceValue(func() *zstd.Encoder {
		packer, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false))
		return packer
	})
	recordUnpacker = sync.OnceValue(func() *zstd.Decoder {
		unpacker, _ := zstd.NewReader(nil)
		return unpacker
	})
)

// loadRecord also returns the record's CBOR.
func loadRecord(tx *bolt.Tx, id ID) (record *catalogue.Record, encoded []byte, err error) {
	stored := tx.Bucket(catalogueBucket).Get(key(id))
	if stored == nil {
		return nil, nil, nil
	}
	if encoded, err = unseal(key(id), stored); err == nil {
		encoded, err = recordUnpacker().DecodeAll(encoded, nil)
	}
	if err == nil {
		err = decoder().Unmarshal(encoded, &record)
	}
	return record, encoded, err
}

func putRecord(tx *bolt.Tx, id ID, encoded []byte) error {
	records := tx.Bucket(catalogueBucket)
	records.FillPercent = appendFill
	return putBytes(records, key(id), recordPacker().EncodeAll(encoded, nil))
}

// onlyDescribedBy reports whether an item is a record of a document that has its text from elsewhere.
func (e *Entry) onlyDescribedBy(item *Item) bool {
	return item.Source.Record != "" && (e.Source.Record == "" || item.Record != nil && (e.Card == nil || e.Joined()))
}

func putDescription(records, content *bolt.Tx, e *Entry, item *Item) (Stored, error) {
	before := *e
	if item.Record != nil && (e.Card == nil || e.Card.Source != item.Source) {
		card := *cmp.Or(e.Card, &Card{})
		card.Source, e.Card = item.Source, &card
	}
	return e.finishPut(records, content, &before, item, Stored{})
}

// takeRecord brings the entry up to date with its record, which is the item's or
// else the one that it has. It returns the record's CBOR if that is to be stored.
func (e *Entry) takeRecord(records, content *bolt.Tx, before *Entry, item *Item) (changed []byte, err error) {
	reread := e.Content != before.Content
	if item.Record == nil && (e.Card == nil || !reread) {
		return nil, nil
	}
	record, old, err := loadRecord(records, e.ID)
	if err != nil {
		return nil, err
	}
	if item.Record != nil {
		newer := *item.Record
		if record != nil {
			newer.Inherit(record)
		}
		if changed, err = cbor.Marshal(&newer); err != nil {
			return nil, err
		} else if record = &newer; bytes.Equal(changed, old) {
			changed = nil
		}
		e.noteRecord(record, item, changed != nil)
	}
	// A record that was just read as a text of its own shows itself.
	if record != nil && (reread && e.Joined() || !reread && changed != nil) {
		err = e.show(content, record)
	}
	return changed, err
}

func (e *Entry) noteRecord(record *catalogue.Record, item *Item, changed bool) {
	card, from := *cmp.Or(e.Card, &Card{}), item.Source.Path
	if !changed && slices.Contains(card.From, from) && (card.Adopted || !item.Reviewed) {
		return
	}
	card.Adopted = card.Adopted || item.Reviewed
	card.ID, card.DOI, card.Paths = record.ID, record.DOI, nil
	for _, link := range record.Files {
		card.Paths = append(card.Paths, catalogue.Locate(link, from))
	}
	card.From = append(without(card.From, from), from)
	e.Card = &card
}

// show gives the document a record's title and year, and offers its subjects
// beside the author's keywords. With no record, it goes back to the file's own.
func (e *Entry) show(content *bolt.Tx, record *catalogue.Record) error {
	if e.Content == 0 {
		return nil
	}
	text, err := loadText(content, e)
	offers, failure := loadOffers(content, e)
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	facts := e.Uncorrected()
	facts.Title, facts.Year, offers.Printed = text.Title, text.Year, text.Keywords
	if record != nil {
		if !e.Joined() {
			offers.Printed = nil
		}
		facts.Title, facts.Year = cmp.Or(draft.Clean(record.Text().Title), text.Title), cmp.Or(record.Year, text.Year)
		offers.Printed = append(record.Labels(), offers.Printed...)
	}
	e.setFacts(facts, e.Corrections)
	return e.setOffers(content, offers)
}
