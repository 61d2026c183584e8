package markup

import (
	"strings"

	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// texReader typesets nothing: it keeps the words of a LaTeX source, and the
// structure that its standard commands give them.
type texReader struct {
	draft.Builder
	// source is what is left to read of the file, or of the current argument.
	source string
	macros map[string]string
	// preamble is set until \begin{document}.
	preamble bool
	bold     bool
	// depth and expansions bound the work on nested groups and macros that loop.
	depth, expansions int
	tooDeep           bool
	tables            int
	included          []string
	// field, if set, takes the text in place of the builder.
	field    *strings.Builder
	accented bool
}

const (
	deepestGroup   = 64
	mostExpansions = 1 << 22 // bytes
)

// LaTeX reads one source file. Files that it includes are named in a warning.
func LaTeX(data []byte) (*draft.Draft, error) {
	text, err := plain.Decode(data, "")
	if err != nil {
		return nil, err
	}
	text = withoutComments(text)
	r := &texReader{macros: map[string]string{}, preamble: strings.Contains(text, `\begin{document}`)}
	text, _, ended := strings.Cut(text, `\end{document}`)
	if r.preamble && !ended {
		r.Warnings = append(r.Warnings, `the file may be cut short, as it has no \end{document}`)
	}
	r.read(text)
	if r.tooDeep || r.expansions >= mostExpansions {
		r.Warnings = append(r.Warnings, "some text is not read, as its groups or macros go too deep")
	}
	if len(r.included) > 0 {
		r.Warnings = append(r.Warnings, "included files are not read: "+draft.Clean(strings.Join(r.included, ", ")))
	}
	return r.Finish(), nil
}

func withoutComments(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		for i := 0; i < len(line); i++ {
			if line[i] == '\\' {
				i++
			} else if line[i] == '%' && !strings.Contains(line[max(0, i-200):i], "://") {
				line = strings.TrimLeft(line[:i], " \t") + "\x00"
				break
			}
		}
		// A line that ends in a comment joins the next, unless that one is blank.
		out.WriteString(line)
	}
	return strings.NewReplacer("\x00\n", "\n\n", "\x00", "").Replace(out.String())
}

// read reads a piece of source, and then goes on where it was.
func (r *texReader) read(source string) {
	if r.depth >= deepestGroup {
		r.tooDeep = true
		return
	}
	outer, bold := r.source, r.bold
	r.source = source
	r.depth++
	for r.source != "" {
		if r.field == nil || !r.fieldStep() {
			r.step()
		}
	}
	r.depth--
	r.source, r.bold = outer, bold
}

func (r *texReader) step() {
	end := strings.IndexAny(r.source, "\\{}$&~\n")
	if end < 0 {
		end = len(r.source)
	}
	if end > 0 {
		r.write(withLigatures(r.take(end)))
		return
	}
	switch r.source[0] {
	case '{':
		r.read(r.argument())
	case '\\':
		r.take(1)
		r.command(r.name())
	case '$':
		if strings.HasPrefix(r.source, "$$") {
			r.take(2)
			r.displayMath(r.until("$$"))
		} else {
			r.take(1)
			r.inlineMath(r.until("$"))
		}
	case '&':
		r.take(1)
		r.EndCell()
	case '\n':
		r.source = strings.TrimLeft(r.source[1:], " \t")
		if r.write(" "); strings.HasPrefix(r.source, "\n") {
			r.EndParagraph()
		}
	case '~':
		r.take(1)
		r.write(" ")
	default:
		r.take(1)
	}
}

func withLigatures(text string) string {
	for _, pair := range [...][2]string{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"\"`", "„"}, {"\"'", "“"}, {"`", "‘"}, {"\t", " "}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func (r *texReader) write(text string) {
	if r.field != nil {
		r.field.WriteString(text)
	} else if !r.preamble {
		r.Write(text, r.bold)
	}
}

func (r *texReader) take(n int) (taken string) {
	taken, r.source = r.source[:n], r.source[n:]
	return taken
}

func (r *texReader) until(end string) (before string) {
	before, r.source, _ = strings.Cut(r.source, end)
	return before
}

// name takes the name of a command, after its backslash.
func (r *texReader) name() string {
	n := 0
	for n < len(r.source) && (r.source[n]|0x20 >= 'a' && r.source[n]|0x20 <= 'z' || r.source[n] == '@' && n > 0) {
		n++
	}
	if n == 0 {
		return r.take(min(1, len(r.source)))
	}
	name := r.take(n)
	r.source = strings.TrimLeft(strings.TrimPrefix(r.source, "*"), " \t")
	return name
}

// argument takes a group in braces, if one comes next, with any options before it.
func (r *texReader) argument() string {
	r.skipOptions()
	if rest := strings.TrimLeft(r.source, " \t\n"); strings.HasPrefix(rest, "{") {
		r.source = rest
		return r.balanced('{', '}')
	}
	return ""
}

func (r *texReader) skipOptions() {
	const longestOption = 500
	for strings.HasPrefix(r.source, "[") && strings.Contains(r.source[:min(len(r.source), longestOption)], "]") {
		r.until("]")
	}
}

func (r *texReader) balanced(opening, closing byte) string {
	depth := 0
	for i := 0; i < len(r.source); i++ {
		switch r.source[i] {
		case '\\':
			i++
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return r.take(i + 1)[1:i]
			}
		}
	}
	return r.take(len(r.source))[1:]
}

// block reads source as a block of its own, even in the preamble.
func (r *texReader) block(role draft.Role, source string) {
	r.EndParagraph()
	outer, preamble := r.Role, r.preamble
	r.Role, r.preamble = role, false
	r.read(source)
	r.EndParagraph()
	r.Role, r.preamble = outer, preamble
}

// inlineMath keeps what a reader would say as a word, such as the k of "k-means"
// or a Greek letter, and leaves a gap for the rest.
func (r *texReader) inlineMath(formula string) {
	const longestWord = 16
	if len(formula) > longestWord || strings.ContainsAny(formula, "=<>+/(|,") {
		r.write("…")
		return
	}
	if raised, found := strings.CutPrefix(formula, "^"); found {
		formula = draft.Superscript(raised)
	}
	r.read(strings.NewReplacer("_", "", "^", "").Replace(formula))
}

func (r *texReader) displayMath(formula string) {
	r.verbatim(strings.NewReplacer("\n", " ", "\t", " ").Replace(formula))
}

func (r *texReader) verbatim(text string) {
	if r.EndParagraph(); !r.preamble {
		for line := range strings.Lines(text) {
			r.Add(draft.Aside, line)
		}
	}
}
