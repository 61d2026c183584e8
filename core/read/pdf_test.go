package read_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"catchword/core/read"
)

// paper has two columns, a paragraph across them and one across its pages.
func paper() pdfFile {
	first, second, third := new(sheet), new(sheet), new(sheet)
	first.put(bold, 18, 120, 100, "How Honey Bees Survive").put(bold, 18, 190, 122, "the Winter")
	first.put(regular, 11, 180, 150, "Ana Lima and Omar Haddad").put(italic, 9, 170, 164, "Department of Zoology, University of Udine")
	first.put(bold, 10, 60, 200, "Abstract")
	y := first.column(60, 214, wrap(bees, 120)...)
	first.put(bold, 10, 60, y+8, "Keywords:").put(regular, 10, 110, y+8, "Bees, Western; winter cluster; IL-6")
	first.put(bold, 12, 60, 640, "1 Introduction")
	across, overleaf := wrap(hives, 52), wrap(nectar, 52)
	// The right column is drawn first.
	y = first.column(310, 640, across[3:]...)
	first.column(310, y+10, overleaf[:2]...)
	first.column(60, 660, across[:3]...)
	first.put(regular, 7, 60, 760, licence).put(regular, 7, 60, 770, "Received 3 May 2019; published 9 January 2020. doi:10.1234/bees.5")
	second.put(regular, 8, 60, 90, "Table 1: Colony losses by region")
	second.put(regular, 8, 60, 110, "Carnia").put(regular, 8, 150, 110, "12.5").put(regular, 8, 220, 110, "0.31")
	y = second.column(60, 150, overleaf[2:]...)
	second.column(60, y+10, wrap(mites, 52)...)
	third.put(bold, 12, 60, 100, "Acknowledgements").put(regular, 10, 60, 120, "We thank Greta Wolf.").put(bold, 12, 60, 150, "References")
	for i := range 20 {
		third.put(regular, 9, 60, 170+11*float64(i), fmt.Sprintf("[%d] Seeley, T. D. The wisdom of the hive. Harvard University Press, %d.", i+1, 1990+i))
	}
	for i, page := range []*sheet{first, second, third} {
		page.put(italic, 8, 60, 40, "Journal of Apiary Studies").put(regular, 9, 290, 810, fmt.Sprint(41+i))
	}
	return pdfFile{pages: []*sheet{first, second, third}}
}

func TestPaperIsReadAsAPersonDoes(t *testing.T) {
	doc := readFile(t, "paper.pdf", paper().String())
	got := read.Document{Title: doc.Title, Authors: doc.Authors, Keywords: doc.Keywords, Year: doc.Year, DOI: doc.DOI, Pages: doc.Pages, Format: doc.Format}
	want := read.Document{
		Title: "How Honey Bees Survive the Winter", Authors: []string{"Ana Lima", "Omar Haddad"},
		Keywords: []string{"Bees, Western", "winter cluster", "IL-6"}, Year: 2020, DOI: "10.1234/bees.5", Pages: 3, Format: "pdf",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	wantIn(t, doc, read.Abstract, bees)
	wantContent(t, doc, "1 Introduction\n"+hives+"\n"+nectar, mites, "Colony losses by region")
	wantNoContent(t, doc, "Lima", "Udine", "winter cluster", "Apiary Studies", "Creative Commons", "Received", "Table 1", "12.5", "Wolf", "Seeley", "42")
}

func TestKeywordsBesideTheAbstract(t *testing.T) {
	page := new(sheet).put(bold, 16, 40, 100, "How Honey Bees Survive the Winter")
	page.put(regular, 10, 40, 160, "A R T I C L E   I N F O").put(regular, 10, 200, 160, "A B S T R A C T").put(italic, 7, 40, 180, "Keywords:")
	page.put(regular, 7, 40, 189, "western honey bee").put(regular, 7, 40, 198, "winter cluster").put(regular, 7, 40, 207, "IL-6")
	y := page.column(200, 180, wrap(bees, 85)...) + 20
	page.put(bold, 10, 40, y, "1. Introduction")
	page.column(40, y+20, wrap(hives, 58)...)
	page.column(310, y, "It is a small matter.")
	page.column(310, y+20, wrap(nectar, 58)...)
	doc := readFile(t, "beside.pdf", pdfOf(page))
	if got := strings.Join(doc.Keywords, "|"); got != "western honey bee|winter cluster|IL-6" {
		t.Errorf("the keywords are %q", got)
	}
	wantIn(t, doc, read.Abstract, bees)
	wantContent(t, doc, bees+"\n1. Introduction\n"+hives+"\nIt is a small matter.\n"+nectar)
}

func TestColumnsDrawnRowByRow(t *testing.T) {
	page := new(sheet)
	left, right := wrap(bees+" "+hives, 50), wrap(nectar+" "+mites, 50)
	for i := range max(len(left), len(right)) {
		page.column(60, 100+12*float64(i), left[min(i, len(left)):min(i+1, len(left))]...)
		page.column(300, 100+12*float64(i), right[min(i, len(right)):min(i+1, len(right))]...)
	}
	wantContent(t, readFile(t, "rows.pdf", pdfOf(page)), bees, hives, nectar, mites)
}

func TestPDFHyphensLigaturesAndAccents(t *testing.T) {
	page := new(sheet)
	page.column(60, 100, "Many libraries have changed their rules for the cata-", "loguing of studies about the cytokine known as IL-",
		`6 and of each \256eld of study that is by now well-`, "known to those who work in such places every day.")
	// TeX draws the accent first, and steps back for the letter.
	page.WriteString(`BT /R 10 Tf 60 600 Td [(The caf\302) 388 (e in Bucures) 320] TJ -2 Ts (,) Tj 0 Ts [-70 (ti is open.)] TJ ET`)
	wantContent(t, readFile(t, "mended.pdf", pdfOf(page)), "the cataloguing of", "IL-6 and of each field of", "well-known", "The café in București is open.")
}

func TestArabicIsInLogicalOrder(t *testing.T) {
	// From the left: 2018, "salam" with its ligature, GDPR and "qanun".
	page := new(sheet).put(regular, 10, 370, 100, "2018").put(arabic, 10, 395, 100, "clh").put(regular, 10, 418, 100, "GDPR").put(arabic, 10, 450, 100, "jkjai")
	wantContent(t, readFile(t, "arabic.pdf", pdfOf(page)), "قانون GDPR سلام 2018")
}

func TestLineNumbersOfAManuscriptAreDropped(t *testing.T) {
	page := new(sheet)
	for i, line := range wrap(bees+" "+hives, 60) {
		y := 100 + 24*float64(i)
		page.put(regular, 7, 60, y, fmt.Sprint(11+i)).put(regular, 12, 76, y, line)
	}
	wantContent(t, readFile(t, "manuscript.pdf", pdfOf(page)), bees, hives)
}

func TestTurnedPageAndWatermark(t *testing.T) {
	page := new(sheet)
	page.WriteString("BT /B 60 Tf .7 .7 -.7 .7 100 300 Tm (CONFIDENTIAL) Tj ET 0 1 -1 0 842 0 cm\n")
	page.column(60, 400, wrap(bees, 70)...)
	doc := readFile(t, "turned.pdf", pdfOf(page))
	wantContent(t, doc, bees)
	wantNoContent(t, doc, "CONFIDENTIAL")
}

func TestObjectTreeHelpsOnlyWhereThePageBearsItOut(t *testing.T) {
	page := new(sheet).put(bold, 20, 60, 80, "Northern Farming Monthly").put(bold, 14, 60, 130, "Keeping hives warm")
	page.put(regular, 10, 60, 150, "reported by our own Ana Lima")
	y := page.column(60, 180, wrap(hives, 90)...)
	page.put(italic, 10, 60, y+20, "Against the mite")
	page.column(60, y+45, wrap(mites, 90)...)
	file := pdfFile{
		pages: []*sheet{page}, info: "/Title(Keeping hives warm)/Author(Ana Lima)", catalog: "/Outlines<</First<</Title(Against the mite)>>>>",
		xmp: `<rdf:Description><prism:doi>10.1234/warm</prism:doi><prism:coverDate>2021-03-01</prism:coverDate></rdf:Description>`,
	}
	doc := readFile(t, "stated.pdf", file.String())
	if doc.Title != "Keeping hives warm" || doc.DOI != "10.1234/warm" || doc.Year != 2021 || !reflect.DeepEqual(doc.Authors, []string{"Ana Lima"}) {
		t.Errorf("got %q, %q, %d, %q", doc.Title, doc.DOI, doc.Year, doc.Authors)
	}
	if last := doc.Sections[len(doc.Sections)-1]; last.Heading != "Against the mite" {
		t.Errorf("the bookmark made no heading: %v", doc.Sections)
	}
	file.info = "/Title(Microsoft Word - draft3)/Author(Office User)"
	if doc = readFile(t, "junk.pdf", file.String()); doc.Title != "Northern Farming Monthly" || reflect.DeepEqual(doc.Authors, []string{"Office User"}) {
		t.Errorf("got %q by %q", doc.Title, doc.Authors)
	}
}

func TestPasswords(t *testing.T) {
	for _, c := range []struct {
		name, needed, given string
		want                error
	}{
		{"owner only", "", "", nil},
		{"owner only, in a batch with a password", "", "other", nil},
		{"none given", "s3cret", "", read.ErrNeedsPassword},
		{"wrong", "s3cret", "other", read.ErrWrongPassword},
		{"right", "s3cret", "s3cret", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := paper()
			file.encrypted, file.password = true, c.needed
			doc, err := reader.Read(t.Context(), writeFile(t, "locked.pdf", file.String()), read.Options{Password: c.given})
			if !errors.Is(err, c.want) {
				t.Fatalf("got %v, want %v", err, c.want)
			}
			if err == nil && (doc.Locked != (c.needed != "") || !strings.Contains(doc.Text, bees)) {
				t.Errorf("Locked is %v, and the text %q", doc.Locked, doc.Text)
			}
		})
	}
}

func book(pages int) string {
	var file pdfFile
	for n := range pages {
		page := new(sheet).put(italic, 8, 60, 40, "A Year in the Apiary").put(regular, 9, 290, 810, fmt.Sprint(n+1))
		y := 90.0
		for i := range 14 {
			y = 8 + page.column(60, y, wrap([]string{bees, hives, nectar, mites}[(n+i)%4], 100)...)
		}
		file.pages = append(file.pages, page)
	}
	return file.String()
}

func TestEveryPageOfABookIsRead(t *testing.T) {
	const pages = 100
	doc := readFile(t, "book.pdf", book(pages))
	found := 0
	for _, paragraph := range []string{bees, hives, nectar, mites} {
		found += strings.Count(content(doc), paragraph)
	}
	if found != 14*pages {
		t.Errorf("found %d paragraphs of %d", found, 14*pages)
	}
	wantNoContent(t, doc, "A Year in the Apiary")
}

func TestTooManyPages(t *testing.T) {
	file := pdfFile{pages: make([]*sheet, 20001)}
	for i := range file.pages {
		file.pages[i] = new(sheet)
	}
	if _, err := reader.Read(t.Context(), writeFile(t, "long.pdf", file.String()), read.Options{}); !errors.Is(err, read.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkBook shows how time and memory grow with the number of pages.
func BenchmarkBook(b *testing.B) {
	for _, pages := range []int{100, 1000, 2000} {
		b.Run(fmt.Sprint(pages), func(b *testing.B) {
			path := writeFile(b, "book.pdf", book(pages))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := reader.Read(b.Context(), path, read.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
