package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catchword/app"
	"catchword/core/lang"
	"catchword/library"
)

type vocabularyCommands struct {
	Add        addVocabularyCommand    `cmd:"" help:"Load a vocabulary or a new edition of one, and return when all is ready."`
	List       listVocabulariesCommand `cmd:"" default:"withargs" help:"List the vocabularies."`
	Remove     removeVocabularyCommand `cmd:"" help:"Remove a vocabulary. Your decisions stay."`
	Use        useVocabularyCommand    `cmd:"" help:"Choose the vocabulary to suggest from, and whether free phrases are suggested too."`
	Exclude    excludeBranchCommand    `cmd:"" help:"Never suggest a concept, or any below it."`
	Find       findConceptsCommand     `cmd:"" help:"Look up concepts, with their notes and their broader and narrower terms."`
	Candidates termCandidatesCommand   `cmd:"" help:"List frequent free phrases that no vocabulary has."`
}

type addVocabularyCommand struct {
	File string `arg:"" help:"SKOS (Turtle, RDF/XML, N-Triples), MeSH XML, MARC authority records, Annif TSV or CSV, or one term to a line; plain, gz, bz2 or zip."`
	Name string `placeholder:"NAME" help:"Its name. The default is the file's, or that of the vocabulary of which it is a new edition."`
	Lang string `aliases:"language" placeholder:"CODE" help:"The language to show concepts in, and that of labels which state none. The default is each document's."`
	computing
}

// Validate is called by the parser.
func (c *addVocabularyCommand) Validate() error { return parseLanguage(&c.Lang) }

func (c *addVocabularyCommand) Run(s *session) error {
	c.apply(s)
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		bar := newProgress(s.Stderr, "Reading")
		loaded, err := desk.AddVocabulary(ctx, app.VocabularyFile{Path: c.File, Name: c.Name, Lang: c.Lang}, bar.set)
		if bar.clear(); err != nil {
			return err
		}
		s.print(loadedText(loaded))
		if err = errors.Join(s.out.Flush(), refine(ctx, s, desk)); ctx.Err() != nil {
			return errors.New("interrupted; its labels match already, and the same command goes on with its vectors")
		} else if err == nil && loaded.Linked+loaded.Relabelled > 0 {
			err = s.index(desk.Library)
		}
		return err
	})
}

func loadedText(l app.Loaded) []byte {
	text := fmt.Appendf(nil, "Loaded %s from %s: %s with %s and %s, in %s.\n", oneLine(l.Name), l.Format,
		counted(l.Concepts, "concept"), counted(l.Labels, "label"), counted(l.Links, "link"), languageNames(l.Languages))
	for _, line := range []struct {
		holds bool
		text  string
	}{
		{l.Scheme.Code != "", fmt.Sprintf("It is %s, and is exported as such.", oneLine(l.Scheme.Name))},
		{l.Deprecated > 0, fmt.Sprintf("Skipped %s.", counted(l.Deprecated, "deprecated concept"))},
		{l.Unlabelled > 0, fmt.Sprintf("Skipped %s with no label.", counted(l.Unlabelled, "concept"))},
		{l.Unlinked > 0, fmt.Sprintf("Skipped %s to terms that the file lacks.", counted(l.Unlinked, "link"))},
		{l.Replaced, fmt.Sprintf("It replaces the last edition: %d new, %d dropped.", l.New, l.Dropped)},
		{l.Relabelled > 0, fmt.Sprintf("Gave the preferred label to %s.", counted(l.Relabelled, "decision"))},
		{l.Linked > 0, fmt.Sprintf("Found the concept for %s on free phrases.", counted(l.Linked, "decision"))},
		{l.Stranded > 0, fmt.Sprintf("Kept %s on concepts that were dropped.", counted(l.Stranded, "decision"))},
	} {
		if line.holds {
			text = append(text, line.text+"\n"...)
		}
	}
	return text
}

func languageNames(codes []string) string {
	const most = 5
	var names []string
	for _, code := range codes[:min(len(codes), most)] {
		names = append(names, lang.Name(code))
	}
	if len(codes) > most {
		names = append(names, fmt.Sprintf("%d more", len(codes)-most))
	}
	return strings.Join(names, ", ")
}

type listVocabulariesCommand struct {
	textOrJSONL
}

type listedVocabulary struct {
	Name      string   `json:"name"`
	Concepts  int      `json:"concepts"`
	Labels    int      `json:"labels"`
	Languages []string `json:"languages"`
	Scheme    string   `json:"scheme,omitempty"`
	Used      bool     `json:"used"`
	Ready     bool     `json:"ready"`
}

func (c *listVocabulariesCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		infos, err := desk.Vocabularies()
		if err != nil {
			return err
		}
		s.noteIfNone(len(infos), c.Format, `no vocabularies; "catchword vocabulary add" loads one`)
		control := desk.Library.Policy().Control
		for _, info := range infos {
			blocks, err := desk.Library.VectorBlocks(info)
			if err != nil {
				return err
			}
			v := listedVocabulary{info.Name, info.Concepts, info.Labels, info.Languages, info.Scheme.Code, control.Uses(info, infos), blocks == info.Blocks()}
			if c.Format == formatJSONL {
				s.print(app.JSONLine(v))
			} else {
				s.printf("%s\t%s\t%s\t%s\n", oneLine(v.Name), counted(v.Concepts, "concept"), strings.Join(v.Languages, ","), v.state(control))
			}
		}
		return nil
	})
}

func (v listedVocabulary) state(control library.Control) string {
	state := "not in use"
	if v.Used && control.Only {
		state = "in use, with no free phrases"
	} else if v.Used {
		state = "in use"
	}
	if !v.Ready {
		state += "; its vectors are not all computed"
	}
	return state
}

type removeVocabularyCommand struct {
	Name string `arg:"" help:"As \"catchword vocabulary list\" has it."`
	computing
}

func (c *removeVocabularyCommand) Run(s *session) error {
	c.apply(s)
	return s.steering(func(desk *app.Desk) error { return desk.RemoveVocabulary(c.Name) })
}

// steering changes what vocabularies do, and then suggests anew for the inbox.
func (s *session) steering(change func(*app.Desk) error) error {
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		if err := change(desk); err != nil {
			return err
		}
		return refine(ctx, s, desk)
	})
}

type useVocabularyCommand struct {
	Name string `arg:"" optional:"" help:"The one to use. The default is all."`
	Only bool   `xor:"use" help:"Suggest its concepts only, and no free phrases."`
	None bool   `xor:"use" help:"Use no vocabulary."`
	computing
}

func (c *useVocabularyCommand) Run(s *session) error {
	c.apply(s)
	return s.steering(func(desk *app.Desk) error {
		excluded := slices.Clone(desk.Library.Policy().Control.Excluded)
		_, err := desk.SetControl(library.Control{Vocabulary: c.Name, Only: c.Only, Off: c.None, Excluded: excluded})
		return err
	})
}
