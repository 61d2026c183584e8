package library

import (
	"errors"
	"os"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Find returns the entry that a source belongs to, if any, and whether the
// library has exactly that source's content.
func (l *Library) Find(source Source) (e Entry, current bool, err error) {
	err = l.records.view(func(tx *bolt.Tx) (err error) {
		e, current, err = identify(tx, source, "", false)
		return err
	})
	return e, current && e.Source.Digest == source.Digest && e.Content != 0, err
}

// identify finds the document that a source is, or is a later state of.
func identify(tx *bolt.Tx, source Source, title string, unique bool) (Entry, bool, error) {
	if source.Record != "" {
		return identifyRecord(tx, source, title, unique)
	}
	entries, err := named(tx, name(byDigest, string(source.Digest[:])))
	if err == nil && len(entries) == 0 {
		entries, err = named(tx, name(byPath, source.Path))
	}
	if len(entries) == 0 {
		return Entry{}, false, err
	}
	// Of documents that have had one path in turn, take the one that has it now.
	return entries[max(0, slices.IndexFunc(entries, func(e Entry) bool { return !e.Missing }))], true, nil
}

// identifyRecord wants more than an equal identifier, since two corpora may
// both number their records from 1, unless that is of a kind that is unique.
func identifyRecord(tx *bolt.Tx, source Source, title string, unique bool) (Entry, bool, error) {
	entries, err := named(tx, name(byRecord, source.Record))
	for _, same := range []func(Entry) bool{
		func(e Entry) bool {
			return e.Source.Digest == source.Digest || e.RecordSource().Digest == source.Digest
		},
		func(e Entry) bool { return e.Source.Path == source.Path || e.RecordSource().Path == source.Path },
		func(e Entry) bool { return title != "" && e.Uncorrected().Title == title },
		func(Entry) bool { return unique },
	} {
		if i := slices.IndexFunc(entries, same); i >= 0 {
			return entries[i], true, nil
		}
	}
	return Entry{}, false, err
}

// owner finds the document that an item is, or is a later state of.
func (item *Item) owner(records, content *bolt.Tx) (Entry, bool, error) {
	title := ""
	if item.Document != nil {
		title = item.Document.Title
	}
	e, found, err := identify(records, item.Source, title, item.Record != nil && item.Record.Unique)
	if found || err != nil || item.Namesake == 0 || title == "" {
		return e, found, err
	}
	e, err = loadEntry(records, item.Namesake)
	if errors.Is(err, ErrNotFound) || err == nil && exists(e.Source.Path) {
		return Entry{}, false, nil
	} else if err != nil {
		return Entry{}, false, err
	}
	old, err := loadText(content, &e)
	if err != nil || old.Title != title || !shareMostWords(old.Text, item.Document.Text) {
		return Entry{}, false, err
	}
	return e, true, nil
}

// relocate notes a place where the document's present bytes were seen.
func (e *Entry) relocate(source Source) {
	if source.Path == e.Source.Path || source.Record != "" || e.Missing || !exists(e.Source.Path) {
		e.Source, e.Missing = source, false
		e.Copies = without(e.Copies, source.Path)
	} else if !slices.Contains(e.Copies, source.Path) {
		e.Copies = append(slices.Clip(e.Copies), source.Path)
	}
}

// replaceSource follows a file or record whose content changed. An edited copy
// becomes a document of its own, which starts with the same decisions.
func (e *Entry) replaceSource(records *bolt.Tx, item *Item) (detached []string, err error) {
	source := item.Source
	if source.Record == "" && source.Path != e.Source.Path && exists(e.Source.Path) {
		original := *e
		original.Copies = without(e.Copies, source.Path)
		*e = Entry{
			Source: source, Added: item.Added,
			Decisions: e.Decisions, Order: e.Order, Given: e.Given, Corrections: e.Corrections, AsRead: e.AsRead,
		}
		return nil, saveEntry(records, &original)
	}
	detached = without(e.Copies, source.Path)
	e.Source, e.Copies, e.Missing = source, nil, false
	return detached, nil
}

// releasePath takes a path from the other documents that had it, removed ones
// too: their bytes are no longer there.
func releasePath(records *bolt.Tx, source Source, owner ID) error {
	if source.Record != "" {
		return nil
	}
	entries, err := named(records, name(byPath, source.Path))
	err = errors.Join(err, deleteAll(records.Bucket(dismissedBucket), source.dismissalKeys()))
	for _, e := range entries {
		if e.ID == owner || e.Missing {
			continue
		}
		e.Copies = without(e.Copies, source.Path)
		if e.Source.Path == source.Path && !e.MoveToCopy() {
			e.Missing = true
		}
		err = errors.Join(err, saveEntry(records, &e))
	}
	return err
}

// MoveToCopy makes a copy that still exists the document's file, if there is one.
func (e *Entry) MoveToCopy() bool {
	i := slices.IndexFunc(e.Copies, exists)
	if i >= 0 {
		e.Source.Path = e.Copies[i]
		e.Copies = without(e.Copies, e.Source.Path)
	}
	return i >= 0
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func without(paths []string, path string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return p == path })
}
