package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"catchword/core/method"
	"catchword/library"
)

var (
	// ErrEmptyPhrase is for a tag, an alias or a search that is blank.
	ErrEmptyPhrase = errors.New("a phrase cannot be empty")
	// ErrNoSuchTag means that no document has a tag.
	ErrNoSuchTag = errors.New("no document has this tag")
)

func notBlank(phrases ...string) error {
	if slices.ContainsFunc(phrases, func(phrase string) bool { return library.Fold(phrase) == "" }) {
		return ErrEmptyPhrase
	}
	return nil
}

// carriers returns the documents that have any of some tags, and a test for those tags.
func (d *Desk) carriers(tags []string) ([]library.ID, func(library.Decision) bool, error) {
	table, err := d.tags()
	if err != nil {
		return nil, nil, err
	}
	spellings := map[string]bool{}
	for _, tag := range tags {
		known := table.spellings(tag)
		if len(known) == 0 {
			return nil, nil, fmt.Errorf("%w: %s", ErrNoSuchTag, tag)
		}
		for _, spelling := range known {
			spellings[spelling] = true
		}
	}
	is := func(d library.Decision) bool { return d.State.Kept() && spellings[d.Phrase] }
	rows, err := d.Shelf().where(func(r *row) bool { return slices.ContainsFunc(r.tags, func(tag string) bool { return spellings[tag] }) })
	return idsOf(rows), is, err
}

// RenameTag renames a tag in every document. The old name stays as an alias, so
// that it is not suggested beside the new.
func (d *Desk) RenameTag(from, to string) (Step, error) {
	return d.mergeTags(StepRename, []string{from}, to)
}

// MergeTags is like RenameTag, for several tags. A document that has any of them
// gets the one, even if it had that rejected.
func (d *Desk) MergeTags(from []string, into string) (Step, error) {
	return d.mergeTags(StepMerge, from, into)
}

func (d *Desk) mergeTags(kind StepKind, from []string, into string) (Step, error) {
	into = library.Tidy(into)
	ids, merged, err := d.carriers(from)
	terms, termsErr := d.Terms()
	if err := errors.Join(err, termsErr, notBlank(into)); err != nil {
		return Step{}, err
	}
	return d.perform(Step{Kind: kind, Phrase: into}, ids, func(doc *library.Document) { retag(&doc.Entry, merged, into, terms) }, func(p *library.Policy) {
		p.Aliases = withoutAlias(p.Aliases, into)
		for _, tag := range from {
			addAlias(p, tag, into)
		}
	})
}

// retag puts one tag in the place of the first of those that are merged.
func retag(e *library.Entry, merged func(library.Decision) bool, into string, terms *Terms) {
	at := slices.IndexFunc(e.Decisions, merged)
	if at < 0 {
		return
	}
	result, concept := e.Decisions[at], terms.Link(library.Decision{Phrase: into}, e.Lang)
	into = concept.Phrase
	if i := e.DecisionOn(library.Decision{Phrase: into}); i >= 0 && e.Decisions[i].State.Kept() {
		result = e.Decisions[i]
	}
	if result.Phrase != into {
		result.Phrase, result.Time = into, time.Now().Unix()
		// A URI that no vocabulary knows stays, since the new name may be its label.
		if concept.URI != "" || result.URI != "" && terms.Link(library.Decision{Phrase: result.URI}, e.Lang).URI != "" {
			result.URI = concept.URI
		}
	}
	var decisions []library.Decision
	for i, d := range e.Decisions {
		if merged(d) {
			e.KeepPlace(d.Phrase, into)
		}
		if i == at {
			decisions = append(decisions, result)
		} else if !merged(d) && !e.SameTag(d.Phrase, into) {
			decisions = append(decisions, d)
		}
	}
	e.Decisions = decisions
}

// DeleteTag takes a tag off every document, and drops the rules that give it.
func (d *Desk) DeleteTag(tag string) (Step, error) {
	ids, deleted, err := d.carriers([]string{tag})
	if err != nil {
		return Step{}, err
	}
	return d.perform(Step{Kind: StepTag, Phrase: tag}, ids, func(doc *library.Document) {
		doc.Decisions = slices.DeleteFunc(slices.Clone(doc.Decisions), deleted)
	}, func(p *library.Policy) {
		resolve := p.Resolver()
		p.Rules = slices.DeleteFunc(p.Rules, func(rule library.Rule) bool { return sameSpelling(resolve(rule.Tag), tag) })
	})
}

func (d *Desk) adjust(kind StepKind, phrase string, adjust func(*library.Policy)) (Step, error) {
	return d.perform(Step{Kind: kind, Phrase: library.Tidy(phrase)}, nil, nil, adjust)
}

// Alias has one phrase suggested wherever another or a variant of it would be.
// It changes no decision.
func (d *Desk) Alias(from, to string) (Step, error) {
	if err := notBlank(from, to); err != nil {
		return Step{}, err
	}
	return d.adjust(StepAlias, from, func(p *library.Policy) { addAlias(p, from, to) })
}

func addAlias(p *library.Policy, from, to string) {
	alias := library.Alias{From: library.Tidy(from), To: library.Tidy(to)}
	if alias.From == alias.To || slices.Contains(p.Aliases, alias) {
		return
	}
	// If the aliases led from the new name to the old, the newest wish wins.
	if p.Aliases = withoutAlias(p.Aliases, from); sameSpelling(p.Resolver()(to), from) {
		p.Aliases = withoutAlias(p.Aliases, to)
	}
	p.Aliases = append(p.Aliases, alias)
}

func withoutAlias(aliases []library.Alias, from string) []library.Alias {
	return slices.DeleteFunc(aliases, func(alias library.Alias) bool { return sameSpelling(alias.From, from) })
}

// Unalias has a phrase suggested as itself again.
func (d *Desk) Unalias(from string) (Step, error) {
	return d.adjust(StepAlias, from, func(p *library.Policy) { p.Aliases = withoutAlias(p.Aliases, from) })
}

// Block keeps whole phrases and their variants from being suggested. It changes no decision.
func (d *Desk) Block(phrases ...string) (Step, error) {
	if err := notBlank(phrases...); err != nil {
		return Step{}, err
	}
	return d.adjust(StepBlock, strings.Join(phrases, "; "), func(p *library.Policy) {
		blocked := spellingsOf(p.Blocked)
		for _, phrase := range phrases {
			if key := library.Fold(phrase); !blocked[key] {
				p.Blocked, blocked[key] = append(p.Blocked, library.Tidy(phrase)), true
			}
		}
	})
}

// Unblock lets phrases be suggested again.
func (d *Desk) Unblock(phrases ...string) (Step, error) {
	freed := spellingsOf(phrases)
	return d.adjust(StepBlock, strings.Join(phrases, "; "), func(p *library.Policy) {
		p.Blocked = slices.DeleteFunc(p.Blocked, func(old string) bool { return freed[library.Fold(old)] })
	})
}

func spellingsOf(phrases []string) map[string]bool {
	folded := make(map[string]bool, len(phrases))
	for _, phrase := range phrases {
		folded[library.Fold(phrase)] = true
	}
	return folded
}

// SetOnlyMyTags hides or shows the suggestions that are no tag of the user's.
func (d *Desk) SetOnlyMyTags(on bool) (Step, error) {
	return d.adjust(StepSetting, "", func(p *library.Policy) { p.OnlyMyTags = on })
}

// SetFolderTags says whether later imports tag files with the names of their folders.
func (d *Desk) SetFolderTags(on bool) (Step, error) {
	return d.adjust(StepSetting, "", func(p *library.Policy) { p.FolderTags = on })
}

// SetStyle sets the style of new documents. Those in the library keep theirs.
func (d *Desk) SetStyle(style method.Style) (Step, error) {
	return d.adjust(StepSetting, "", func(p *library.Policy) { p.Style = string(style) })
}
