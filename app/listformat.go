package app

import "strings"

// ListFormat is a way to write a keyword list on one line.
type ListFormat int

// The formats. In each, a phrase that holds the separator stays one phrase.
const (
	Semicolons ListFormat = iota
	Commas
	LaTeX
)

// texEscapes also breaks up the ligatures that would change what is printed,
// and the quotation mark that babel makes a shorthand.
var texEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
	`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	`"`, `\textquotedbl{}`, "`", `\textasciigrave{}`, `--`, `-{}-{}`,
)

// Join writes phrases as a list.
func (f ListFormat) Join(phrases []string) string {
	separator := ","
	if f == Semicolons {
		separator = ";"
	}
	items := make([]string, len(phrases))
	for i, phrase := range phrases {
		switch {
		case f == LaTeX && strings.Contains(phrase, separator):
			items[i] = "{" + texEscapes.Replace(phrase) + "}"
		case f == LaTeX:
			items[i] = texEscapes.Replace(phrase)
		case strings.Contains(phrase, separator) || strings.HasPrefix(phrase, `"`):
			items[i] = `"` + strings.ReplaceAll(phrase, `"`, `""`) + `"`
		default:
			items[i] = phrase
		}
	}
	list := strings.Join(items, separator+" ")
	if f == LaTeX {
		return `\keywords{` + list + "}"
	}
	return list
}
