package library

import (
	"errors"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// ErrNotJoinable means that two documents are not a lone record and a file without one.
var ErrNotJoinable = errors.New("they cannot be linked")

// Pair is a record that is a document of its own, and the file that it describes.
type Pair struct{ Record, File ID }

// Join makes each pair one document, all or none. The file's id and decisions
// stay; the record's other decisions pass to it.
func (l *Library) Join(pairs []Pair) error {
	return l.updateBoth(func(records, content *bolt.Tx) error {
		for _, pair := range pairs {
			if err := join(records, content, pair); err != nil {
				return err
			}
		}
		return nil
	})
}

func join(records, content *bolt.Tx, pair Pair) error {
	lone, err := loadEntry(records, pair.Record)
	file, failure := loadEntry(records, pair.File)
	record, encoded, lost := loadRecord(records, pair.Record)
	switch err := errors.Join(err, failure, lost); {
	case err != nil:
		return err
	case record == nil || lone.Card == nil || lone.Source.Record == "":
		return fmt.Errorf("%w: %d is not a catalogue record without a file", ErrNotJoinable, lone.ID)
	case file.Source.Record != "":
		return fmt.Errorf("%w: %d is not a file", ErrNotJoinable, file.ID)
	case file.Card != nil:
		return fmt.Errorf("%w: %d has the record %s already, so unlink that first", ErrNotJoinable, file.ID, file.Card.Source.Record)
	}
	card := *lone.Card
	card.Source, card.Brought = lone.RecordSource(), nil
	decided := file.Decider(Offers{})
	for _, d := range lone.Decisions {
		if decided.On(d) < 0 {
			card.Brought = append(card.Brought, d)
		}
	}
	file.Decisions = append(file.Decisions, card.Brought...)
	for _, review := range lone.Reviews {
		if !slices.ContainsFunc(file.Reviews, func(r Review) bool { return r.Reviewer == review.Reviewer }) {
			file.Reviews = append(file.Reviews, review)
		}
	}
	if len(file.Order) == 0 {
		file.Order = lone.Order
	}
	file.Card, file.Reviewed, file.Absorbed = &card, file.Reviewed || lone.Reviewed, slices.Concat(file.Absorbed, lone.Absorbed, []ID{lone.ID})
	file.Correct(file.Corrections.Over(Facts{Title: lone.Corrections.Title, Year: lone.Corrections.Year}))
	return errors.Join(
		file.show(content, record), saveEntry(records, &file), putRecord(records, file.ID, encoded),
		deleteEntry(records, &lone), forgetInModels(content, lone.ID), forgetDeclared(content, inContent, lone.ID),
	)
}

// Separate takes a file's record off it, with the decisions that it brought and
// that are unchanged, and stores it as a document. Item has the record as a text.
func (l *Library) Separate(id ID, item Item) (lone ID, err error) {
	err = l.updateBoth(func(records, content *bolt.Tx) error {
		file, err := loadEntry(records, id)
		_, encoded, lost := loadRecord(records, id)
		if err := errors.Join(err, lost); err != nil {
			return err
		} else if !file.Joined() || encoded == nil {
			return fmt.Errorf("document %d is not linked to a record", id)
		}
		card := *file.Card
		e := Entry{Source: card.Source, Added: file.Added, Card: &card, Absorbed: file.Absorbed}
		file.Decisions = slices.DeleteFunc(file.Decisions, func(d Decision) bool {
			brought := slices.Contains(card.Brought, d)
			if brought {
				e.Decisions = append(e.Decisions, d)
			}
			return brought
		})
		e.Reviewed = file.Reviewed && len(e.Decisions) > 0
		file.Card, file.Reviewed = nil, file.Reviewed && (len(file.Decisions) > 0 || len(e.Decisions) == 0)
		card.Source, card.Brought, card.Apart = Source{}, nil, true
		err = errors.Join(
			file.show(content, nil), saveEntry(records, &file), records.Bucket(catalogueBucket).Delete(key(id)),
			e.setContent(content, revision(records)+1, &item), saveEntry(records, &e),
		)
		lone = e.ID
		return errors.Join(err, putRecord(records, e.ID, encoded))
	})
	return lone, err
}
