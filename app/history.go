package app

import (
	"errors"
	"slices"
	"sync"

	"catchword/library"
)

// maxSteps bounds the memory of a long day's history.
const maxSteps = 1000

// ErrNothingToUndo is for Undo or Redo at an end of the history.
var ErrNothingToUndo = errors.New("there is no step to take back or to repeat")

// StepKind says what the user did.
type StepKind int

// The kinds of step. NoStep changed nothing.
const (
	NoStep StepKind = iota
	// StepEdit is any change to one open document.
	StepEdit
	StepTag
	StepReview
	StepCorrect
	StepRename
	StepMerge
	StepAlias
	StepBlock
	StepAccept
	StepRule
	StepSetting
)

// Step is one action of the user's, on any number of documents.
type Step struct {
	Kind StepKind
	// Phrase is the tag that it was about, if there is one.
	Phrase string
	// IDs are the documents that it changed.
	IDs []library.ID
	// Spared counts the documents in which an undo or a redo left a later decision alone.
	Spared int
}

// delta is a step with the states before and after it.
type delta struct {
	Step
	verdicts map[library.ID][2]Verdict
	policies [2]library.Policy
}

// history lasts as long as its desk. Its lock is held while a step is written.
type history struct {
	mu           sync.Mutex
	done, undone []delta
}

// perform changes documents and the policy, all or nothing, as one step of the history.
func (d *Desk) perform(step Step, ids []library.ID, change func(*library.Document), adjust func(*library.Policy)) (Step, error) {
	h := &d.history
	h.mu.Lock()
	defer h.mu.Unlock()
	made, err := d.revise(step, ids, change, adjust)
	if err == nil && made.Kind != NoStep {
		h.done, h.undone = append(slices.Delete(h.done, 0, max(len(h.done)+1-maxSteps, 0)), made), nil
	}
	return made.Step, err
}

func (d *Desk) revise(step Step, ids []library.ID, change func(*library.Document), adjust func(*library.Policy)) (delta, error) {
	l, err := d.lens()
	if err != nil {
		return delta{}, err
	}
	made := delta{Step: step, verdicts: map[library.ID][2]Verdict{}}
	err = d.Library.Revise(ids, func(doc *library.Document) bool {
		if _, repeated := made.verdicts[doc.ID]; repeated {
			return false
		}
		before := VerdictOf(&doc.Entry)
		l.apply(doc)
		change(doc)
		after := VerdictOf(&doc.Entry)
		if after.Equal(before) {
			return false
		}
		made.IDs, made.verdicts[doc.ID] = append(made.IDs, doc.ID), [2]Verdict{before, after}
		return true
	}, func(policy *library.Policy) {
		if adjust != nil {
			made.policies[0] = policy.Clone()
			adjust(policy)
			made.policies[1] = policy.Clone()
		}
	})
	if err != nil || len(made.IDs) == 0 && made.policies[0].Equal(made.policies[1]) {
		return delta{}, err
	}
	return made, nil
}

// Record stores a change that was made to a document in memory, as one step.
// What was decided elsewhere since the document was loaded stays.
func (d *Desk) Record(before, after Verdict) error {
	_, err := d.perform(Step{Kind: StepEdit}, []library.ID{after.ID}, func(doc *library.Document) {
		(&patcher{force: true}).entry(&doc.Entry, before, after)
	}, nil)
	return err
}

// Undo takes back the last step, but for whatever has been decided otherwise since.
func (d *Desk) Undo() (Step, error) { return d.replay(&d.history.done, &d.history.undone) }

// Redo repeats the last step undone, with the same care.
func (d *Desk) Redo() (Step, error) { return d.replay(&d.history.undone, &d.history.done) }

// replay reverses the last delta of one list. What that really changed goes on
// the other, so that reversing it again restores just that.
func (d *Desk) replay(from, to *[]delta) (Step, error) {
	h := &d.history
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(*from) == 0 {
		return Step{}, ErrNothingToUndo
	}
	last := (*from)[len(*from)-1]
	step, spared := Step{Kind: last.Kind, Phrase: last.Phrase}, 0
	made, err := d.revise(step, last.IDs, func(doc *library.Document) {
		var p patcher
		if p.entry(&doc.Entry, last.verdicts[doc.ID][1], last.verdicts[doc.ID][0]); p.spared {
			spared++
		}
	}, func(policy *library.Policy) { new(patcher).policy(policy, last.policies[1], last.policies[0]) })
	if err != nil {
		return Step{}, err
	}
	if *from = slices.Delete(*from, len(*from)-1, len(*from)); made.Kind != NoStep {
		*to = append(*to, made)
	}

	step.IDs, step.Spared = made.IDs, spared
	return step, nil
}

// forget drops removed documents from the steps, and the steps that were only about them.
func (h *history) forget(ids []library.ID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	gone := make(map[library.ID]bool, len(ids))
	for _, id := range ids {
		gone[id] = true
	}
	for _, steps := range []*[]delta{&h.done, &h.undone} {
		for i := range *steps {
			step := &(*steps)[i]
			step.IDs = slices.DeleteFunc(slices.Clone(step.IDs), func(id library.ID) bool { return gone[id] })
		}
		*steps = slices.DeleteFunc(*steps, func(step delta) bool { return len(step.IDs) == 0 && step.policies[0].Equal(step.policies[1]) })
	}
}
