package parse

import (
	"encoding/csv"
	"fmt"
	"html"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"catchword/core/vocab"
)

// Awkward labels come back the same from every format, however the bytes arrive.
func TestRandomLabelsSurviveEveryFormat(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	pieces := strings.Fields(`a é " ' \ ; , . # < > & @en ^^ """ | 学 😀 مكتبة [ ( _: =`)
	for range 60 {
		var triples, turtle, asXML, table strings.Builder
		rows, source := [][]string{{"uri", "label_en"}}, &vocab.Source{}
		for i := range 1 + random.IntN(6) {
			uri, label := fmt.Sprintf("http://x/é%d", i), "w"
			for range random.IntN(8) {
				label += pieces[random.IntN(len(pieces))]
			}
			fmt.Fprintf(&triples, "<%s> <%sprefLabel> %s@en .\n", uri, skos, strconv.QuoteToASCII(label))
			fmt.Fprintf(&turtle, ":é%d a s:Concept;s:prefLabel'''%s'''@en.\n", i, strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(label))
			fmt.Fprintf(&asXML, `<Concept r:about="%s"><prefLabel xml:lang="en">%s</prefLabel></Concept>`, uri, html.EscapeString(label))
			rows, source.Drafts = append(rows, []string{uri, label}), append(source.Drafts, vocab.Draft{URI: uri, Texts: []vocab.Text{{Value: label, Lang: "en"}}})
		}
		writer := csv.NewWriter(&table)
		writer.Comma = rune(",;\t"[random.IntN(3)])
		want, err := vocab.New(source, vocab.Options{})
		if err != nil || writer.WriteAll(rows) != nil {
			t.Fatal(err)
		}
		for _, content := range []string{
			triples.String(), "@prefix s:<" + skos + ">.@prefix :<http://x/>.\n" + turtle.String(), table.String(),
			`<r:RDF xmlns:r="` + rdf + `" xmlns="` + skos + `">` + asXML.String() + "</r:RDF>",
		} {
			source, err := Stream("", iotest.OneByteReader(strings.NewReader(content)))
			if err != nil {
				t.Fatalf("%v in\n%s", err, content)
			}
			if got, err := vocab.New(source, vocab.Options{}); err != nil || outline(got) != outline(want) {
				t.Fatalf("%v, or other concepts than\n%s\nin\n%s", err, outline(want), content)
			}
		}
	}
}

// A token may lie across any edge of the scanner's window.
func TestTurtleInAnyPieces(t *testing.T) {
	source, err := turtle(iotest.OneByteReader(strings.NewReader(insectsTurtle)))
	if err != nil {
		t.Fatal(err)
	}
	if v, err := vocab.New(source, vocab.Options{}); err != nil || outline(v) != insects {
		t.Errorf("got other concepts, or %v", err)
	}
}

// A damaged file gives an error or a vocabulary that can be used, and never a panic or a hang.
func TestRandomDamage(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	const marks = "\"'<>[]()\\;,.#@^\n\t\x00\xff"
	samples := []string{insectsTurtle, insectsXML, "uri,label_en,broader\nurn:1,\"Bees\",urn:2\nurn:2,Insects\n", "\t<urn:1>\tBees\n\t<urn:2>\tWasps\t1\n"}
	for i := range 1200 {
		data := []byte(samples[i%len(samples)])
		for range 1 + random.IntN(3) {
			data[random.IntN(len(data))] = marks[random.IntN(len(marks))]
		}
		if random.IntN(3) == 0 {
			data = data[:random.IntN(len(data))]
		}
		source, err := Stream("", strings.NewReader(string(data)))
		if err != nil {
			continue
		}
		if v, err := vocab.New(source, vocab.Options{}); err == nil && v.Label(0, "en") == "" {
			t.Fatalf("a concept of %q has no label", data)
		}
	}
}
