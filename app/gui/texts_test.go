//go:build !headless

package gui

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	solar = "Solar panels on farms\n\nSolar panels shade crops. Farmers sell power from solar panels.\n\nKeywords: agrivoltaics\n"
	bread = "Sourdough bread\n\nSourdough bread needs wild yeast. Bakers feed the wild yeast with rye flour.\n"
)

// field is a subject that tests write reports on.
type field struct {
	name  string
	terms []string
}

var fields = []field{
	{"Bees", []string{"wild bees", "green roofs", "native plants", "nesting sites", "urban meadows", "floral resources"}},
	{"Rivers", []string{"river floods", "sediment transport", "wetland restoration", "water quality", "fish migration", "gravel banks"}},
	{"Archives", []string{"parish registers", "digital preservation", "handwriting recognition", "finding aids", "paper conservation", "oral history"}},
}

var places = []string{"Udine", "Porto", "Cluj", "Tunis", "Leeds", "Ghent", "Turku", "Graz"}

// paragraph makes sentences about some of the field's terms.
func (f field) paragraph(random *rand.Rand, main string, sentences int) string {
	patterns := []string{
		"We compare %s with %s at twelve sites.", "Little is known about %s where %s matter.", "Our survey links %s to %s over ten years.",
		"Earlier work on %s has overlooked %s.", "The data on %s also shed light on %s.", "Those who plan for %s should first consider %s.",
	}
	var text []string
	for i := range sentences {
		text = append(text, fmt.Sprintf(patterns[i%len(patterns)], main, f.terms[random.IntN(len(f.terms))]))
	}
	return strings.Join(text, " ")
}

// report is the nth of a series. Its subjects take turns, and it has two printed keywords.
func report(n int) (f field, title, text string) {
	f, random := fields[n%len(fields)], rand.New(rand.NewPCG(uint64(n), 1))
	main := f.terms[n/len(fields)%3]
	title = fmt.Sprintf("A survey of %s in %s", main, places[n/len(fields)%len(places)])
	return f, title, fmt.Sprintf("---\ndate: %d\n---\n\n# %s\n\n## Abstract\n\n%s\n\nKeywords: %s; field survey\n\n## Results\n\n%s\n",
		2019+random.IntN(3)+n%len(fields), title, f.paragraph(random, main, 5), main, f.paragraph(random, f.terms[3], 4))
}

// writeReports fills a folder, with one inside it for each field if sorted is set.
func writeReports(t testing.TB, folder string, from, to int, sorted bool) {
	for n := from; n < to; n++ {
		f, _, text := report(n)
		if name := fmt.Sprintf("report-%03d.md", n); sorted {
			writeIn(t, folder, f.name+"/"+name, text)
		} else {
			writeIn(t, folder, name, text)
		}
	}
}

// pdfOf makes a PDF with full pages of prose, about 550 words each.
func pdfOf(title string, pages int) string {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>"}
	random, kids := rand.New(rand.NewPCG(uint64(pages), uint64(len(title)))), ""
	for page := range pages {
		content := "BT 14 TL 72 770 Td "
		if page == 0 {
			content += "/F 20 Tf (" + title + ") Tj T* T* "
		}
		content += "/F 11 Tf "
		for range 6 {
			f, line := fields[random.IntN(len(fields))], ""
			for word := range strings.FieldsSeq(f.paragraph(random, f.terms[random.IntN(len(f.terms))], 8)) {
				if len(line)+len(word) > 96 {
					content, line = content+"("+line+") ' ", ""
				}
				line += word + " "
			}
			content += "(" + line + ") ' T* "
		}
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", len(objects)+2),
			fmt.Sprintf("<< /Length %d >>\nstream\n%sET\nendstream", len(content)+2, content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", kids, pages)
	file, table := bytes.NewBufferString("%PDF-1.4\n"), ""
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<< /Size %[1]d /Root 1 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, file.Len())
	return file.String()
}
