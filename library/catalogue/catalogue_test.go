package catalogue

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line, which is parsed later, can ask for another.
	m.Run()
}

var bothWays = []Format{MARC, MARCXML, DublinCore, CSV, DSpace, BibTeX, RIS}

type tester interface {
	Helper()
	Fatalf(string, ...any)
}

func encode(t tester, format Format, items ...*Item) string {
	t.Helper()
	encoder := NewEncoder(format, Options{Single: len(items) == 1})
	if surveyor, ok := encoder.(Surveyor); ok {
		for _, item := range items {
			surveyor.Survey(new(*item))
		}
	}
	out := encoder.Head()
	for _, item := range items {
		var err error
		if out, err = encoder.Append(out, item); err != nil {
			t.Fatalf("%s: %v", format, err)
		}
	}
	return string(append(out, encoder.Foot()...))
}

func parse(t tester, format Format, text string) (records []*Record) {
	t.Helper()
	for record, err := range Read(strings.NewReader(text), format) {
		if err != nil {
			t.Fatalf("%s: %v in\n%s", format, err, text)
		}
		records = append(records, record)
	}
	return records
}

func itemOf(record *Record, labels ...string) *Item {
	item := &Item{Record: *record}
	for _, label := range labels {
		item.Terms = append(item.Terms, Term{Label: label, Maker: Typed})
	}
	return item
}

func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, negated := strings.CutPrefix(part, "NOT "); negated && strings.Contains(text, absent) {
			t.Errorf("%q is in:\n%s", absent, text)
		} else if !negated && !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

var awkwardText = rapid.Custom(func(t *rapid.T) string {
	pieces := strings.Split(`a|b c|, |;|"|'|=|+|-|--| -- |@|{|}|\|%|$|&|#|_|^|~|<|>|.|:|`+"`"+`|مكتبة|é|机|KW  - | and |ER  -|(|)`, "|")
	return oneLine(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5).Draw(t, "pieces"), ""))
})

var awkwardTerms = rapid.SliceOfNDistinct(awkwardText.Filter(func(term string) bool { return headingKey(term) != "" }), 0, 4, headingKey)

func TestTermsComeBackTheSame(t *testing.T) {
	for _, format := range bothWays {
		t.Run(string(format), rapid.MakeCheck(func(t *rapid.T) {
			var items []*Item
			var later [][]string
			for _, id := range []string{"a1", "b2"}[:rapid.IntRange(1, 2).Draw(t, "records")] {
				terms := awkwardTerms.Draw(t, "terms")
				first := rapid.IntRange(0, len(terms)).Draw(t, "first")
				record := &Record{ID: id, Title: "T" + awkwardText.Draw(t, "title"), Abstract: awkwardText.Draw(t, "abstract"), Year: 2001, Lang: "de"}
				items, later = append(items, itemOf(record, terms[:first]...)), append(later, terms)
			}
			// The first round writes new records, and the second adds to those as imported ones.
			for range 2 {
				text := encode(t, format, items...)
				records := parse(t, format, text)
				if len(records) != len(items) {
					t.Fatalf("%d records in\n%s", len(records), text)
				}
				for i, got := range records {
					want := items[i]
					if !slices.Equal(got.Labels(), names(want.Terms)) || got.ID != want.ID || got.Title != want.Title ||
						got.Abstract != want.Abstract || got.Year != 2001 || got.Lang != "de" {
						t.Fatalf("got %+v, want %+v in\n%s", got, want, text)
					}
					items[i] = itemOf(got, later[i]...)
				}
			}
		}))
	}
}

func TestDamageNeverPanicsAndWhatIsReadCanBeWritten(t *testing.T) {
	for _, format := range bothWays {
		sound := encode(t, format, itemOf(&Record{ID: "1", Title: "One"}, "a, b", "c"), itemOf(&Record{Title: "Two", Authors: []string{"X"}}, "d"))
		t.Run(string(format), rapid.MakeCheck(func(t *rapid.T) {
			text := sound
			for range rapid.IntRange(1, 3).Draw(t, "changes") {
				from := rapid.IntRange(0, len(text)).Draw(t, "from")
				to := rapid.IntRange(from, min(from+30, len(text))).Draw(t, "to")
				text = text[:from] + rapid.SampledFrom([]string{"", `"`, "{", "}", "<", "\n", ",", `\`, "@", "\t", "@string{}", "%"}).Draw(t, "text") + text[to:]
			}
			for record, err := range Read(strings.NewReader(text), format) {
				if err == nil {
					if got := parse(t, format, encode(t, format, itemOf(record, "new term"))); !slices.Contains(got[0].Labels(), "new term") {
						t.Fatalf("%q from %q", got[0].Labels(), text)
					}
				}
			}
		}))
	}
}

func TestRejectedSubjectsStayOnlyInTheirOwnRecord(t *testing.T) {
	for _, format := range bothWays {
		record := parse(t, format, encode(t, format, itemOf(&Record{Title: "T"}, "wasps", "bees")))[0]
		write := func(to Format, drop bool) ([]string, int) {
			item := itemOf(record, "Bees.", "honey")
			item.Rejects, item.DropRejected = func(s Subject) bool { return s.Label == "wasps" }, drop
			return parse(t, to, encode(t, to, item))[0].Labels(), len(item.Warnings)
		}
		if got, warnings := write(format, false); !slices.Equal(got, []string{"wasps", "bees", "honey"}) || warnings != 1 {
			t.Errorf("%s: %q with %d warnings", format, got, warnings)
		}
		if got, _ := write(format, true); !slices.Equal(got, []string{"bees", "honey"}) {
			t.Errorf("%s, dropping: %q", format, got)
		}
		other := RIS
		if format == RIS {
			other = MARC
		}
		if got, _ := write(other, false); !slices.Equal(got, []string{"Bees.", "honey"}) {
			t.Errorf("%s as %s: %q", format, other, got)
		}
	}
}
