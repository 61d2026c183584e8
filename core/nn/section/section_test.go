package section

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestOnlyAWholeFileOfTheRightKindOpens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sections := rapid.SliceOf(rapid.SliceOf(rapid.Int32())).Draw(t, "sections")
		file := New("kind")
		for _, values := range sections {
			if file = Append(file, values); (len(file)-4*len(values))%line != 0 {
				t.Fatal("a section does not start on a cache line")
			}
		}
		read := func(file []byte, kind string) error {
			r := Open(file, kind)
			for _, want := range sections {
				if got := Exactly[int32](r, len(want)); got != nil && !slices.Equal(got, want) {
					t.Fatalf("read %v, want %v", got, want)
				}
			}
			return r.Close()
		}
		if err := read(file, "kind"); err != nil {
			t.Fatal(err)
		}
		cut := rapid.IntRange(0, len(file)-1).Draw(t, "cut")
		for _, err := range []error{read(file, "other"), read(file[:cut], "kind"), read(append(file, 0), "kind")} {
			if !errors.Is(err, ErrDamaged) {
				t.Fatalf("a damaged file gave %v", err)
			}
		}
	})
}
