package library

import (
	"cmp"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"

	"catchword/core/read"
	"catchword/library/catalogue"
)

const previewLength = 5

// Item is a document to store.
type Item struct {
	Source Source
	// Document is nil when Find showed that the library has this content
	// already. Then only the source and the decisions are noted.
	Document        *read.Document
	Suggestions     []Suggestion
	Lang, Style     string
	Method, Pending string
	// Added is when the import began, in Unix seconds.
	Added int64
	// Reviewed marks the document as reviewed, with Subjects as the user's own tags.
	Reviewed bool
	Subjects []Decision
	// Folders are the names from the imported folder down to the file.
	Folders []string
	// Given are tags from rules and folders' names.
	Given []string
	// Unasked items are dropped if they are of a document that the user removed.
	Unasked bool
	// Namesake is a document whose file had this name elsewhere and has gone. If
	// the title and most words agree too, this is that file, moved and edited.
	Namesake ID
	// Record is set for a record of a catalogue.
	Record *catalogue.Record
}

// Outcome says what storing an item did.
type Outcome int

// The outcomes of storing an item.
const (
	Unchanged Outcome = iota
	New
	Updated
)

// Stored is the result of storing an item.
type Stored struct {
	// ID is 0 if the item was dropped.
	ID      ID
	Outcome Outcome
	// Detached are paths that held copies of a file before it changed. They
	// no longer belong to any document.
	Detached []string
}

// Put stores a batch of documents, all or none, and returns a result for each.
func (l *Library) Put(items []Item) ([]Stored, error) {
	results := make([]Stored, len(items))
	err := l.updateBoth(func(records, content *bolt.Tx) (err error) {
		for i := range items {
			if results[i], err = putItem(records, content, &items[i]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

func putItem(records, content *bolt.Tx, item *Item) (Stored, error) {
	e, found, err := item.owner(records, content)
	if err != nil {
		return Stored{}, err
	}
	if !found && item.Unasked && dismissed(records, item.Source) {
		// The dismissal follows a file that is moved or edited.
		keys, bucket := item.Source.dismissalKeys(), records.Bucket(dismissedBucket)
		return Stored{}, errors.Join(bucket.Put(keys[0], nil), bucket.Put(keys[1], nil))
	}
	if found && e.onlyDescribedBy(item) {
		return putDescription(records, content, &e, item)
	}
	if found && item.Record != nil && item.Record.IsBare() && e.Content != 0 && e.Source.Digest != item.Source.Digest { // It leaves the text as it is.
		return e.finishPut(records, content, new(e), item, Stored{})
	}
	return putDocument(records, content, e, found, item)
}

func putDocument(records, content *bolt.Tx, e Entry, found bool, item *Item) (_ Stored, err error) {
	same := found && e.Source.Digest == item.Source.Digest
	if item.Document == nil && !same {
		// The document changed or was removed after Find saw it.
		return Stored{Detached: []string{item.Source.Path}}, nil
	}
	before, result := e, Stored{Outcome: Updated}
	switch {
	case same:
		e.relocate(item.Source)
	case !found:
		e = Entry{Source: item.Source, Added: item.Added}
	default:
		if result.Detached, err = e.replaceSource(records, item); err != nil {
			return Stored{}, err
		}
	}
	if e.ID == 0 {
		result.Outcome = New
	}
	if e.Source.Path == item.Source.Path && (item.Folders != nil || e.Source.Path != before.Source.Path) {
		e.Folders = item.Folders
	}
	if err := releasePath(records, item.Source, e.ID); err != nil {
		return Stored{}, err
	}
	if item.Document != nil && (!same || e.needs(item)) {
		err = e.setContent(content, revision(records)+1, item)
	} else {
		result.Outcome = Unchanged
	}
	if err != nil {
		return Stored{}, err
	}
	return e.finishPut(records, content, &before, item, result)
}

// finishPut takes in an item's record and decisions, and saves the entry if anything has changed.
func (e *Entry) finishPut(records, content *bolt.Tx, before *Entry, item *Item, result Stored) (Stored, error) {
	packed, err := e.takeRecord(records, content, before, item)
	if err == nil {
		err = e.adopt(content, item)
	}
	if result.Outcome == Unchanged && (packed != nil || e.Reviewed != before.Reviewed || !slices.Equal(e.Decisions, before.Decisions)) {
		result.Outcome = Updated
	}
	if err == nil && (e.movedSince(before) || result.Outcome != Unchanged) {
		err = saveEntry(records, e)
	}
	if err == nil && packed != nil {
		err = putRecord(records, e.ID, packed)
	}
	result.ID = e.ID
	return result, err
}

func (e *Entry) movedSince(before *Entry) bool {
	return e.Source != before.Source || e.Missing != before.Missing || e.Card != before.Card ||
		!slices.Equal(e.Copies, before.Copies) || !slices.Equal(e.Folders, before.Folders)
}

// needs reports whether a new reading of the same bytes brings anything new.
func (e *Entry) needs(item *Item) bool {
	return e.Content == 0 || e.Style != item.Style || !slices.Equal(e.Warnings, item.Document.Warnings) ||
		e.FinalMethod() != cmp.Or(item.Pending, item.Method)
}

// FinalMethod is the method whose suggestions the document has or awaits.
func (e *Entry) FinalMethod() string { return cmp.Or(e.Pending, e.Method) }

func (e *Entry) setContent(content *bolt.Tx, contentKey uint64, item *Item) error {
	asRead := Facts{item.Document.Title, item.Lang, item.Style, item.Document.Year}
	// The item was made with the corrections, so it does not say what they replace.
	if e.Corrections.Lang != "" {
		asRead.Lang = e.AsRead.Lang
	}
	if e.Corrections.Style != "" {
		asRead.Style = e.AsRead.Style
	}
	e.setFacts(asRead, e.Corrections)
	e.Content, e.Warnings, e.Protected = contentKey, item.Document.Warnings, item.Document.Locked
	e.Method, e.Pending, e.Urgent = item.Method, item.Pending, false
	if e.Source.Record == "" {
		e.DOI = new(item.Document.DOI)
	}
	if e.Lang != item.Lang || e.Style != item.Style { // It was corrected while it was read.
		e.Request(e.FinalMethod(), true)
	}
	texts := content.Bucket(textsBucket)
	texts.FillPercent = appendFill
	offers := Offers{Printed: item.Document.Keywords, Suggestions: item.Suggestions}
	return errors.Join(put(texts, key(e.Content), item.Document), e.setOffers(content, offers))
}

func (e *Entry) setOffers(content *bolt.Tx, offers Offers) error {
	e.Preview, e.Doubt = nil, doubt(offers.Suggestions)
	for _, s := range offers.Suggestions[:min(len(offers.Suggestions), previewLength)] {
		e.Preview = append(e.Preview, s.Phrase)
	}
	bucket := content.Bucket(offersBucket)
	bucket.FillPercent = appendFill
	return put(bucket, key(e.Content), offers)
}

// adopt takes a record's subjects and the given tags as decisions, but for those
// that the user has decided already.
func (e *Entry) adopt(content *bolt.Tx, item *Item) error {
	if !item.Reviewed && len(item.Given) == 0 {
		return nil
	}
	offers, err := loadOffers(content, e)
	if err != nil {
		return err
	}
	decider := e.Decider(offers)
	for _, subject := range item.Subjects {
		decider.Add(subject)
	}
	for _, phrase := range item.Given {
		if !slices.Contains(e.Given, Fold(phrase)) {
			decider.Give(phrase)
		}
	}
	e.Reviewed = e.Reviewed || item.Reviewed
	return nil
}
