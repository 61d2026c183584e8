package marc

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func titled(title string) *Record {
	return &Record{Fields: []Field{{Tag: "001", Value: "x"}, {Tag: "245", Ind1: '0', Ind2: '0', Subfields: []Subfield{{Code: 'a', Value: title}}}}}
}

func iso(t *testing.T, title string, coding byte) string {
	t.Helper()
	data, err := titled(title).AppendISO(nil)
	if err != nil {
		t.Fatal(err)
	}
	data[codingAt] = coding
	return string(data)
}

// titles has "!" for a bad record, and "!!" for an error that ends the file.
func titles(data string) (found []string) {
	for record, err := range Read(strings.NewReader(data)) {
		switch _, ofRecord := errors.AsType[*RecordError](err); {
		case ofRecord:
			found = append(found, "!")
		case err != nil:
			found = append(found, "!!")
		default:
			found = append(found, norm.NFC.String(record.First("245").Get('a')))
		}
	}
	return found
}

var records = rapid.Custom(func(t *rapid.T) *Record {
	text := rapid.StringOf(rapid.RuneFrom([]rune("ab <>&\"'\n\r\tمé机😀$")))
	r := &Record{Fields: []Field{{Tag: "001", Value: text.Draw(t, "id")}}}
	for range rapid.IntRange(0, 5).Draw(t, "fields") {
		f := Field{Tag: rapid.StringMatching(`[1-9][0-9]{2}`).Draw(t, "tag"), Ind1: ' ', Ind2: rapid.ByteRange('0', '9').Draw(t, "indicator")}
		for range rapid.IntRange(1, 3).Draw(t, "subfields") {
			f.Subfields = append(f.Subfields, Subfield{Code: rapid.ByteRange('a', 'z').Draw(t, "code"), Value: text.Draw(t, "value")})
		}
		r.Insert(f)
	}
	return r
})

func encode(t *rapid.T, all []*Record) [2][]byte {
	binary, text := []byte(nil), []byte(XMLHeader)
	for _, r := range all {
		var err error
		if binary, err = r.AppendISO(binary); err != nil {
			t.Fatal(err)
		}
		text = r.AppendXML(text)
	}
	return [2][]byte{binary, append(text, XMLFooter...)}
}

func TestRecordsComeBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(records, 1, 3).Draw(t, "records")
		for _, data := range encode(t, want) {
			i := 0
			for got, err := range Read(bytes.NewReader(data)) {
				if err != nil || !reflect.DeepEqual(got.Fields, want[i].Fields) {
					t.Fatalf("got %v, %v from %q", got, err, data)
				}
				i++
			}
			if i != len(want) {
				t.Fatalf("%d records of %d", i, len(want))
			}
		}
	})
}

func TestDamageSparesTheLastRecord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := []*Record{titled("first"), records.Draw(t, "record"), titled("last")}
		for i, data := range encode(t, all) {
			from := len(encode(t, all[:1])[i])
			at := rapid.IntRange(from, max(from, len(encode(t, all[:2])[i])-2*len(XMLFooter))).Draw(t, "place")
			data[at] = rapid.SampledFrom([]byte("\x00\x1d\x1e\x1f<>&9\xff")).Draw(t, "byte")
			if got := titles(string(data)); got[0] != "first" || got[len(got)-1] != "last" {
				t.Fatalf("got %q from %q", got, data)
			}
		}
	})
}

func TestFilesAsSystemsWriteThem(t *testing.T) {
	a, b := iso(t, "A", 'a'), iso(t, "B", 'a')
	element := func(title string) string { return strings.Replace(string(titled("?").AppendXML(nil)), "?", title, 1) }
	for name, c := range map[string]struct {
		data string
		want []string
	}{
		"line ends between records":  {"\ufeff" + a + "\r\n" + b + "\n\x1a", []string{"A", "B"}},
		"a record cut short":         {a + a[:53] + b + b[:53], []string{"A", "!", "B", "!"}},
		"lengths in characters":      {strings.Replace(iso(t, "Cafe", 'a'), "Cafe", "Café", 1), []string{"Café"}},
		"UTF-8 under a blank leader": {iso(t, "Café", ' '), []string{"Café"}},
		"Latin-1 called UTF-8":       {iso(t, "Caf\xe9", 'a') + b, []string{"!", "B"}},
		"no MARC":                    {"Some notes.", []string{"!!"}},
		"other XML":                  {"<html><p>Hello</p></html>", []string{"!!"}},
		"an envelope":                {"<OAI-PMH><record><header/><metadata>" + element("A") + "</metadata></record></OAI-PMH>", []string{"A"}},
		"a bare ampersand":           {element("A & B"), []string{"A & B"}},
		"a control character":        {element("A\x1b") + element("B"), []string{"!", "B"}},
		"XML in Latin-1":             {`<?xml version="1.0" encoding="ISO-8859-1"?>` + element("Caf\xe9"), []string{"Café"}},
		"XML cut short":              {XMLHeader + element("A"), []string{"A", "!"}},
	} {
		if got := titles(c.data); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMARC8(t *testing.T) {
	data := iso(t, "Plain", ' ') + iso(t, "Caf\xe2e", ' ') + iso(t, "Tea", 'a') + iso(t, "\xff\xfc", ' ')
	if _, err := exec.LookPath("yaz-marcdump"); err == nil {
		if got, want := titles(data), []string{"Plain", "Café", "Tea", "!"}; !slices.Equal(got, want) {
			t.Errorf("with YAZ: got %q, want %q", got, want)
		}
	}
	t.Setenv("PATH", "")
	if got, want := titles(data), []string{"Plain", "!", "Tea", "!"}; !slices.Equal(got, want) {
		t.Errorf("without YAZ: got %q, want %q", got, want)
	}
}

func TestLimitsOfISO(t *testing.T) {
	if _, err := titled(strings.Repeat("x", maxField-5)).AppendISO(nil); err != nil {
		t.Errorf("the longest field: %v", err)
	}
	long := titled(strings.Repeat("x", 9000))
	long.Fields = slices.Repeat(long.Fields, 12)
	for _, r := range []*Record{titled(strings.Repeat("é", maxField/2)), long} {
		if out, err := r.AppendISO([]byte("kept")); !errors.Is(err, ErrTooLong) || string(out) != "kept" {
			t.Errorf("got %d bytes and %v", len(out), err)
		}
	}
}
