package cue

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// mentions counts the phrases that occur in text, which is in lower case.
func mentions(text string, phrases ...string) (n int) {
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			n++
		}
	}
	return n
}

func opensWith(text string, phrases ...string) bool {
	for _, phrase := range phrases {
		if len(text) >= len(phrase) && (text[0]|0x20 == phrase[0]|0x20 || phrase[0] >= utf8.RuneSelf) && strings.EqualFold(text[:len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// Year returns the first year from 1500 to 2099 that stands alone in text, or 0.
func Year(text string) int {
	value, digits := 0, 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && text[i]-'0' <= 9 {
			value, digits = value%10000*10+int(text[i]-'0'), digits+1
			continue
		}
		if digits == 4 && value >= 1500 && value < 2100 {
			return value
		}
		value, digits = 0, 0
	}
	return 0
}

// IsCitation reports whether text is an entry of a reference list.
func IsCitation(text string) bool {
	if len(text) < 30 || len(text) > 900 || !strings.Contains(text, "19") && !strings.Contains(text, "20") || Year(text) == 0 {
		return false
	}
	if endsInLocator(text) || opensWithNameAndYear(text) {
		return true
	}
	s := shapeOf(text)
	opening := shapeOf(text[:min(len(text), 40)])
	marks := mentions(text, "pp.", "et al", "In:", "Proceedings", "Proc.", "Journal", "Press", "doi", "DOI", "ol. ", "eds.", "(Ed", "(Hrsg", "ISBN", "arXiv")
	if opening.lower > opening.upper && !strings.ContainsFunc(text, isCaseless) {
		return false
	}
	stops := strings.Count(text, ". ") + strings.Count(text, ", ")
	return (opening.initials > 0 || text[0] == '[') && stops*7 >= s.words() || marks > 0 && stops*6 >= s.words() && s.lower*3 < s.words()*2
}

// opensWithNameAndYear knows a citation without stops, such as "Hall AJ, Barker RJ
// (2001) Seals", by the initials before its year.
func opensWithNameAndYear(text string) bool {
	names, rest, _ := strings.Cut(text[:min(len(text), 200)], " (")
	space := strings.LastIndexByte(names, ' ')
	initials := names[space+1:]
	if space < 0 || initials == "" || len(initials) > 3 || !IsCapitals(initials) || len(rest) < 8 || Year(rest[:5]) == 0 {
		return false
	}
	_, title, _ := strings.Cut(rest[:8], ") ")
	return shapeOf(names).lower <= 1 && title != "" && !StartsLower(title)
}

// endsInLocator knows the close of a citation in the Vancouver style, such as
// "2000;51(8):1211–20."
func endsInLocator(text string) bool {
	end := text[max(0, len(text)-36):]
	date, place, _ := strings.Cut(end, ";")
	volume, pages, found := strings.Cut(strings.ReplaceAll(place, " ", ""), ":")
	return found && Year(date) > 0 && volume != "" && volume[0]-'0' <= 9 && pages != "" && strings.Trim(pages, "0123456789-–.eS") == ""
}

func isCaseless(r rune) bool { return r >= 0x590 && unicode.Is(unicode.Lo, r) }

// IsAffiliation reports whether text gives an institution's name or an address
// to write to, and is not a sentence about one.
func IsAffiliation(text string) bool {
	if len(text) > 1500 {
		return false
	}
	s := shapeOf(text)
	if s.words() > 14 && s.lower*5 > s.words()*2 || s.lower >= 4 && s.lower*2 > s.words() && EndsSentence(text) || strings.Contains(text, " -- ") {
		return false
	}
	return namesInstitution(text)
}

// IsAuthorNote reports whether a footnote says where an author works, even as a
// sentence.
func IsAuthorNote(text string) bool {
	return IsAffiliation(text) || len(text) < 500 && namesInstitution(text) && (hasEmail(text) || mentions(text, " is with ", " are with ", " was with ", "rofess") > 0)
}

func namesInstitution(text string) bool {
	return hasEmail(text) || mentions(strings.ToLower(head(text)), "universi", "univ.", "department", "dept.", "departament", "département",
		"dipartiment", "institut", "istitut", "facult", "faculd", "fakult", "school of", "college", "laborat", "hospital", "academy of",
		"centre for", "center for", "centro de", "research cent", "politecnic", "hochschule", "escola ", "escuela ", "университет", "институт",
		"кафедра", "πανεπιστ", "جامعة", "كلية", "大学", "学院", "研究所") > 0
}

func hasEmail(text string) bool {
	before, after, found := strings.Cut(text, "@")
	domain, _, _ := strings.Cut(after, " ")
	return found && before != "" && strings.Contains(strings.TrimRight(domain, "."), ".")
}

// TellsOfDegree reports whether text opens as an author's biography does.
func TellsOfDegree(text string) bool {
	opening := text[:min(len(text), 200)]
	return mentions(opening, " received the ", " received his ", " received her ", " received a ", " obtained his ", " obtained her ") > 0 &&
		mentions(opening, "degree", "Ph.D", "PhD", "B.S", "M.S") > 0
}

// IsThanks reports whether text thanks people or funders.
func IsThanks(text string) bool {
	return mentions(strings.ToLower(head(text)), "thank", "grateful", "gratitude", "indebted", "acknowledge", "supported by", "supported in part", "funded by", "financiad", "finanziat", "finanțat", "financé", "gefördert",
		"agrade", "ringrazi", "grazie", "mulțum", "mulţum", "remerci", "dank", "благодар", "شكر", "感谢") > 0
}

// OpensThanks reports whether text is an acknowledgement without a heading.
func OpensThanks(text string) bool {
	if len(text) > 900 {
		return false
	}
	return opensWith(text, "we thank", "we would like to thank", "we wish to thank", "we are grateful", "we gratefully", "the authors thank",
		"the authors would like to thank", "the authors wish to thank", "the authors are grateful", "the authors declare", "os autores declaram") ||
		opensWith(text, "this work ", "this research ", "this study was", "this project ") &&
			mentions(text[:min(len(text), 60)], "supported by", "supported in part", "funded by", "funded in part", "partially supported", "partially funded") > 0
}

// IsPreliminary reports whether text is the set wording of a thesis's or a
// book's first pages.
func IsPreliminary(text string) bool {
	lower := strings.ToLower(head(text))
	return mentions(lower, "hereby declare", "i declare that", "i certify", "this is to certify", "partial fulfil", "for the degree of", "my own work",
		"dedicated to the", "i dedicate", "have appeared previously", "following publications", "following papers", "requisito parcial", "para obtenção do",
		"para optar al", "pour obtenir le grade", "pour l'obtention", "zur erlangung", "hiermit erkläre", "hiermit versichere", "ich versichere",
		"dichiaro che", "declaro que", "declar pe propria", "на соискание", "لنيل درجة", "لنيل شهادة", "this ebook is for the use",
		"is dedicated to", "dedico ", "je dédie", "ich die vorliegende", "ich erkläre", "aucune approbation ni improbation", "本人声明", "本人郑重声明", "完全了解") > 0
}

// CaptionLabel returns the length of an opening such as "Figure 3: ", or 0.
func CaptionLabel(text string) int {
	name := len(text) - len(strings.TrimLeftFunc(text[:min(len(text), 24)], unicode.IsLetter)) - max(len(text)-24, 0)
	switch strings.ToLower(text[:name]) {
	case "figure", "fig", "table", "tab", "figura", "tabella", "tabela", "tabla", "tabel", "tabelul", "tableau", "quadro", "cuadro", "gráfico", "grafico",
		"abbildung", "abb", "tabelle", "figuur", "рисунок", "рис", "таблица", "πίνακας", "الشكل", "شكل", "الجدول", "جدول", "图", "表", "図",
		"chart", "scheme", "listing", "algorithm":
	default:
		return 0
	}
	numbered := strings.TrimLeft(text[name:], ". (")
	rest := strings.TrimLeft(numbered, "0123456789.٠١٢٣٤٥٦٧٨٩)")
	if rest == numbered {
		if rest = strings.TrimLeft(numbered, "IVX"); rest == numbered || strings.TrimLeft(rest, " .:") == rest {
			return 0
		}
	}
	caption := strings.TrimLeft(rest, " .:|–—-：\t")
	first, _ := utf8.DecodeRuneInString(caption)
	if caption != "" && (!unicode.IsLetter(first) && len(rest)-len(caption) < 2 || unicode.IsLower(first) && !strings.Contains(rest[:len(rest)-len(caption)], ":")) {
		return 0 // "Table 2 shows" opens a sentence
	}
	return len(text) - len(caption)
}

// IsGenre reports whether text is only the kind of an article, as journals print
// it above the title.
func IsGenre(text string) bool {
	if len(text) > 60 {
		return false
	}
	key := Key(text)
	for _, word := range [...]string{
		"openaccess", "original", "research", "articles", "article", "artigos", "artigo", "articulo", "articolo", "review", "paper", "editorial",
		"report", "case", "short", "brief", "communication", "letter", "clinical", "regular", "full", "length", "originais", "preprint", "draft",
		"thesis", "doctoral", "masters", "master", "phd", "dissertation", "tesidilaurea", "chapter", "bachelors", "bachelor", "diplom", "doktor", "arbeit",
		"tesididottorato", "magistrale", "triennale", "dissertacao", "tesis", "tese", "these", "memoire", "dedoutorado", "demestrado", "dedoctorat",
		"lucrarede", "licenta", "disertatie", "teza", "диссертация", "дипломная", "выпускная", "квалификационная", "работа", "πτυχιακη", "εργασια",
		"本科", "学士", "硕士", "博士", "毕业", "学位", "论文", "设计",
	} {
		key = strings.ReplaceAll(key, word, "")
	}
	return key == ""
}

// IsMasthead reports whether text names a journal, a publisher or an institution.
func IsMasthead(text string) bool {
	lower := strings.ToLower(text)
	return len(text) < 160 && (opensWith(lower, "journal of", "the journal", "international journal", "proceedings of", "revista ", "rivista ", "revue ",
		"annals of", "bulletin of", "universi", "the university", "politecnico", "facult", "faculd", "department of", "dipartimento", "ministry of",
		"technische universit", "hochschule", "fachhochschule", "école ", "escola ", "министерство", "جامعة", "مجلة") || strings.HasSuffix(lower, "大学") ||
		strings.HasSuffix(lower, " университет") || strings.HasSuffix(lower, "institute of technology") || strings.HasSuffix(lower, " journal") || strings.HasSuffix(lower, " university") ||
		mentions(lower, "www.", "http", "vol. ", "issn", " journal of ", "πανεπιστημιο") > 0)
}

// DOI returns the first DOI in text, or "".
func DOI(text string) string {
	for rest := text; ; {
		before, after, found := strings.Cut(rest, "10.")
		if !found {
			return ""
		}
		rest = after
		suffix := strings.TrimLeft(after, "0123456789")
		if digits := len(after) - len(suffix); digits < 4 || digits > 9 || !strings.HasPrefix(suffix, "/") || strings.TrimRight(before, "0123456789") != before {
			continue
		}
		if end := strings.IndexFunc(after, unicode.IsSpace); end >= 0 {
			after = after[:end]
		}
		doi := "10." + strings.TrimRight(after, `.,;]"”`)
		if !strings.Contains(doi, "(") {
			doi = strings.TrimRight(doi, ").")
		}
		if !strings.HasSuffix(doi, "/") {
			return doi
		}
	}
}

// IsVolume reports whether text is like "Vol. 12, No. 3, 2016".
func IsVolume(text string) bool {
	return len(text) < 60 && strings.ContainsAny(text, "0123456789") && Year(text) > 0 &&
		opensWith(text, "vol", "issue", "no.", "n°", "nº", "band ", "jahrgang", "heft", "tome ", "том ", "τομ", "τόμ", "المجلد", "العدد")
}

// IsSource reports whether text credits the data of a table or a figure.
func IsSource(text string) bool {
	return len(text) < 400 && opensWith(text, "source:", "sources:", "source :", "fonte:", "fuente:", "quelle:", "sursa:", "источник:", "المصدر:")
}

// IsPointer reports whether a note only says where to look.
func IsPointer(text string) bool {
	text = strings.TrimLeft(text, "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹. ")
	return len(text) < 60 && opensWith(text, "ibid", "ebd", "idem", "op. cit", "ivi,", "там же") || len(text) < 300 && mentions(text, "://", "www.") > 0 && !IsProse(text)
}
