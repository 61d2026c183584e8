package markup

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// texEscapes also breaks up ligatures, but for the dashes that subdivide a
// heading. Braces go by name, since BibTeX counts those after a backslash too.
var texEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\textbraceleft{}`, `}`, `\textbraceright{}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	"`", `\textasciigrave{}`, ` -- `, ` -- `, `--`, `-{}-{}`, `''`, `'{}'{}`,
)

var fieldLigatures = strings.NewReplacer(" -- ", " -- ", "---", "—", "--", "–", "``", "“", "''", "”")

// ToTeX writes text for a BibTeX field, so that FromTeX gives it back.
func ToTeX(text string) string { return texEscapes.Replace(text) }

// FromTeX returns the text of a BibTeX field. An ampersand, a per cent sign or a
// lone dollar sign stands for itself, as programs often leave them bare.
func FromTeX(source string) string {
	if !strings.ContainsAny(source, "\\{}$~-`'") {
		return source
	}
	r := &texReader{macros: map[string]string{}, field: &strings.Builder{}}
	r.read(source)
	if r.accented {
		return norm.NFC.String(r.field.String())
	}
	return r.field.String()
}

// fieldStep takes what a field reads otherwise than a document, and reports whether there was any.
func (r *texReader) fieldStep() bool {
	end := strings.IndexAny(r.source, `\{}$~`)
	switch {
	case end < 0:
		end = len(r.source)
	case end == 0 && r.source[0] == '$' && !opensFormula(r.source[1:]):
		end = 1
	}
	r.write(fieldLigatures.Replace(r.take(end)))
	return end > 0
}

// opensFormula tells "$k$-means" from "$5 to $10".
func opensFormula(rest string) bool {
	const longest = 500
	formula, after, closed := strings.Cut(rest[:min(len(rest), longest)], "$")
	return closed && formula != "" && !strings.HasSuffix(formula, " ") && (after == "" || after[0] < '0' || after[0] > '9')
}
