package read_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"catchword/core/read"
)

// chapter is a page with a heading, if given, and some paragraphs.
func chapter(heading string, paragraphs ...string) *sheet {
	page, y := new(sheet), 240.0
	if heading != "" {
		page.put(bold, 16, 60, 200, heading)
	}
	for _, paragraph := range paragraphs {
		y = page.column(60, y, wrap(paragraph, 90)...) + 12
	}
	return page
}

func TestOnlyTitleAndAbstractOfAThesisFrontAreContent(t *testing.T) {
	const (
		rights  = "The library may lend this work to any reader who asks for it, and may keep a copy on film or in any other form for as long as the school sees fit to do so."
		family  = "My mother drove me to the apiary on every cold morning of those four years, and my brother carried the heavy boxes up the hill without once asking why."
		preface = "This book grew out of a wager made in a tavern by the lake, where an old friend claimed that nobody could write a hundred pages about an insect asleep."
	)
	cover := new(sheet).put(bold, 24, 60, 200, "Technische Universitaet Udine").put(bold, 22, 60, 300, "Bachelorarbeit").put(bold, 17, 60, 380, "The Winter Life of Honey Bees")
	contents := chapter("Contents")
	contents.column(60, 240, "Preface . . . . . . . . 3", "Foraging . . . . . . . . 9", "Verdict . . . . . . . . 20")
	pages := []*sheet{
		cover, chapter("", rights), chapter("Abstract", bees), chapter("", "To my grandmother Rosa"), contents, chapter("Preface", preface),
		chapter("Acknowledgements", slices.Repeat([]string{family}, 2)...), chapter("1 Introduction", hives, nectar),
	}
	for range 8 {
		pages = append(pages, chapter("", mites, hives, nectar))
	}
	doc := readFile(t, "thesis.pdf", pdfOf(append(pages, chapter("Declaration", rights))...))
	if want := "The Winter Life of Honey Bees\nAbstract\n" + bees + "\n1 Introduction\n" + hives; !strings.HasPrefix(content(doc), want) {
		t.Errorf("the content opens with %.600q", content(doc))
	}
	wantNoContent(t, doc, "may lend", "mother", "wager")
}

func TestAbstractAndKeywordsWithoutLabels(t *testing.T) {
	page := new(sheet).put(bold, 18, 60, 100, "How Honey Bees Survive the Winter").put(regular, 9, 336, 93, "q")
	page.put(regular, 11, 60, 130, "Ana Lima and Omar Haddad").put(italic, 9, 60, 150, "Carnia Honey Cooperative, Tolmezzo")
	y := page.column(60, 180, wrap(bees, 90)...) + 12
	page.put(regular, 8, 60, y, "honey bees | thermoregulation | social insects").put(bold, 12, 60, y+30, "Introduction")
	page.column(60, y+50, wrap(hives, 90)...)
	doc := readFile(t, "bare.pdf", pdfOf(page))
	if want := "How Honey Bees Survive the Winter\n" + bees + "\nIntroduction\n" + hives; content(doc) != want {
		t.Errorf("got %q", content(doc))
	}
	if got := strings.Join(doc.Keywords, "|"); got != "honey bees|thermoregulation|social insects" {
		t.Errorf("the keywords are %q", got)
	}
}

func TestBackMatterOfAnArticle(t *testing.T) {
	doc := textDocument("Ana Lima and Omar Haddad\nUniversity of Udine\nAbstract\n" + bees + "\n" +
		"HAL is a multi-disciplinary open access archive for the deposit of papers, whether or not they are in print.\nIntroduction\n" + strings.Repeat(hives+"\n"+nectar+"\n", 8) +
		"Wolf G, Seeley TD (2001) Warmth and the way that a cluster of bees is able to keep it. Apiology 7:1–9\n" +
		"Wolf G (2003) On the mice that come into a hive in the autumn of the year. Apiology 9:4–8\n" +
		"3. Wolf G. To wrap or not: what a keeper has to know about straw. Apiology 2005;11(2):14–20.\n" +
		"Summary\n" + abelhas + "\n" +
		"Ana Lima received the Ph.D. degree in zoology in 2011, and has since been a lecturer, with an interest in the sleep of insects.\n" +
		"Omar Haddad keeps goats.")
	wantNoContent(t, doc, "archive", "Apiology", "abelhas", "lecturer", "goats")
	wantContent(t, doc, bees, nectar)
}

func TestLineNumbersUnderAWideBanner(t *testing.T) {
	page := new(sheet).put(regular, 7, 20, 20, "bioRxiv preprint, posted in January")
	for i, line := range wrap(bees+" "+hives+" "+nectar+" "+mites, 50) {
		y := 100 + 14*float64(i)
		if page.put(regular, 12, 76, y, line); i%3 == 2 {
			page.put(regular, 7, 60, y, fmt.Sprint(i+1))
		}
	}
	wantContent(t, readFile(t, "preprint.pdf", pdfOf(page)), bees, hives, nectar)
}

func TestSubtitleBeforeAByline(t *testing.T) {
	doc := readFile(t, "note.rtf", `{\rtf1 {\b Relax!\par}{\b A comment on café talk\par}by Ana Lima\par `+bees+`\par}`)
	if doc.Title != "Relax! A comment on café talk" {
		t.Errorf("the title is %q", doc.Title)
	}
	wantIn(t, doc, read.Authors, "Ana Lima")
}

func TestAuthorsAreThoseUnderTheTitle(t *testing.T) {
	page := new(sheet).put(regular, 9, 60, 60, "Open Access").put(regular, 9, 60, 80, "Greta Wolf, greta@example.org").put(bold, 9, 60, 100, "Copyright")
	page.put(bold, 18, 60, 140, "How Honey Bees Survive the Winter")
	page.put(regular, 11, 60, 170, "Ana Lima").put(regular, 7, 104.3, 166, "a").put(regular, 11, 108, 170, " and Omar Haddad").put(bold, 10, 60, 200, "Abstract")
	page.column(60, 214, wrap(bees, 90)...)
	if got := readFile(t, "margin.pdf", pdfOf(page)).Authors; !slices.Equal(got, []string{"Ana Lima", "Omar Haddad"}) {
		t.Errorf("got %q", got)
	}
}
