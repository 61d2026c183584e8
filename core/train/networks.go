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

// networkRecipes train the published networks that label or select phrases, each under its method's name.
func networkRecipes() (recipes []recipe) {
	for _, name := range method.Networks() {
		recipes = append(recipes, recipe{name, func(b *builder, ctx context.Context) error { return b.buildNetwork(ctx, name) }})
	}
	return recipes
}

func (b *builder) buildNetwork(ctx context.Context, name string) error {
	inspec := corpus{name: "inspec"}
	var splits [2][]method.Example
	for i, split := range []string{"train", "dev"} {
		records, err := inspec.records(b.Data, split)
		if err != nil {
			return err
		}
		for _, record := range records {
			splits[i] = append(splits[i], method.ExampleOf(record))
		}
	}
	course := method.NetworkCourse(name)
	course.Epochs = int(math.Ceil(float64(course.Epochs) * cmp.Or(b.Share, 1)))
	course.Checkpoint = filepath.Join(b.Work, fmt.Sprintf("%s-%016x.checkpoint", name, packed.Hash(uint64(len(splits[0])), fmt.Sprint(course))))
	course.Report = func(p learn.Progress) {
		b.report("epoch %d of %d, loss %.3f, dev F1@10 %.1f, at most %s left", p.Epoch, p.Epochs, p.Loss, p.Mark, p.Left.Round(time.Second))
	}
	if err := os.MkdirAll(b.Work, 0o755); err != nil {
		return err
	}
	model, err := method.TrainNetwork(ctx, name, course, splits[0], splits[1])
	if err != nil {
		return err
	}
	return b.save(assets.NetworkFile(name), model)
}
