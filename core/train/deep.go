package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"

	"catchword/assets"
	"catchword/core/method"
	"catchword/core/nn/convert"
	"catchword/core/rerank"
)

const (
	deepLayersFile = "models/deep-layers.bin"
	deepHeadFile   = "models/deep-head.bin"

	deepSeed   = 4
	deepLayers = 3
)

// round is one run of fine-tuning, with its own warm-up and decay (Loshchilov and Hutter, 2017).
type round struct {
	encoderRate, headRate float64
	lessonsInStep         int
	// keptLayers are left as they are, which makes a round faster.
	keptLayers int
}

var rounds = [len(readings{})]round{
	{encoderRate: 2e-4, headRate: 1.5e-3, lessonsInStep: 8},
	{encoderRate: 1.3e-4, headRate: 7e-4, lessonsInStep: 12, keptLayers: 1},
}

// buildEncoder converts the published encoder, if its folder was given.
func (b *builder) buildEncoder(context.Context) (err error) {
	if b.Encoder == "" {
		b.report("no folder of published weights was given, so the bundled encoder stays")
		return nil
	}
	b.pretrained, err = convert.Encoder(b.Encoder, b.Output)
	return err
}

// buildDeep is the first round, which starts from the published encoder.
func (b *builder) buildDeep(ctx context.Context) error {
	t, err := b.newTuner(ctx, 0, b.pretrained.Stack, rerank.NewHead(rand.New(rand.NewPCG(deepSeed, 1))))
	if err != nil {
		return err
	}
	if err := t.fitScaling(ctx); err != nil {
		return err
	}
	return t.finishRound(ctx)
}

// buildDeeper is the second round, which starts from this build's first, or else from the bundled model.
func (b *builder) buildDeeper(ctx context.Context) (err error) {
	if b.deep == nil {
		if b.deep, err = method.DecodeDeep(b.pretrained, assets.DeepLayers, assets.DeepHead); err != nil {
			return err
		}
	}
	t, err := b.newTuner(ctx, 1, b.deep.Stack, b.deep.Head)
	if err != nil {
		return err
	}
	return t.finishRound(ctx)
}

func (t *tuner) finishRound(ctx context.Context) error {
	if err := t.run(ctx); err != nil {
		return err
	}
	t.head.Prepare()
	t.deep = &method.DeepModel{Pieces: t.pretrained.Pieces, Stack: t.stack(), Head: t.head, Calibrations: make(method.Calibrations)}
	if err := t.calibrate(ctx, method.NewDeepRanker(t.deep, t.quick, t.deep.Stack), t.deep.Calibrations); err != nil {
		return err
	}
	layers, head, err := t.deep.Encode()
	if err != nil {
		return err
	}
	if err := errors.Join(t.save(deepLayersFile, layers), t.save(deepHeadFile, head)); err != nil {
		return err
	}
	return os.RemoveAll(t.checkpoint)
}
