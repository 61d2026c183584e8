package library

import (
	"errors"
	"testing"

	"catchword/core/read"
)

func TestAMethodsModelGoesWithItsDocuments(t *testing.T) {
	l, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	stored, err := l.Put([]Item{
		{Source: Source{Path: "/a", Digest: Digest{1}}, Document: &read.Document{Text: "bees"}},
		{Source: Source{Path: "/b", Digest: Digest{2}}, Document: &read.Document{Text: "wasps"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	a, b := stored[0].ID, stored[1].ID
	if err := errors.Join(
		l.PutMethodModel("kea", []byte("old"), []ID{a, b}), l.PutMethodModel("kea", []byte("from b"), []ID{b}),
		l.PutMethodModel("keaton", []byte("from both"), []ID{b, a}), l.PutMethodModel("maui", []byte("from a corpus"), nil),
		l.Remove([]ID{a}), l.Check(),
	); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"kea": "from b", "keaton": "", "maui": "from a corpus", "crf": ""} {
		if got, err := l.MethodModel(name); err != nil || string(got) != want {
			t.Errorf("%s has %q, %v; want %q", name, got, err, want)
		}
	}
	if err := l.PutMethodModel("kea", []byte("late"), []ID{a}); !errors.Is(err, ErrNotFound) {
		t.Errorf("a model from a removed document gave %v", err)
	}
}
