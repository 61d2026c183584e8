package library

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func search(t *testing.T, l *Library, q Query) []ID {
	t.Helper()
	ids, total, err := l.Search(t.Context(), q)
	check(t, err)
	if total != len(ids) {
		t.Errorf("%+v: %d results of %d", q, len(ids), total)
	}
	return ids
}

func TestSearch(t *testing.T) {
	l := fresh(t)
	for _, it := range []Item{
		item("/no/invoice-7.txt", "Notes\nThe CAFÉ on Hauptstraße has solar panels, and we use C++.", "solar panels", "C++"),
		item("/no/b", "Solar heating\nPădurile și știința. We use C#.", "heating", "C#"),
		item("/no/c", "عنوان\nوَالمكتبة الرقمـية إعارة"),
		item("/no/d", "标题\n机器学习改变医学。"),
	} {
		putOne(t, l, it)
	}
	decide(t, l, 3, Added, "Économie, urbaine")
	decide(t, l, 2, Rejected, "heating")
	for _, c := range []struct {
		q    Query
		want []ID
	}{
		{Query{Text: "cafe"}, []ID{1}},
		{Query{Text: "cafe\u0301 HAUPTSTRASSE"}, []ID{1}},
		{Query{Text: "solar"}, []ID{2, 1}},
		{Query{Text: "solar panel"}, []ID{1}},
		{Query{Text: "padurile ştiinţa"}, []ID{2}},
		{Query{Text: "مكتبة رقمية اعارة"}, []ID{3}},
		{Query{Text: "学习"}, []ID{4}},
		{Query{Text: "学机"}, nil},
		{Query{Text: "c++"}, []ID{1}},
		{Query{Text: "C#"}, []ID{2}},
		{Query{Text: "invoice"}, []ID{1}},
		{Query{Text: "economie"}, []ID{3}},
		{Query{Text: "haupt"}, nil},
		{Query{Text: "haupt", Typing: true}, []ID{1}},
		{Query{Text: `-cafe +"solar" (panels*`}, []ID{1}},
		{Query{Text: "*"}, nil},
		{Query{Text: "words:solar"}, nil},
		{Query{Tags: []string{"economie,  URBAINE"}}, []ID{3}},
		{Query{Tags: []string{"C++"}, Text: "solar"}, []ID{1}},
		{Query{Tags: []string{"solar"}}, nil},
		{Query{Tags: []string{"heating"}}, nil},
	} {
		if got := search(t, l, c.q); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.q, got, c.want)
		}
	}
	putOne(t, l, item("/no/b", "Wind"))
	check(t, l.Remove([]ID{1}))
	if old, changed := search(t, l, Query{Text: "solar"}), search(t, l, Query{Text: "wind"}); old != nil || !slices.Equal(changed, []ID{2}) {
		t.Errorf("after changes: %v and %v", old, changed)
	}
}

func TestTheIndexRebuildsItself(t *testing.T) {
	sound := tagged(t)
	l := open(t, sound)
	check(t, l.UpdateIndex(t.Context()))
	check(t, l.Close())
	if l = open(t, sound); l.openIndex() != nil || l.index.revision == 0 {
		t.Error("a sound index was not reused")
	}
	check(t, l.Close())
	halve := func(data []byte) []byte { return data[:len(data)/2] }
	zero := func(data []byte) []byte { clear(data[len(data)/4 : len(data)/2]); return data }
	for _, pattern := range []string{"index_meta.json", "store/root.bolt", "store/*.zap"} {
		for _, damage := range []func([]byte) []byte{halve, zero, nil} {
			dir := copyOf(t, sound)
			files, err := filepath.Glob(filepath.Join(dir, indexFolder, pattern))
			if err != nil || len(files) == 0 {
				t.Fatalf("no %s: %v", pattern, err)
			}
			data, err := os.ReadFile(files[0])
			check(t, err)
			if check(t, os.Remove(files[0])); damage != nil {
				check(t, os.WriteFile(files[0], damage(data), 0o600))
			}
			l := open(t, dir)
			if got := search(t, l, Query{Text: "words"}); len(got) != damagedDocuments {
				t.Errorf("%s damaged: found %d", pattern, len(got))
			}
			check(t, l.Close())
		}
	}
}

func TestAnIndexThatCannotBeWrittenStopsNeitherSearchNorRemoval(t *testing.T) {
	l := open(t, tagged(t))
	check(t, l.UpdateIndex(t.Context()))
	store := filepath.Join(l.dir, indexFolder, "store")
	if err := os.Rename(store, store+".gone"); err != nil {
		t.Skip("this system moves no folder that has open files:", errors.Join(err, l.Close()))
	}
	check(t, l.Remove([]ID{1}))
	if err := l.wipeIndex([]ID{1}); err != nil || exists(filepath.Dir(store)) {
		t.Errorf("an index that cannot be rewritten must go: %v", err)
	}
	check(t, errors.Join(l.UpdateIndex(t.Context()), os.Rename(store, store+".gone")))
	id := putOne(t, l, item("/no/new", "newcomer")).ID
	if err := l.UpdateIndex(t.Context()); !errors.Is(err, errIndexUnsaved) {
		t.Errorf("updating: %v", err)
	}
	if found := search(t, l, Query{Text: "newcomer"}); !slices.Equal(found, []ID{id}) {
		t.Errorf("found %v", found)
	}
	check(t, l.Close())
}
