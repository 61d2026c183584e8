package app

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"catchword/core/read"
)

func TestAnAuthorPinsAndSwapsAndNothingIsStored(t *testing.T) {
	o := newOffice(t)
	o.did(o.Block("blocked"))
	written := o.Library.Changed()
	suggest := func(offer string) *Manuscript {
		m, err := o.ReadManuscript(t.Context(), Draft{Text: "Wild bees on roofs\n\nThey thrive. Offer: " + offer})
		check(t, err)
		return m
	}
	m := suggest("wild bee; blocked; pollen; cities; honey; wasps; rain; wind")
	expect := func(want string) {
		t.Helper()
		var got []string
		for _, k := range m.Keywords() {
			got = append(got, map[bool]string{true: "*"}[k.Pinned]+k.Phrase+map[bool]string{true: "(title)"}[k.InTitle])
		}
		if strings.Join(got, ";") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	expect("wild bee(title);pollen;cities;honey;wasps;rain")
	m.Pin("wasps", true)
	m.SetCount(3)
	expect("wild bee(title);pollen;*wasps")
	m.Swap("wild bee")
	m.Swap("cities")
	m.Swap("wasps")
	expect("honey;pollen;*wasps")
	m.Replace("honey", "Roofs")
	expect("*Roofs(title);pollen;*wasps")
	previous := m
	m = suggest("wild bees; cities; nests; pollen")
	m.Inherit(previous)
	expect("*Roofs(title);nests;*wasps")
	m.Add("R&D")
	m.Add("Anemia, Sickle Cell")
	m.SetCount(1)
	if got, want := m.Copy(LaTeX), `\keywords{Roofs, wasps, R\&D, {Anemia, Sickle Cell}}`; got != want || m.Count() != 4 {
		t.Errorf("got %s of %d, want %s", got, m.Count(), want)
	}
	if _, err := o.ReadManuscript(t.Context(), Draft{Path: o.write("empty.txt", " ")}); !errors.Is(err, read.ErrEmpty) {
		t.Errorf("an empty file: %v", err)
	}
	select {
	case <-written:
		t.Error("the library was written")
	default:
	}
}

func TestLaTeXGetsTextAndNoCommands(t *testing.T) {
	got := LaTeX.Join([]string{`\input{x}`, "50% of $5 & #1", "a_b^c~d", "p<0.05", "A--B"})
	want := `\keywords{\textbackslash{}input\{x\}, 50\% of \$5 \& \#1, a\_b\textasciicircum{}c\textasciitilde{}d, p\textless{}0.05, A-{}-{}B}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAListSplitsIntoItsPhrases(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		phrases := rapid.SliceOfN(rapid.StringMatching(`[aé,;"][aé,;" ]{0,5}`), 1, 5).Draw(t, "phrases")
		for format, separator := range map[ListFormat]rune{Semicolons: ';', Commas: ','} {
			reader := csv.NewReader(strings.NewReader(format.Join(phrases)))
			reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = separator, true, true
			if got, err := reader.Read(); err != nil || !slices.Equal(got, phrases) {
				t.Fatalf("%s gives %q, %v", format.Join(phrases), got, err)
			}
		}
	})
}
