package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"catchword/core/vocab"
	"catchword/core/vocab/parse"
	"catchword/library"
)

// VocabularyFile is a vocabulary to load. Only its path is needed.
type VocabularyFile struct {
	Path string
	// Name is by default that of the vocabulary of which this is a new edition, or else the file's.
	Name string
	// Lang is as in vocab.Options.
	Lang string
}

// Loaded says what came of loading a vocabulary.
type Loaded struct {
	library.VocabularyInfo
	// Replaced says that it is a new edition, with some concepts that are New and some Dropped.
	Replaced     bool
	New, Dropped int
	// Relabelled counts the decisions that took a concept's preferred label, and Linked the free ones that became concepts.
	Relabelled, Linked int
	// Stranded counts those on concepts that were dropped. They stay as they are.
	Stranded int
}

// Vocabularies lists the library's vocabularies by name.
func (d *Desk) Vocabularies() ([]library.VocabularyInfo, error) { return d.Library.Vocabularies() }

// AddVocabulary loads a vocabulary, or a new edition of one, and has the decisions
// follow it. Its labels match at once. Its vectors and new suggestions are left for Refine.
func (d *Desk) AddVocabulary(ctx context.Context, file VocabularyFile, report func(done, total int)) (loaded Loaded, err error) {
	defer collector.working()()
	defer debug.FreeOSMemory() // Reading takes many times the memory of using.
	built, old, err := d.buildVocabulary(ctx, &file, report)
	if err != nil {
		return loaded, fmt.Errorf("%s: %w", file.Path, withoutPath(err))
	}
	if loaded.VocabularyInfo, err = d.Library.PutVocabulary(file.Name, built); err != nil {
		return loaded, err
	}
	v, err := d.Library.Vocabulary(loaded.VocabularyInfo)
	if err != nil {
		return loaded, err
	}
	if loaded.Replaced = old != nil; loaded.Replaced {
		shared := sharedConcepts(old, v)
		loaded.New, loaded.Dropped = v.Concepts-shared, old.Concepts-shared
		loaded.Stranded, err = d.stranded(old, v)
	}
	return loaded, errors.Join(err, d.linkDecisions(&loaded))
}

// buildVocabulary settles the file's name, and returns the edition that it replaces, if any.
func (d *Desk) buildVocabulary(ctx context.Context, file *VocabularyFile, report func(done, total int)) (built []byte, old *vocab.Vocabulary, err error) {
	source, err := parse.File(ctx, d.Engine.Abs(file.Path), report)
	if err != nil {
		return nil, nil, err
	}
	if built, err = vocab.Build(source, vocab.Options{Lang: file.Lang}); err != nil {
		return nil, nil, err
	}
	v, err := vocab.Open(built)
	if err == nil {
		old, err = d.predecessor(v, file)
	}
	if err == nil && old != nil && old.Chosen && file.Lang == "" && (v.Speaks(old.Lang) || v.Unstated()) {
		built, err = vocab.Build(source, vocab.Options{Lang: old.Lang})
	}
	return built, old, cmp.Or(err, ctx.Err())
}

// predecessor finds the edition that a vocabulary replaces. Unless the user named it, they must
// share concepts: any, if the files have one name, and otherwise most, in one language.
func (d *Desk) predecessor(v *vocab.Vocabulary, file *VocabularyFile) (found *vocab.Vocabulary, err error) {
	infos, err := d.Library.Vocabularies()
	given := library.Tidy(file.Name)
	name := cmp.Or(given, library.Tidy(parse.BareName(file.Path)), "vocabulary")
	for _, info := range infos {
		old, err := d.Library.Vocabulary(info)
		named := strings.EqualFold(info.Name, name)
		if errors.Is(err, library.ErrDamaged) && named { // Loading it again mends it.
			file.Name = info.Name
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		shared := sharedConcepts(old, v)
		if named && (given != "" || shared > 0) ||
			found == nil && given == "" && 2*shared >= max(old.Concepts, v.Concepts) && v.Speaks(old.Lang) {
			found = old
		}
	}
	if file.Name = name; found != nil {
		file.Name = found.Name
	}
	for n := 2; found == nil && slices.ContainsFunc(infos, func(info library.VocabularyInfo) bool { return strings.EqualFold(info.Name, file.Name) }); n++ {
		file.Name = name + "-" + strconv.Itoa(n)
	}
	return found, err
}

func sharedConcepts(a, b *vocab.Vocabulary) (shared int) {
	for id := range vocab.ID(a.Concepts) {
		if _, found := b.ByURI(a.URI(id)); found {
			shared++
		}
	}
	return shared
}

func (d *Desk) stranded(old, current *vocab.Vocabulary) (count int, err error) {
	err = d.eachEntry(func(e *library.Entry) {
		for _, decision := range e.Decisions {
			_, was := old.ByURI(decision.URI)
			if _, is := current.ByURI(decision.URI); was && !is && decision.State.Kept() {
				count++
			}
		}
	})
	return count, err
}

// RemoveVocabulary deletes a vocabulary. Decisions stay, with their URIs, and new suggestions are left for Refine.
func (d *Desk) RemoveVocabulary(name string) error { return d.Library.RemoveVocabulary(name) }

// SetControl says how vocabularies steer suggestions. What it hides goes at once, and the rest is left for Refine.
func (d *Desk) SetControl(control library.Control) (Step, error) {
	if control.Vocabulary != "" && control.Vocabulary != d.Library.Policy().Control.Vocabulary {
		info, err := d.Library.VocabularyNamed(control.Vocabulary)
		if control.Vocabulary = info.Name; err != nil {
			return Step{}, err
		}
	}
	return d.adjust(StepSetting, "", func(p *library.Policy) { p.Control = control })
}

// ExcludeBranch keeps a concept and all below it from being suggested, or lets them be again.
func (d *Desk) ExcludeBranch(uri string, excluded bool) (Step, error) {
	return d.adjust(StepSetting, "", func(p *library.Policy) {
		if at := slices.Index(p.Control.Excluded, uri); at >= 0 && !excluded {
			p.Control.Excluded = slices.Delete(p.Control.Excluded, at, at+1)
		} else if at < 0 && excluded {
			p.Control.Excluded = append(p.Control.Excluded, uri)
		}
	})
}
