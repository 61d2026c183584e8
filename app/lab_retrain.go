package app

import (
	"context"
	"errors"
	"fmt"
	"os"

	"catchword/core/method"
	"catchword/library"
)

// Lesson says which method to retrain, on what, and where its model goes.
type Lesson struct {
	Method string
	// Corpus is a path. If it is empty, the method learns from the library: from the
	// reviewed documents, or from all if it needs no keyphrases.
	Corpus string
	// Output is the path of a model file, which can then be named as a method. If it
	// is empty, the library keeps the model and uses it for that method.
	Output string
	// Failed, if set, is told of each record that cannot be read.
	Failed func(name string, err error)
}

// Teach retrains one of the published methods, and returns how many documents it learned from.
func (l Lab) Teach(ctx context.Context, lesson Lesson) (documents int, err error) {
	info, err := method.Describe(lesson.Method)
	switch {
	case err != nil:
		return 0, err
	case !info.Learns:
		return 0, fmt.Errorf("%s %w", lesson.Method, method.ErrNoModel)
	case lesson.Output == "" && (l.desk == nil || method.IsFile(lesson.Method)):
		return 0, errors.New("this model needs a file of its own; name one")
	}
	if err := l.mayReplace(lesson.Output); err != nil {
		return 0, err
	}
	specimens, err := l.specimens(ctx, lesson.Corpus, info.Needs.Has(method.NeedsOnlyText), lesson.Failed)
	if err != nil {
		return 0, err
	}
	around, err := l.around(lesson.Corpus, specimens)
	if err != nil {
		return 0, err
	}
	examples := examplesOf(shuffled(specimens), info)
	model, err := learnMethod(l.engine.Training(ctx), lesson.Method, examples, around)
	if err != nil {
		return 0, err
	} else if lesson.Output != "" {
		return len(examples), l.saveModel(lesson, model)
	}
	var ids []library.ID
	for _, s := range specimens {
		if s.id != 0 {
			ids = append(ids, s.id)
		}
	}
	return len(examples), l.useModel(lesson.Method, model, ids)
}

func learnMethod(ctx context.Context, name string, examples []method.Example, around *method.Surroundings) (_ []byte, err error) {
	defer contain(&err)
	return method.Learn(ctx, name, examples, around)
}

// mayReplace refuses to write a model over anything but another model.
func (l Lab) mayReplace(path string) error {
	if data, err := os.ReadFile(l.engine.Abs(path)); err == nil && len(data) > 0 && !method.IsModelFile(data) {
		return fmt.Errorf("%s exists and is not a model; name another file", path)
	}
	return nil
}

// saveModel replaces the file whole or not at all.
func (l Lab) saveModel(lesson Lesson, model []byte) error {
	contents, err := method.ModelFile(lesson.Method, model)
	if err != nil {
		return err
	}
	if err := new(originals).write(l.engine.Abs(lesson.Output), writing(contents)); err != nil {
		return fmt.Errorf("%s: %w", lesson.Output, withoutPath(err))
	}
	return nil
}

// Retrained reports whether the library has its own model for a method.
func (l Lab) Retrained(name string) (bool, error) {
	if l.desk == nil {
		return false, nil
	}
	model, err := l.desk.Library.MethodModel(name)
	return model != nil, err
}

// Unteach returns a method to its bundled model.
func (l Lab) Unteach(name string) error {
	if retrained, err := l.Retrained(name); err != nil {
		return err
	} else if !retrained {
		return fmt.Errorf("this library has no retrained model for %s; the bundled one is in use", name)
	}
	return l.useModel(name, nil, nil)
}

// useModel leaves the unreviewed documents that have the method's phrases for Refine.
func (l Lab) useModel(name string, model []byte, learnedFrom []library.ID) error {
	if err := l.desk.Library.PutMethodModel(name, model, learnedFrom); err != nil {
		return err
	}
	return l.desk.requestInbox(name)
}
