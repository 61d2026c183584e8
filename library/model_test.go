package library

import (
	"cmp"
	"flag"
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The command line, which is parsed later, can still ask for more.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "20")
	m.Run()
}

// TestLibraryFollowsAModel moves, edits, tags and removes files at random. No
// path exists on disk, so a document is always at the last place it was seen.
func TestLibraryFollowsAModel(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		check(t, err)
		l, model, lastID := open(t, dir), map[ID]*modelled{}, ID(0)
		defer func() { check(t, l.Close()) }()
		ids := func() []ID { return slices.Sorted(maps.Keys(model)) }
		find := func(is func(*modelled) bool) ID {
			if i := slices.IndexFunc(ids(), func(id ID) bool { return is(model[id]) }); i >= 0 {
				return ids()[i]
			}
			return 0
		}
		pick := func(t *rapid.T) ID {
			if len(model) == 0 {
				t.Skip()
			}
			return rapid.SampledFrom(ids()).Draw(t, "id")
		}
		t.Repeat(map[string]func(*rapid.T){
			"put": func(t *rapid.T) {
				path := rapid.SampledFrom([]string{"/no/a", "/no/b", "/no/caf\xe9", "/no/d"}).Draw(t, "path")
				text := rapid.SampledFrom([]string{"one", "two", "three", "أربعة", "five"}).Draw(t, "text")
				want := cmp.Or(
					find(func(m *modelled) bool { return m.text == text }),
					find(func(m *modelled) bool { return m.path == path && !m.missing }),
					find(func(m *modelled) bool { return m.path == path }),
					lastID+1)
				if model[want] == nil {
					lastID, model[want] = want, &modelled{}
				}
				for _, m := range model {
					m.missing = m.missing || m.path == path
				}
				*model[want] = modelled{path, text, false, model[want].tags}
				if got := putOne(t, l, item(path, text)).ID; got != want {
					t.Fatalf("stored as %d, want %d", got, want)
				}
			},
			"tag": func(t *rapid.T) {
				id, tag := pick(t), rapid.SampledFrom([]string{"red", "green", "=blue"}).Draw(t, "tag")
				if decide(t, l, id, Added, tag); !slices.Contains(model[id].tags, tag) {
					model[id].tags = append(model[id].tags, tag)
				}
			},
			"remove": func(t *rapid.T) {
				id := pick(t)
				check(t, l.Remove([]ID{id}))
				delete(model, id)
			},
			"reopen": func(t *rapid.T) {
				check(t, l.Close())
				l = open(t, dir)
			},
			"": func(t *rapid.T) { compare(t, l, model) },
		})
	})
}

type modelled struct {
	path, text string
	missing    bool
	tags       []string
}

func compare(t *rapid.T, l *Library, model map[ID]*modelled) {
	ids := slices.Sorted(maps.Keys(model))
	check(t, l.Check())
	if got, err := l.IDs(); err != nil || !slices.Equal(got, ids) || storedTexts(t, l) != len(model) {
		t.Fatalf("ids %v (%v) and %d texts, want %v", got, err, storedTexts(t, l), ids)
	}
	for id, want := range model {
		d, err := l.GetWithText(id)
		check(t, err)
		got := modelled{d.Source.Path, d.Text.Text, d.Missing, nil}
		for _, decision := range d.Decisions {
			got.tags = append(got.tags, decision.Phrase)
		}
		if !reflect.DeepEqual(got, *want) {
			t.Fatalf("document %d is %+v, want %+v", id, got, *want)
		}
	}
}
