package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"catchword/library"
)

// ProposeRule lists the documents that a rule would tag now.
func (d *Desk) ProposeRule(ctx context.Context, rule library.Rule) ([]Proposed, error) {
	if err := notBlank(rule.Query, rule.Tag); err != nil {
		return nil, err
	}
	ids, _, err := d.Library.Search(ctx, library.Query{Text: rule.Query})
	if err != nil {
		return nil, err
	}
	tag := d.Library.Policy().Resolver()(library.Tidy(rule.Tag))
	return d.propose(ctx, ids, true, func(*library.Document) []string { return []string{tag} })
}

// AddRule tags the documents that a search finds, now and at later imports. It
// never overrules a decision.
func (d *Desk) AddRule(ctx context.Context, rule library.Rule) (Step, error) {
	rule = library.Rule{Query: library.Tidy(rule.Query), Tag: library.Tidy(rule.Tag)}
	proposed, err := d.ProposeRule(ctx, rule)
	if err != nil {
		return Step{}, err
	}
	ids, accept := accepting(proposed)
	return d.perform(Step{Kind: StepRule, Phrase: rule.Tag}, ids, accept, func(p *library.Policy) {
		if !slices.ContainsFunc(p.Rules, func(old library.Rule) bool { return sameRule(old, rule) }) {
			p.Rules = append(p.Rules, rule)
		}
	})
}

// RemoveRule ends a rule. The tags that it gave stay.
func (d *Desk) RemoveRule(rule library.Rule) (Step, error) {
	return d.adjust(StepRule, rule.Tag, func(p *library.Policy) {
		p.Rules = slices.DeleteFunc(p.Rules, func(old library.Rule) bool { return sameRule(old, rule) })
	})
}

// given returns the tags that the rules and its folders give an item, which
// belongs to a known entry or to an empty one.
func (l *lens) given(item *library.Item, known library.Entry) (tags []string) {
	if item.Document != nil {
		known.Source, known.Lang = item.Source, item.Lang
		known.Title = known.Corrections.Over(library.Facts{Title: item.Document.Title}).Title
	}
	if l.policy.FolderTags {
		tags = l.folderTags(known.Lang, item.Folders)
	}
	if item.Document == nil {
		return tags
	}
	// A search finds tags too, and so those that the item is about to get.
	known.Decisions = slices.Concat(known.Decisions, item.Subjects)
	for _, tag := range tags {
		known.Decisions = append(known.Decisions, library.Decision{Phrase: tag, State: library.Added})
	}
	for _, tag := range l.policy.RuleTags(&library.Document{Entry: known, Text: item.Document}) {
		tags = append(tags, l.resolve(tag))
	}
	return tags
}

// folderTags makes tags of the names that say something of their files.
func (l *lens) folderTags(code string, names []string) (tags []string) {
	for _, name := range names {
		name = library.Tidy(strings.ReplaceAll(name, "_", " "))
		if tag, ok := l.allow(code, name); ok && !isPlaceholder(name) && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// isPlaceholder knows the names that systems give folders, numbered or not.
func isPlaceholder(name string) bool {
	folded := library.Fold(name)
	switch strings.TrimRight(folded, " ()0123456789") {
	case "desktop", "documents", "downloads", "my documents", "new folder", "untitled folder", "temp", "tmp",
		"scrivania", "documenti", "scaricati", "download", "nuova cartella", "cartella senza titolo":
		return true
	}
	return folded == ""
}

// folderNames lists the names from a root down to a folder below it. A home
// folder's name is its owner's, and a drive has none.
func folderNames(root, below string) []string {
	var names []string
	if home, _ := os.UserHomeDir(); root != home && root != filepath.Dir(root) { // There may be no home.
		names = append(names, filepath.Base(root))
	}
	if below != "." {
		names = append(names, strings.Split(below, string(filepath.Separator))...)
	}
	return names
}
