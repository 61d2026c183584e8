package packed_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"testing"

	"catchword/core/packed"
)

func TestTableFindsWhatWasPutAndNoMore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{0, 1, 2, 17, 3000} {
		want := make(map[uint64]uint32)
		var entries []packed.Entry
		for range size {
			key, value := random.Uint64(), random.Uint32()
			want[key] = value
			entries = append(entries, packed.Entry{Key: key, Value: binary.LittleEndian.AppendUint32(nil, value)})
		}
		table := packed.OpenTable(string(packed.BuildTable(entries, 4)))
		for key, value := range want {
			if got := table.Get(key); len(got) != 4 || packed.Uint32(got) != value {
				t.Fatalf("size %d: key %x gave %q, want %x", size, key, got, value)
			}
			if got := table.Get(key + 1); got != "" {
				t.Fatalf("size %d: absent key %x gave %q", size, key+1, got)
			}
		}
	}
	if empty := packed.OpenTable(""); empty.Get(7) != "" {
		t.Error("an empty table holds a value")
	}
}

func TestArchiveRoundTripsAndRefusesACutOne(t *testing.T) {
	want := map[string][]byte{"": []byte("nameless"), "empty": nil, "en/tagger": {0, 255, 10}}
	data := string(packed.Pack(want))
	got, err := packed.Unpack(data)
	if err != nil || len(got) != len(want) {
		t.Fatalf("got %q, %v", got, err)
	}
	for name, part := range want {
		if got[name] != string(part) {
			t.Errorf("part %q is %q, want %q", name, got[name], part)
		}
	}
	for size := range len(data) {
		if _, err := packed.Unpack(data[:size]); !errors.Is(err, packed.ErrDamaged) {
			t.Errorf("the first %d bytes gave %v", size, err)
		}
	}
}

func TestLevel(t *testing.T) {
	for amount, want := range map[float32]uint8{0: 0, 1: 8, 2: 12, 3: 16, 1023: 80, 1e9: packed.MaxLevel} {
		if got := packed.Level(amount); got != want {
			t.Errorf("Level(%v) = %d, want %d", amount, got, want)
		}
	}
}
