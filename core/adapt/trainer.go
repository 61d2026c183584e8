package adapt

import (
	"context"
	"slices"

	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/vocab"
)

const (
	// LeastDocuments is how many must have decisions, so that some can be held out.
	LeastDocuments = 3
	// MostDocuments is how many a model remembers.
	MostDocuments = 10_000
	// mostExercises is how many the correction is fitted to, and the model is scored on.
	mostExercises = 500
	// MostLessons is how many the judge of concepts is tuned on.
	MostLessons = 700
)

// Trainer makes a model from a user's decisions.
type Trainer struct {
	prior   *Prior
	choice  Choice
	tags    *tagSet
	studies []study
	labels  map[uint32]Vector
}

type study struct {
	Memo
	done bool
	// These are kept for an exercise only. The evidence is for each vocabulary.
	sight    *sight
	evidence []*evidence
	before   []method.Keyphrase
}

// NewTrainer starts on documents that each have a decision, the latest first.
// The choice is the one in use. Without a prior, it can only rehearse.
func NewTrainer(prior *Prior, choice Choice, decided []Decisions) *Trainer {
	t := &Trainer{prior: prior, choice: choice, tags: newTagSet(decided), studies: make([]study, len(decided))}
	for i := range decided {
		t.studies[i].Decisions = decided[i]
	}
	return t
}

// NeedsMethod reports whether the offers for document i should come from the method in
// use. Quick's serve where they are only remembered, or where only concepts were kept.
func (t *Trainer) NeedsMethod(i int) bool {
	d := &t.studies[i].Decisions
	return i < mostExercises && (!t.indexed(d) || slices.ContainsFunc(d.Kept, func(tag Tag) bool { return tag.URI == "" }))
}

// NeedsParts reports whether the gist of document i should have them.
func (t *Trainer) NeedsParts(i int) bool { return i < MostLessons && t.choice.NeedsParts() }

func (t *Trainer) indexed(d *Decisions) bool {
	return slices.ContainsFunc(t.choice.Thesauri, func(thesaurus *Thesaurus) bool { return thesaurus.decides(d) })
}

// Study takes in document i, with a method's best Offers. The indexer may be nil if there
// is no vocabulary. Several documents may be studied at once, and any may be left out.
func (t *Trainer) Study(ctx context.Context, i int, x *Indexer, a *phrase.Analysis, gist Gist, list []method.Keyphrase) error {
	study, s := &t.studies[i], look(a, list, gist.Whole, t.tags)
	study.Memo = newMemo(study.Decisions, s)
	exercised := i < mostExercises || t.prior == nil || i < MostLessons && t.indexed(&study.Decisions)
	for _, thesaurus := range t.choice.Thesauri {
		matches := x.matcher.Find(thesaurus.Vocabulary, a)
		if thesaurus.decides(&study.Decisions) {
			study.Matched = sortedSet(append(study.Matched, matchedKeys(thesaurus, matches)...))
		}
		if exercised {
			e, err := x.gather(ctx, thesaurus, a, gist, matches)
			if study.evidence = append(study.evidence, e); err != nil {
				return err
			}
		}
	}
	if exercised {
		study.sight = s
	}
	if i < mostExercises && t.prior != nil {
		study.before = t.listInUse(study, a, list)
	}
	study.done = true
	return nil
}

func matchedKeys(t *Thesaurus, matches []vocab.Match) (keys []uint32) {
	for i := range matches {
		if len(matches[i].Occurrences) > 0 {
			keys = append(keys, conceptKey(t.URI(matches[i].ID)))
		}
	}
	return keys
}

// listInUse is what would be suggested now, if the document were new.
func (t *Trainer) listInUse(s *study, a *phrase.Analysis, list []method.Keyphrase) []method.Keyphrase {
	var h *hearing
	if current := t.choice.Model; current != nil {
		h = current.memory.hear(look(a, list, s.Vector, current.memory.tags), s.Decisions.Document)
		list = current.rank(h, Offers)
	}
	if len(s.evidence) > 0 {
		list = t.choice.merge(s.evidence, h, list)
	}
	return slices.Clone(list[:min(len(list), listLength)])
}
