package markup

import (
	"slices"
	"strings"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// command follows a command. The arguments of one that it does not know are
// read as text, which is right for most: \emph, \mbox, \textsc and their like.
func (r *texReader) command(name string) {
	if body, defined := r.macros[name]; defined {
		if r.expansions += len(body) + 1; r.expansions < mostExpansions {
			r.read(body)
		}
		return
	}
	if r.structure(name) || r.inline(name) || r.accent(name) {
		return
	}
	if n := droppedArguments(name); n > 0 {
		for range n {
			r.argument()
		}
		r.skipOptions()
		return
	}
	if text := symbol(name); text != "" {
		r.write(text)
	} else {
		r.skipOptions()
	}
}

func (r *texReader) structure(name string) (known bool) {
	switch name {
	case "title":
		r.block(draft.Title, r.argument())
	case "author", "affiliation", "affil", "institute", "address", "email", "institution":
		r.block(draft.Author, r.argument())
	case "IEEEauthorblockN", "IEEEauthorblockA":
		r.block(r.Role, r.argument())
	case "date":
		r.Year = cue.Year(r.argument())
	case "doi", "acmDOI":
		r.DOI = cue.DOI(r.argument())
	case "abstract":
		r.block(draft.Abstract, r.argument())
	case "keywords", "keyword", "IEEEkeywords":
		r.block(draft.Keywords, strings.NewReplacer(`\and`, ";", `\sep`, ";").Replace(r.argument()))
	case "part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph", "frametitle", "addsec", "addchap", "subtitle":
		r.block(draft.Heading, r.argument())
	case "caption":
		r.block(draft.Note, r.argument())
	case "footnote", "footnotetext", "marginpar":
		r.StartNote()
		r.read(r.argument())
		r.EndNote()
	case "item", "par":
		r.EndParagraph()
		if strings.HasPrefix(r.source, "[") {
			r.read(r.balanced('[', ']') + " ")
		}
	case "bibitem":
		r.EndParagraph()
		r.argument()
	case "\\", "newline", "tabularnewline":
		r.lineBreak()
	case "begin":
		r.begin(strings.TrimSuffix(r.argument(), "*"))
	case "end":
		r.end(strings.TrimSuffix(r.argument(), "*"))
	case "input", "include", "subfile":
		if file := r.argument(); !r.preamble && file != "" {
			r.included = append(r.included, file)
		}
	case "newcommand", "renewcommand", "providecommand", "def", "DeclareRobustCommand":
		r.define()
	default:
		return false
	}
	return true
}

func (r *texReader) lineBreak() {
	r.skipOptions()
	switch {
	case r.tables > 0:
		r.StartRow()
	case r.Role == draft.Author:
		r.EndParagraph()
	default:
		r.write(" ")
	}
}

func (r *texReader) inline(name string) (known bool) {
	switch name {
	case "textbf":
		r.read(`\bf ` + r.argument())
	case "bf", "bfseries":
		r.bold = true
	case "textsuperscript":
		r.read(draft.Superscript(r.argument()))
	case "enquote":
		r.read("“" + r.argument() + "”")
	case "url", "path":
		r.write(r.argument())
	case "texorpdfstring":
		r.read(r.argument())
		r.argument()
	case "verb":
		r.write(r.until(r.take(min(1, len(r.source)))))
	case "(":
		r.inlineMath(r.until(`\)`))
	case "[":
		r.displayMath(r.until(`\]`))
	case "iffalse":
		r.until(`\fi`)
	default:
		return false
	}
	return true
}

// define remembers a macro without parameters. One with them is left unknown.
func (r *texReader) define() {
	name := r.argument()
	if name == "" && strings.HasPrefix(r.source, `\`) {
		r.take(1)
		name = r.name()
	}
	parameters := strings.HasPrefix(r.source, "[") || strings.HasPrefix(r.source, "#")
	r.source = strings.TrimLeft(r.source, "#0123456789")
	name = strings.TrimPrefix(name, `\`)
	if body := r.argument(); !parameters && !strings.Contains(body, `\`+name) && !strings.Contains(body, "@") {
		r.macros[name] = body
	}
}

func (r *texReader) begin(environment string) {
	content := func() string {
		body := r.until(`\end{` + environment)
		r.until("}")
		return body
	}
	r.EndParagraph()
	switch environment {
	case "document":
		r.preamble = false
	case "abstract":
		r.block(draft.Abstract, content())
	case "keywords", "keyword", "IEEEkeywords":
		r.block(draft.Keywords, strings.ReplaceAll(content(), `\sep`, ";"))
	case "thebibliography", "CSLReferences":
		r.argument()
		r.block(draft.Reference, content())
	case "acks", "acknowledgments", "acknowledgements":
		r.block(draft.Heading, "Acknowledgements")
	case "equation", "align", "eqnarray", "gather", "multline", "displaymath", "alignat", "flalign":
		r.displayMath(content())
	case "verbatim", "Verbatim", "lstlisting", "minted", "algorithmic", "Highlighting":
		r.verbatim(content())
	case "tikzpicture", "comment", "picture", "CCSXML", "filecontents":
		content()
	case "tabularx", "tabular", "longtable", "array", "tabulary":
		if r.argument(); strings.HasPrefix(r.source, "{") {
			r.argument()
		}
		r.tables++
		r.StartRow()
	case "frame":
		r.block(draft.Heading, r.argument())
	default:
		for r.skipOptions(); strings.HasPrefix(r.source, "{") && environment != "quote" && environment != "center" && environment != "block"; r.skipOptions() {
			r.argument()
		}
	}
}

func (r *texReader) end(environment string) {
	if slices.Contains([]string{"tabularx", "tabular", "longtable", "array", "tabulary"}, environment) && r.tables > 0 {
		r.tables--
		r.EndRow()
	}
	r.EndParagraph()
}

func (r *texReader) accent(name string) (known bool) {
	const names, marks = "`'^~=u.\"rHvdck", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328"
	mark := '\u0326'
	if at := strings.Index(names, name); len(name) == 1 && at >= 0 {
		mark = []rune(marks)[at]
	} else if name != "cb" && name != "textcommabelow" {
		return false
	}
	var letter string
	switch {
	case strings.HasPrefix(r.source, "{"):
		letter = r.argument()
	case strings.HasPrefix(r.source, `\i`):
		letter, r.source = "i", strings.TrimPrefix(r.source[2:], " ")
	default:
		_, size := utf8.DecodeRuneInString(r.source)
		letter = r.take(size)
	}
	if letter = strings.Trim(letter, `\ `); letter != "" {
		r.write(letter + string(mark))
		r.accented = true
	}
	return true
}

// droppedArguments counts the first arguments of a command that are not text.
func droppedArguments(name string) int {
	switch name {
	case "label", "ref", "eqref", "pageref", "autoref", "cref", "Cref", "nocite", "index", "includegraphics", "href", "hypertarget", "hyperlink",
		"vspace", "hspace", "textcolor", "color", "colorbox", "bibliography", "bibliographystyle", "addbibresource", "pagestyle", "thispagestyle",
		"usepackage", "documentclass", "thanks", "inst", "orcid", "selectlanguage", "foreignlanguage", "cline", "cmidrule", "parbox", "pagenumbering",
		"fancyhead", "fancyfoot", "lhead", "chead", "rhead", "lfoot", "cfoot", "rfoot", "markright", "titlerunning", "authorrunning", "hypersetup",
		"phantom", "linespread", "scalebox", "raisebox", "ccsdesc", "todo", "graphicspath", "hyphenation", "lstset", "usetheme", "captionsetup":
		return 1
	case "setlength", "setcounter", "addtolength", "addtocounter", "multicolumn", "multirow", "resizebox", "fontsize", "rule", "markboth", "newtheorem":
		return 2
	case "addcontentsline", "definecolor", "newenvironment", "renewenvironment":
		return 3
	}
	if strings.Contains(strings.ToLower(name), "cite") {
		return 1
	}
	return 0
}

// symbol returns the text that a command stands for, or "".
func symbol(name string) string {
	if len(name) == 1 && strings.Contains("%&$#_{}", name) {
		return name
	}
	const table = ` ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=ı S=§ P=¶ ldots=… dots=… LaTeX=LaTeX TeX=TeX textendash=– textemdash=— ` +
		`copyright=© textcopyright=© euro=€ pounds=£ glqq=„ grqq=“ glq=‚ grq=‘ flqq=« frqq=» og=« fg=» textquotesingle=' textquotedblleft=“ ` +
		`textquotedblright=” textquoteright=’ textbackslash=\ textless=< textgreater=> slash=/ times=× pm=± and=, And=, ` +
		`textbraceleft={ textbraceright=} textasciicircum=^ textasciitilde=~ textbar=| textquotedbl=" textunderscore=_ textasciigrave=` + "` " +
		`alpha=α beta=β gamma=γ delta=δ epsilon=ε kappa=κ lambda=λ mu=μ pi=π rho=ρ sigma=σ tau=τ theta=θ phi=φ chi=χ omega=ω Delta=Δ Omega=Ω `
	switch name {
	case " ", "\n", ",", ";", ":", "quad", "qquad", "xspace", "hfill", "space", "newblock":
		return " "
	}
	_, rest, _ := strings.Cut(table, " "+name+"=")
	text, _, _ := strings.Cut(rest, " ")
	return text
}
