package read_test

import (
	"archive/zip"
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"catchword/core/read"
)

// zipOf takes names and contents in turn.
func zipOf(parts ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for part := range slices.Chunk(parts, 2) {
		w, _ := archive.Create(part[0])
		_, _ = w.Write([]byte(part[1]))
	}
	_ = archive.Close()
	return out.String()
}

// links takes types and targets in turn. Each link's id is its target.
func links(pairs ...string) string {
	list := "<Relationships>"
	for pair := range slices.Chunk(pairs, 2) {
		list += `<Relationship Id="` + pair[1] + `" Type="http://example.org/` + pair[0] + `" Target="` + pair[1] + `"/>`
	}
	return list + "</Relationships>"
}

func docxOf(body string) string {
	return zipOf("_rels/.rels", links("officeDocument", "word/document.xml"),
		"word/_rels/document.xml.rels", links("styles", "styles.xml", "footnotes", "footnotes.xml"),
		"word/styles.xml", `<w:styles><w:style w:styleId="Titel"><w:name w:val="Title"/></w:style><w:style w:styleId="U1"><w:name w:val="heading 1"/></w:style></w:styles>`,
		"word/footnotes.xml", `<w:footnotes><w:footnote><w:p><w:r><w:t>A note on wax.</w:t></w:r></w:p></w:footnote></w:footnotes>`,
		"word/document.xml", "<w:document><w:body>"+body+"</w:body></w:document>")
}

func wordParagraph(style, text string) string {
	return `<w:p><w:pPr><w:pStyle w:val="` + style + `"/></w:pPr><w:r><w:t>` + text + `</w:t></w:r></w:p>`
}

const articleBody = `<h1>Café bees</h1><p>Keywords: winter, hives</p><h2>Cold weather</h2><p>` + bees + `</p>` +
	`<table><tr><td>oak<td><p>pine</table><p>A note on wax.<h2>References</h2><p>Seeley, T. (1995). The hive.</p>`

// articles are one article in every format. None of them shows the word "unseen".
func articles() map[string]string {
	shape := func(kind string, paragraphs ...string) string {
		return `<p:sp><p:ph type="` + kind + `"/><a:p><a:r><a:t>` + strings.Join(paragraphs, `</a:t></a:r></a:p><a:p><a:r><a:t>`) + `</a:t></a:r></a:p></p:sp>`
	}
	return map[string]string{
		"docx": docxOf(wordParagraph("Titel", "Café bees") + wordParagraph("", "Keywords: winter, hives") + wordParagraph("U1", "Cold weather") +
			`<w:p><w:r><w:t>` + bees[:9] + `</w:t></w:r><w:del><w:r><w:t>unseen</w:t></w:r></w:del><w:r><w:instrText>unseen</w:instrText><w:t>` + bees[9:] + `</w:t></w:r></w:p>` +
			`<w:tbl><w:tr><w:tc>` + wordParagraph("", "oak") + `</w:tc><w:tc>` + wordParagraph("", "pine") + `</w:tc></w:tr></w:tbl>` +
			wordParagraph("U1", "References") + wordParagraph("", "Seeley, T. (1995). The hive.")),
		"pptx": zipOf("_rels/.rels", links("officeDocument", "ppt/presentation.xml"),
			"ppt/presentation.xml", `<p:presentation><p:sldId id="1" r:id="z.xml"/><p:sldId id="2" r:id="b.xml"/><p:sldId id="3" r:id="a.xml"/></p:presentation>`,
			"ppt/_rels/presentation.xml.rels", links("slide", "a.xml", "slide", "b.xml", "slide", "z.xml"),
			"ppt/z.xml", "<p:sld>"+shape("subTitle", "Keywords: winter, hives")+shape("ctrTitle", "Café bees")+"</p:sld>",
			"ppt/b.xml", "<p:sld>"+shape("body", bees)+shape("title", "Cold weather")+
				`<p:graphicFrame><a:tr><a:tc><a:p><a:t>oak</a:t></a:p></a:tc><a:tc><a:p><a:t>pine</a:t></a:p></a:tc></a:tr></p:graphicFrame></p:sld>`,
			"ppt/_rels/b.xml.rels", links("notesSlide", "notes.xml"), "ppt/notes.xml", shape("body", "A note on wax."),
			"ppt/a.xml", "<p:sld>"+shape("title", "References")+shape("body", "Seeley, T. (1995). The hive.")+"</p:sld>"),
		"odt": zipOf("mimetype", "application/vnd.oasis.opendocument.text", "styles.xml", `<style:style style:name="Title"/>`,
			"content.xml", `<office:text><style:style style:name="P1" style:parent-style-name="Title"/><text:p text:style-name="P1">Café<text:s/>bees</text:p>`+
				`<text:p>Keywords: winter, hives</text:p><text:h>Cold weather</text:h><text:p>`+bees[:9]+`<office:annotation><text:p>unseen</text:p></office:annotation>`+
				`<text:note><text:note-citation>1</text:note-citation><text:p>A note on wax.</text:p></text:note>`+bees[9:]+`</text:p>`+
				`<table:table-row><table:table-cell><text:p>oak</text:p></table:table-cell><table:table-cell><text:p>pine</text:p></table:table-cell></table:table-row>`+
				`<text:h>References</text:h><text:p>Seeley, T. (1995). The hive.</text:p></office:text>`),
		"epub": zipOf("META-INF/container.xml", `<container><rootfile full-path="book/a.opf"/></container>`,
			"book/a.opf", `<package><dc:title>Café bees</dc:title><item id="c" href="one%20two.xhtml" media-type="application/xhtml+xml"/><itemref idref="c"/></package>`,
			"book/one two.xhtml", `<html><head><title/><script src="x"/></head><body>`+articleBody+`</body></html>`),
		"html": `<!DOCTYPE html><meta charset="iso-8859-1"><title>Caf&eacute; bees | Hive News</title><style>unseen</style><script>unseen</script>` +
			`<nav><a href="/">Seeley shop</a></nav><main>` + strings.ReplaceAll(articleBody, "é", "\xe9") + `<p hidden>unseen</p></main><div>Ask Seeley</div>`,
		"md": "--- \ntitle: \"Café bees\"\nkeywords: [winter, hives]\nlayout: unseen\n---\n\n## Cold weather {#unseen}\n\n" +
			strings.Replace(strings.Join(wrap(bees, 60), "\n"), "their nest", "*their* [nest](unseen)", 1) + "[^1]\n\n| oak | pine |\n|--|--|\n\n" +
			"## References\n\nSeeley, T. (1995). The hive.\n\n[^1]: A note on wax.\n",
		"tex": `\documentclass{article}\usepackage{unseen}\newcommand{\nest}{nest}\title{Caf\'e bees}\begin{document}\maketitle\keywords{winter \and hives}` +
			`\section{Cold weather}\label{unseen}` + "% unseen\n" + strings.Replace(bees, "their nest", `\emph{their}~\nest\cite{unseen}\footnote{A note on wax.}`, 1) +
			"\n\n" + `\begin{tabular}{ll}oak & pine\\\end{tabular}\begin{thebibliography}{9}\bibitem{unseen} Seeley, T. (1995). The hive.\end{thebibliography}\end{document}`,
		"rtf": `{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 unseen;}}{\stylesheet{\s1 heading 1;}{\s2 Title;}}{\*\generator unseen}\pard\s2 Caf\'e9 \u98?ees\par` +
			`\pard Keywords: winter, hives\par\pard\s1 Cold weather\par\pard ` + bees + `{\footnote\pard A note on wax.}\par\pard\intbl oak\cell pine\cell\row` +
			`\pard{\b References}\par Seeley, T. (1995). The hive.\par}`,
		"eml": "From: Ana Lima <ana@example.org>\r\nSubject: Re: =?utf-8?q?Caf=C3=A9_bees?=\r\nMIME-Version: 1.0\r\nContent-Type: multipart/alternative; boundary=b\r\n\r\n" +
			"--b\r\nContent-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\n" + base64.StdEncoding.EncodeToString([]byte(articleBody)) +
			"\r\n--b\r\nContent-Type: text/plain\r\n\r\nunseen\r\n--b--\r\n",
	}
}

func TestEveryFormatGivesTheSameArticle(t *testing.T) {
	for ending, file := range articles() {
		t.Run(ending, func(t *testing.T) {
			doc := readFile(t, "article."+ending, file)
			if doc.Title != "Café bees" || !slices.Equal(doc.Keywords, []string{"winter", "hives"}) {
				t.Errorf("got the title %q and the keywords %q", doc.Title, doc.Keywords)
			}
			if !slices.ContainsFunc(doc.Sections, func(s read.Section) bool { return s.Heading == "Cold weather" }) {
				t.Errorf("the heading is not among %v", doc.Sections)
			}
			wantContent(t, doc, "Cold weather\n"+bees, "oak\tpine", "A note on wax.")
			wantNoContent(t, doc, "Seeley", "hives")
			wantIn(t, doc, read.References, "Seeley")
			if strings.Contains(doc.Text, "unseen") {
				t.Errorf("markup is in the text: %q", doc.Text)
			}
		})
	}
}

func TestStreamsAreKnownByTheirContent(t *testing.T) {
	files := articles()
	files["pdf"] = paper().String()
	for ending, want := range map[string]string{"pdf": "pdf", "docx": "docx", "epub": "epub", "html": "html", "md": "markdown", "tex": "latex", "rtf": "rtf", "eml": "email"} {
		doc, err := reader.ReadStream(t.Context(), "-", strings.NewReader(files[ending]), read.Options{})
		if err != nil || doc.Format != want || doc.ID != "-" {
			t.Errorf("%s: got %+v, %v", ending, doc, err)
		}
	}
}

func TestEmailNamesWhatItLeavesOut(t *testing.T) {
	doc := readFile(t, "mail.eml", "From: Ana Lima <ana@example.org>\nDate: 3 May 2019 10:00 +0000\nSubject: Hives\nContent-Type: multipart/mixed; boundary=b\n\n"+
		"--b\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n> "+strings.Join(wrap(bees, 60), "\n> ")+"\n\nCaf=E9 at ten?\n--=20\nBee Supplies Ltd\n"+
		"--b\nContent-Disposition: attachment; filename=prices.pdf\n\n%PDF\n--b--\n")
	if want := "Hives\n" + bees + "\nCafé at ten?"; content(doc) != want || doc.Year != 2019 || !slices.Equal(doc.Authors, []string{"Ana Lima"}) {
		t.Errorf("got %q, of %d, by %q", content(doc), doc.Year, doc.Authors)
	}
	if len(doc.Warnings) != 1 || !strings.Contains(doc.Warnings[0], "prices.pdf") {
		t.Errorf("the warnings are %q", doc.Warnings)
	}
}

func TestEmailAsOtherProgramsWriteIt(t *testing.T) {
	const head = "From ana@example.org Fri May  3 10:00:00 2019\nSubject: Hives\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n"
	const tail = "\n--b\nContent-Type: application/pdf\nContent-Disposition: inline; filename=prices.pdf\n\n%PDF\n--b--\n"
	for _, mark := range []string{"--", "--   "} {
		doc := readFile(t, "mail.eml", head+bees+"\n"+mark+"\nBee Supplies Ltd"+tail)
		if content(doc) != "Hives\n"+bees || len(doc.Warnings) != 1 || !strings.Contains(doc.Warnings[0], "prices.pdf") {
			t.Errorf("with %q, got %q and the warnings %q", mark, content(doc), doc.Warnings)
		}
	}
	wantContent(t, readFile(t, "mail.eml", head+bees+"\n\n--\n\n"+hives+tail), bees, hives)
}

func TestHeadersAsStaticSitesWriteThem(t *testing.T) {
	for _, header := range []string{
		"---\ntitle: Bees\ntags: [\"Anemia, Sickle Cell\", 'hives']\n---",
		"\ufeff---\r\ntitle : Bees\r\ntags:\r\n  - Anemia, Sickle Cell\r\n  - hives\r\n---",
		"+++\ntitle = \"Bees\"\ntags = [\"Anemia, Sickle Cell\", \"hives\"]\n+++",
	} {
		doc := readFile(t, "post.md", header+"\n\n"+bees)
		if doc.Text != "Bees\n"+bees || !slices.Equal(doc.Keywords, []string{"Anemia, Sickle Cell", "hives"}) {
			t.Errorf("%q gave %q with the keywords %q", header, doc.Text, doc.Keywords)
		}
	}
}

func TestLaTeXSaysWhatIsTooDeep(t *testing.T) {
	doc := readFile(t, "deep.tex", bees+strings.Repeat("{", 100)+"lost"+strings.Repeat("}", 100))
	if len(doc.Warnings) != 1 || !strings.Contains(doc.Warnings[0], "too deep") {
		t.Errorf("the warnings are %q", doc.Warnings)
	}
}

func TestAMarkdownHeadingMayHaveANoBreakSpace(t *testing.T) {
	if doc := readFile(t, "post.md", "#\u00a0Bees\n\n"+bees); doc.Title != "Bees" || doc.Text != "Bees\n"+bees {
		t.Errorf("got the title %q and the text %q", doc.Title, doc.Text)
	}
}
