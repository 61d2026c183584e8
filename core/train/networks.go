package train

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"catchword/assets"
	"catchword/core/method"
	"catchword/core/nn/learn"
	"catchword/core/packed"
)

// networkRecipes train the published networks, each under its method's name.
func networkRecipes() (recipes []recipe) {
	for _, name := range method.Networks() {
		recipes = append(recipes, recipe{name, func(b *builder, ctx context.Context) error { return b.buildNetwork(ctx, name) }})
	}
	for _, name := range method.Generators() {
		recipes = append(recipes, recipe{name, func(b *builder, ctx context.Context) error { return b.buildGenerator(ctx, name) }})
	}
	return recipes
}

func (b *builder) buildNetwork(ctx context.Context, name string) error {
	train, dev, err := b.examples("inspec")
	if err != nil {
		return err
	}
	course, err := b.course(name, method.NetworkCourse(name), len(train), "F1@10")
	if err != nil {
		return err
	}
	model, err := method.TrainNetwork(ctx, name, course, train, dev)
	if err != nil {
		return err
	}
	return b.save(assets.NetworkFile(name), model)
}

func (b *builder) buildGenerator(ctx context.Context, name string) error {
	train, dev, err := b.examples("acm", "papyrus-en")
	if err != nil {
		return err
	}
	course, err := b.course(name, method.GeneratorCourse(name), len(train), "chance of the next word")
	if err != nil {
		return err
	}
	first := method.Generators()[0]
	if name != first && b.firstGenerator == nil {
		if b.firstGenerator, err = assets.Network(first); err != nil {
			return err
		}
	}
	if b.advice == nil {
		if b.advice, err = method.BundledAdvice(); err != nil {
			return err
		}
	}
	model, err := method.TrainGenerator(ctx, name, course, method.Groundwork{First: b.firstGenerator, Shelves: b.advice.Shelves}, train, dev)
	if err != nil {
		return err
	}
	if name == first {
		b.firstGenerator = model
	}
	return b.save(assets.NetworkFile(name), model)
}

// examples reads English corpora.
func (b *builder) examples(names ...string) (train, dev []method.Example, err error) {
	var splits [2][]method.Example
	for _, name := range names {
		for i, split := range []string{"train", "dev"} {
			records, err := corpus{name: name}.records(b.Data, split)
			if err != nil {
				return nil, nil, err
			}
			for _, record := range records {
				record.Lang = "en"
				splits[i] = append(splits[i], method.ExampleOf(record))
			}
		}
	}
	return splits[0], splits[1], nil
}

// course scales a method's course, and gives it a checkpoint and a display of its mark.
func (b *builder) course(name string, course learn.Course, examples int, mark string) (learn.Course, error) {
	course.Epochs = int(math.Ceil(float64(course.Epochs) * cmp.Or(b.Share, 1)))
	course.Checkpoint = filepath.Join(b.Work, fmt.Sprintf("%s-%016x.checkpoint", name, packed.Hash(uint64(examples), fmt.Sprint(course))))
	course.Report = func(p learn.Progress) {
		b.report("epoch %d of %d, loss %.3f, dev %s %.1f, at most %s left", p.Epoch, p.Epochs, p.Loss, mark, p.Mark, p.Left.Round(time.Second))
	}
	return course, os.MkdirAll(b.Work, 0o755)
}
