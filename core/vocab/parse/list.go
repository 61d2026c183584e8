package parse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"catchword/core/vocab"
)

var (
	quotedCell = regexp.MustCompile(`(?m)^"([^"]|"")*"[,; ]*$`)
	bullet     = regexp.MustCompile(`^[-*•]\s+`)
	listHeader = regexp.MustCompile(`(?i)^(label(_\w+)?|preflabel|terms?|keywords?|tags?)$`)
)

// list reads one term to a line. Commas belong to the term, as in "Anemia, Sickle Cell".
func list(text, ending string) (*vocab.Source, error) {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "sep=;"), "sep=,")
	if ending == ".csv" {
		text = quotedCell.ReplaceAllStringFunc(text, unwrapped)
	}
	lines := strings.Split(text, "\n")
	if err := oneColumn(lines, ending); err != nil {
		return nil, err
	}
	source, afterGap := &vocab.Source{Format: "a list of terms"}, false
	for i, line := range lines {
		switch term := termIn(line); {
		case len(term) > vocab.MaxLabel:
			return nil, fmt.Errorf("line %d is too long for a term; a list has one term to a line", i+1)
		case term == "":
			afterGap = true
		case ending != ".txt" && (len(source.Drafts) == 0 || afterGap && i < titleRows) && listHeader.MatchString(term):
			source.Drafts = nil // What stands apart above the header is a title.
		default:
			source.Drafts, afterGap = append(source.Drafts, vocab.Draft{URI: localURI(term), Texts: []vocab.Text{{Value: term}}}), false
		}
	}
	return source, nil
}

// unwrapped moves a cell's line breaks to its end, so that later lines keep their numbers.
func unwrapped(cell string) string {
	return strings.ReplaceAll(cell, "\n", " ") + strings.Repeat("\n", strings.Count(cell, "\n"))
}

// termIn returns "" for a blank line, a comment, a rule or the fence of a pasted block.
func termIn(line string) string {
	term := bullet.ReplaceAllString(strings.TrimSpace(strings.TrimRight(line, ",; \t")), "")
	if inner, quoted := strings.CutPrefix(term, `"`); quoted && strings.HasSuffix(inner, `"`) && !strings.Contains(strings.ReplaceAll(inner[:len(inner)-1], `""`, ""), `"`) {
		term = strings.ReplaceAll(inner[:len(inner)-1], `""`, `"`)
	}
	if term = vocab.Tidy(term); isComment(term) || strings.HasPrefix(term, "```") || strings.Trim(term, "-=_* ") == "" {
		return ""
	}
	return term
}

// oneColumn refuses a table whose columns are not named, since any of them might be the label.
func oneColumn(lines []string, ending string) error {
	separators := "\t;"
	if ending == ".csv" {
		separators += ","
	}
	for _, separator := range separators {
		rows, _ := split(strings.Join(lines[:min(len(lines), 1000)], "\n"), separator)
		wide := slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
			return len(slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })) < 2
		})
		if len(wide) > 0 && (separator == '\t' || 10*len(wide) >= 9*len(rows)) {
			return fmt.Errorf(`line %d has several columns, and no header says which is the label; add a first line such as "uri,label,notation"`, wide[0].line)
		}
	}
	return nil
}
