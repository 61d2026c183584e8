package library

import (
	"errors"
	"reflect"
	"testing"

	"github.com/fxamacker/cbor/v2"
	bolt "go.etcd.io/bbolt"

	"catchword/core/adapt"
	"catchword/core/marc"
	"catchword/core/vocab"
	"catchword/library/catalogue"
)

// addFormat2 sets the fields that format 2 added to an entry and to the policy.
func addFormat2(e *Entry, p *Policy) {
	merged := []Decision{{Phrase: "hives", State: Added, URI: "urn:hives", Time: 1700000004, Merged: true}}
	e.Card = &Card{
		Source: Source{Path: "/no/a.mrc", Record: "m1", Digest: Digest{4}}, ID: "m1", DOI: "10.1/x",
		Paths: []string{"a.pdf"}, From: []string{"/no/a.mrc"}, Apart: true, Brought: merged,
	}
	e.DOI, e.Reviews, e.Absorbed = new("10.1/x"), []Review{{Reviewer: "Ann", Decisions: merged}}, []ID{2}
	p.Control = Control{Vocabulary: "insects", Only: true, Off: true, Excluded: []string{"urn:wasps"}}
}

func releasedRecord() *catalogue.Record {
	return &catalogue.Record{
		ID: "m1", Origin: "XX", Unique: true, Title: "Bees", Abstract: "They hum.", Authors: []string{"A. Keeper"}, Year: 2020, Lang: "en",
		DOI: "10.1/x", URL: "https://example.org/1", Files: []string{"a.pdf"}, Subjects: []catalogue.Subject{{Label: "bees", URI: "urn:bees"}},
		Originals: []catalogue.Original{{
			Format: catalogue.MARC, Text: "@book{m1}", Macros: []string{"@string{a = 1}"}, Cells: []string{"m1"},
			Table: &catalogue.Table{Header: []string{"id"}, Comma: ';', Separators: []string{"|"}}, Elements: []catalogue.Element{{Name: "dc:title", Value: "Bees"}},
			MARC: &marc.Record{Leader: "00000nam a2200000 a 4500", Fields: []marc.Field{
				{Tag: "001", Value: "m1"}, {Tag: "245", Ind1: '1', Ind2: '0', Subfields: []marc.Subfield{{Code: 'a', Value: "Bees"}}},
			}},
		}},
	}
}

func releasedGist() adapt.Gist {
	return adapt.Gist{Whole: adapt.Vector{1, 2}, Parts: []adapt.Part{{Vector: adapt.Vector{3}, Score: 0.5}}}
}

// putFormat2 stores the kinds of data that format 2 added, for document 1.
func putFormat2(t *testing.T, l *Library) {
	record, err := cbor.Marshal(releasedRecord())
	check(t, err)
	built, err := vocab.Build(&vocab.Source{Drafts: []vocab.Draft{
		{URI: "urn:insects", Texts: []vocab.Text{{Value: "insects", Lang: "en"}}},
		{URI: "urn:bees", Broader: []string{"urn:insects"}, Texts: []vocab.Text{
			{Value: "bees", Lang: "en"}, {Value: "Apis", Lang: "en", Role: vocab.Alternative}, {Value: "They hum.", Lang: "en", Role: vocab.ScopeNote},
		}},
	}}, vocab.Options{})
	check(t, err)
	_, err = l.PutVocabulary("insects", built)
	check(t, errors.Join(err, l.records.update(func(tx *bolt.Tx) error { return putRecord(tx, 1, record) }),
		l.NoteExported("marc", []Export{{ID: 1, Fingerprint: 7}}), l.PutMethodModel("kea", []byte("model"), []ID{1}),
		l.PutGists(map[uint64]adapt.Gist{1: releasedGist()})))
}

func checkFormat2(t *testing.T, l *Library) {
	if record, err := l.Record(1); err != nil || !reflect.DeepEqual(record, releasedRecord()) {
		t.Errorf("the record is %+v, %v", record, err)
	}
	if exported, err := l.Exported("marc"); err != nil || exported[1] != 7 {
		t.Errorf("the exports are %v, %v", exported, err)
	}
	if model, err := l.MethodModel("kea"); err != nil || string(model) != "model" {
		t.Errorf("the method's model is %q, %v", model, err)
	}
	if gist, err := l.Gist(1); err != nil || !reflect.DeepEqual(gist, releasedGist()) {
		t.Errorf("the gist is %v, %v", gist, err)
	}
	info, err := l.VocabularyNamed("insects")
	check(t, err)
	v, err := l.Vocabulary(info)
	check(t, err)
	id, found := v.Resolve("apis", "en")
	if c := v.Concept(id, "en"); !found || c.URI != "urn:bees" || c.Label != "bees" || c.ScopeNote != "They hum." || len(c.Broader) != 1 || c.Broader[0].Label != "insects" {
		t.Errorf("the concept is %+v", c)
	}
}
