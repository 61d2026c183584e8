package cli

import (
	"cmp"
	"fmt"
	"strings"

	"catchword/app"
	"catchword/core/vocab"
	"catchword/library"
)

type excludeBranchCommand struct {
	Concept string `arg:"" optional:"" help:"A label or a URI. With none, the excluded branches are listed."`
	Undo    bool   `help:"Let the branch be suggested again."`
	computing
}

func (c *excludeBranchCommand) Run(s *session) error {
	c.apply(s)
	return s.steering(func(desk *app.Desk) error {
		terms, err := desk.Terms()
		if err != nil {
			return err
		}
		if concept, found := terms.Resolve(c.Concept, ""); found || c.Undo {
			_, err = desk.ExcludeBranch(cmp.Or(concept.URI, c.Concept), !c.Undo)
		} else if c.Concept != "" {
			return fmt.Errorf(`no one concept is called %q; "catchword vocabulary find" gives URIs`, c.Concept)
		}
		for _, uri := range desk.Library.Policy().Control.Excluded {
			concept, _ := terms.Concept(uri, "")
			s.printf("%s\t%s\n", oneLine(concept.Label), oneLine(uri))
		}
		return err
	})
}

type findConceptsCommand struct {
	Text []string `arg:"" help:"The starts of a label's words, a notation or a URI."`
	Top  positive `default:"10" help:"The most concepts."`
	Lang string   `placeholder:"CODE" help:"The language to show them in."`
	textOrJSONL
}

// Validate is called by the parser.
func (c *findConceptsCommand) Validate() error { return parseLanguage(&c.Lang) }

type foundConcept struct {
	URI          string   `json:"uri"`
	Label        string   `json:"label"`
	Kind         string   `json:"kind"`
	Vocabulary   string   `json:"vocabulary"`
	Notation     string   `json:"notation,omitempty"`
	ScopeNote    string   `json:"scope_note,omitempty"`
	Alternatives []string `json:"alternatives"`
	Broader      []string `json:"broader"`
	Narrower     []string `json:"narrower"`
	Related      []string `json:"related"`
}

func (c *findConceptsCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		terms, err := desk.Terms()
		if err != nil || terms.Empty() {
			return cmp.Or(err, fmt.Errorf("%w in use", library.ErrNoVocabulary))
		}
		typed := strings.Join(c.Text, " ")
		concepts := terms.Complete(typed, c.Lang, min(int(c.Top), 1000))
		if concept, found := terms.Resolve(typed, c.Lang); found && len(concepts) == 0 {
			concepts = append(concepts, concept)
		}
		s.noteIfNone(len(concepts), c.Format, "no concepts found")
		for _, concept := range concepts {
			found := foundConcept{
				concept.URI, concept.Label, concept.Kind.String(), concept.Vocabulary, concept.Notation, concept.ScopeNote,
				list(concept.Alternatives), labelsOf(concept.Broader), labelsOf(concept.Narrower), labelsOf(concept.Related),
			}
			if c.Format == formatJSONL {
				s.print(app.JSONLine(found))
			} else {
				s.print(found.text())
			}
		}
		return nil
	})
}

func labelsOf(links []vocab.Link) []string {
	labels := make([]string, len(links))
	for i, link := range links {
		labels[i] = link.Label
	}
	return labels
}

func (c foundConcept) text() []byte {
	text := fmt.Appendf(nil, "%s\t%s\n", oneLine(c.Label), oneLine(c.URI))
	for _, line := range [][]string{
		{"Notation", c.Notation},
		{"Scope note", c.ScopeNote},
		append([]string{"Used for"}, c.Alternatives...),
		append([]string{"Broader"}, c.Broader...),
		append([]string{"Narrower"}, c.Narrower...),
		append([]string{"Related"}, c.Related...),
	} {
		if values := strings.Join(line[1:], "; "); values != "" {
			text = fmt.Appendf(text, "  %s: %s\n", line[0], oneLine(values))
		}
	}
	return text
}

type termCandidatesCommand struct {
	Top positive `default:"50" help:"The most phrases."`
}

func (c *termCandidatesCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		candidates, err := desk.TermCandidates(s.ctx, int(c.Top))
		for _, candidate := range candidates {
			s.printf("%d\t%d\t%s\n", candidate.Documents, candidate.Kept, oneLine(candidate.Phrase))
		}
		return err
	})
}
