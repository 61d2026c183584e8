package catalogue

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// role is what a column holds. Each is also the name of the column that we write.
type role string

const (
	idColumn       role = "id"
	titleColumn    role = "title"
	authorsColumn  role = "authors"
	yearColumn     role = "year"
	languageColumn role = "language"
	doiColumn      role = "doi"
	urlColumn      role = "url"
	fileColumn     role = "file"
	abstractColumn role = "abstract"
	keywordsColumn role = "keywords"
	// urisColumn has a place for each term of the first column of keywords.
	urisColumn role = "keyword_uris"
)

var ownColumns = []role{idColumn, titleColumn, authorsColumn, yearColumn, languageColumn, doiColumn, urlColumn, fileColumn, abstractColumn, keywordsColumn}

var roles = sync.OnceValue(func() map[string]role {
	known := map[string]role{}
	for r, names := range map[role]string{
		idColumn:       "identifier,key,record id,record number,control number,biblionumber,mms id,eid,pmid,UT (Unique WOS ID),accession number",
		titleColumn:    "article title,document title,Titel,titre,titolo,título,titlu,название,заглавие,العنوان,عنوان",
		authorsColumn:  "author,creator,creators,author(s),Autor,Autoren,auteur,auteurs,autore,autori,autores,автор,المؤلف",
		yearColumn:     "publication year,date,issued,publication date,Jahr,année,anno,año,ano,an,год,السنة",
		languageColumn: "lang,language of original document,Sprache,langue,lingua,idioma,limba,язык,اللغة",
		doiColumn:      "",
		urlColumn:      "link,handle",
		fileColumn:     "path,filename,file path,files,file attachments,pdf,Datei,fichier,archivo,arquivo",
		abstractColumn: "abstract note,summary,description,text,Zusammenfassung,résumé,riassunto,resumen,resumo,rezumat,аннотация,الملخص",
		keywordsColumn: "keyword,keyphrases,subject,subjects,subject headings,tags,manual tags,automatic tags,author keywords,index keywords,descriptors," +
			"Schlagwörter,Schlagworte,mots-clés,parole chiave,palabras clave,palavras-chave,cuvinte cheie,ключевые слова,الكلمات المفتاحية",
		urisColumn: "subject uris,uris",
	} {
		for name := range strings.SplitSeq(string(r)+","+names, ",") {
			known[cue.Key(name)] = r
		}
	}
	delete(known, "")
	return known
})

func roleOf(column string) role {
	if field, _ := dspaceField(column); strings.HasPrefix(field, "dc.") {
		column = field[len("dc."):]
	}
	return roles()[cue.Key(column)]
}

func (t *Table) roles() []role {
	found := make([]role, len(t.Header))
	for i, name := range t.Header {
		found[i] = roleOf(name)
	}
	return found
}

// knownColumns is 0 for a row that cannot be the header of a catalogue.
func (t *Table) knownColumns() int {
	if t.isDSpace() {
		return len(t.Header)
	}
	found := slices.DeleteFunc(t.roles(), func(r role) bool { return r == "" })
	has := func(wanted ...role) bool {
		return slices.ContainsFunc(found, func(r role) bool { return slices.Contains(wanted, r) })
	}
	if has(titleColumn, abstractColumn) || has(keywordsColumn) && has(idColumn, doiColumn, fileColumn) {
		return len(found)
	}
	return 0
}

// separators are what may stand between terms, the surest first.
var separators = []string{"||", ";", "\n", "|", ","}

// describer takes the surest separator that each column of keywords has anywhere.
// So "Anemia, Sickle Cell" is one term in a file that lists others with semicolons.
func (t *Table) describer(body string) func(cells []string) *Record {
	roles := t.roles()
	ranks := slices.Repeat([]int{len(separators) - 1}, len(roles))
	for row, err := range t.rows(body, 0) {
		if err != nil {
			continue // Reading the row reports it.
		}
		for i, cell := range row.values {
			if roles[i] == keywordsColumn {
				ranks[i] = min(ranks[i], surestSeparator(strings.TrimSpace(fromText(cell))))
			}
		}
	}
	t.Separators = make([]string, len(roles))
	for i, r := range roles {
		if r == keywordsColumn {
			t.Separators[i] = separators[ranks[i]]
		}
	}
	return func(cells []string) *Record { return t.describe(roles, cells) }
}

// surestSeparator returns a place in separators. It looks past items in quotation marks.
func surestSeparator(list string) int {
	surest := len(separators) - 1
	for {
		if _, rest, quoted := cutQuoted(strings.TrimLeft(list, " ")); quoted {
			list = rest
		}
		at := strings.IndexAny(list, "|;\n,")
		if at < 0 {
			return surest
		}
		surest = min(surest, slices.IndexFunc(separators, func(s string) bool { return strings.HasPrefix(list[at:], s) }))
		list = list[at+1:]
	}
}

func (t *Table) describe(roles []role, cells []string) *Record {
	r := &Record{Originals: []Original{{Format: CSV, Table: t, Cells: cells}}}
	for i, cell := range cells {
		switch cell = strings.TrimSpace(fromText(cell)); roles[i] {
		case idColumn:
			if r.ID == "" {
				r.ID, r.Origin = splitOrigin(oneLine(cell))
			}
		case titleColumn:
			r.Title = cmp.Or(r.Title, oneLine(cell))
		case abstractColumn:
			r.Abstract = cmp.Or(r.Abstract, cell)
		case yearColumn:
			r.Year = cmp.Or(r.Year, yearIn(cell))
		case languageColumn:
			r.Lang = cmp.Or(r.Lang, draft.LanguageCode(cell))
		case authorsColumn:
			for _, name := range splitList(cell, ";") {
				r.addAuthor(name)
			}
		case doiColumn, urlColumn:
			r.addLink(cell)
		case fileColumn:
			for _, link := range splitList(cell, ";") {
				r.addLink(link)
			}
		case keywordsColumn:
			r.Subjects = append(r.Subjects, t.subjects(roles, cells, i)...)
		}
	}
	return r
}

// subjects reads a column of keywords. URIs count only while there is a place for each term.
func (t *Table) subjects(roles []role, cells []string, column int) []Subject {
	subjects := subjectsOf(splitList(fromText(cells[column]), t.Separators[column])...)
	if at := slices.Index(roles, urisColumn); at >= 0 && column == slices.Index(roles, keywordsColumn) {
		if uris := splitList(cells[at], ";"); len(uris) == len(subjects) {
			for i, uri := range uris {
				subjects[i].URI = cmp.Or(uri, subjects[i].URI)
			}
		}
	}
	return subjects
}

// splitList keeps together an item in quotation marks, within which they are doubled.
func splitList(list, separator string) (items []string) {
	for more := true; more; {
		item, rest, quoted := cutQuoted(strings.TrimLeft(list, " "))
		if quoted && (rest == "" || strings.HasPrefix(rest, separator)) {
			_, list, more = strings.Cut(rest, separator)
		} else {
			item, list, more = strings.Cut(list, separator)
		}
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

func cutQuoted(text string) (item, rest string, ok bool) {
	for i := 1; i < len(text) && text[0] == '"'; i++ {
		if strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			return strings.ReplaceAll(text[1:i], `""`, `"`), strings.TrimLeft(text[i+1:], " "), true
		}
	}
	return "", "", false
}

// joinList writes items so that no separator, surer or not, splits one.
func joinList(items []string, separator string) string {
	risky := ";|"
	if separator == "," || len(items) == 1 {
		risky += ","
	}
	quoted := slices.Clone(items)
	for i, item := range items {
		if strings.ContainsAny(item, risky) || strings.HasPrefix(item, `"`) || strings.Contains(item, ",") && strings.Contains(item, `"`) {
			quoted[i] = `"` + strings.ReplaceAll(item, `"`, `""`) + `"`
		}
	}
	if separator == ";" || separator == "," {
		separator += " "
	}
	return strings.Join(quoted, separator)
}
