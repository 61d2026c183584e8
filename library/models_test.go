package library

import (
	"errors"
	"reflect"
	"testing"

	bolt "go.etcd.io/bbolt"

	"catchword/core/adapt"
)

func storedMemo() adapt.Memo {
	return adapt.Memo{
		Decisions: adapt.Decisions{Document: 1, Lang: "en", Kept: []adapt.Tag{{Phrase: "bees", URI: "urn:bees"}}, Rejected: []adapt.Tag{{Phrase: "hum"}}, Reviewed: true},
		Stems:     []uint32{1, 2}, Counts: []uint8{3, 4}, Seen: []uint32{5}, Vector: adapt.Vector{6, 250},
	}
}

func storedModel(number uint64) (ModelInfo, adapt.Taste) {
	return ModelInfo{number, 1700000003, 1, 20.5, 40.5},
		adapt.Taste{Weights: map[string]float32{"bias": float32(number)}, Labels: map[uint32]adapt.Vector{7: {8}}}
}

// putModel stores a model of document 1, and of a document that is not there.
func putModel(t *testing.T, l *Library, number uint64) {
	t.Helper()
	info, taste := storedModel(number)
	_, err := l.PutModel(info, taste, []adapt.Memo{storedMemo(), {Decisions: adapt.Decisions{Document: 99}}})
	check(t, err)
}

func checkModelInUse(t *testing.T, l *Library, number uint64) {
	t.Helper()
	wantInfo, wantTaste := storedModel(number)
	if infos, err := l.Models(); err != nil || len(infos) == 0 || infos[0] != wantInfo {
		t.Fatalf("the models are %v, %v; want %v first", infos, err, wantInfo)
	}
	check(t, l.content.view(func(tx *bolt.Tx) error {
		taste, memos, err := loadModel(tx, key(number))
		if !reflect.DeepEqual(taste, wantTaste) || !reflect.DeepEqual(memos, []adapt.Memo{storedMemo()}) {
			t.Errorf("model %d is %+v with %+v", number, taste, memos)
		}
		return err
	}))
	if model, err := l.Model(); model == nil || err != nil {
		t.Errorf("model %d does not open: %v", number, err)
	}
}

func TestTheLatestModelsAreKeptWhole(t *testing.T) {
	l := open(t, t.TempDir())
	putOne(t, l, item("/no/bees", "Bees"))
	const trained = keptModels + 2
	for number := range uint64(trained) {
		putModel(t, l, number+1)
	}
	for number := uint64(trained); number > trained-keptModels; number-- {
		checkModelInUse(t, l, number)
		check(t, l.DropModel())
	}
	if model, err := l.Model(); model != nil || err != nil || !errors.Is(l.DropModel(), ErrNoModel) {
		t.Errorf("after the last rollback, got %v and %v", model, err)
	}
	check(t, errors.Join(l.Check(), l.Close()))
}

func TestRestoreKeepsTheModels(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	putOne(t, l, item("/no/bees", "Bees"))
	putModel(t, l, 1)
	check(t, l.Close())
	_, err := Restore(dir)
	check(t, err)
	l = open(t, dir)
	checkModelInUse(t, l, 1)
	putModel(t, l, 2)
	checkModelInUse(t, l, 2)
	check(t, errors.Join(l.Check(), l.Close()))
}
