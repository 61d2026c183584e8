package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"

	"catchword/assets"
	"catchword/core/method"
	"catchword/core/nn"
	"catchword/core/nn/convert"
	"catchword/core/nn/kernel"
	"catchword/core/rerank"
)

const (
	deepLayersFile = "models/deep-layers.bin"
	deepHeadFile   = "models/deep-head.bin"

	deepSeed   = 4
	deepLayers = 3
	// secondShare is how far the weights go from the first round's to the second's. The second
	// gains on news, but learns Inspec by heart; between them both do well (Wortsman et al. 2022).
	secondShare = 0.4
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
	if err := t.run(ctx); err != nil {
		return err
	}
	if err := b.finishDeep(ctx, t.stack(), t.head); err != nil {
		return err
	}
	return os.RemoveAll(t.checkpoint)
}

// buildDeeper is the second round, which starts from this build's first, or else from the bundled model.
func (b *builder) buildDeeper(ctx context.Context) (err error) {
	if b.deep == nil {
		if b.deep, err = method.DecodeDeep(b.pretrained, assets.DeepLayers, assets.DeepHead); err != nil {
			return err
		}
	}
	head := rerank.NewHead(nil)
	moveTowards(head.Params(), b.deep.Head.Params(), 1)
	t, err := b.newTuner(ctx, 1, b.deep.Stack, head)
	if err != nil {
		return err
	}
	if err := t.run(ctx); err != nil {
		return err
	}
	if err := b.finishBetween(ctx, t.stack(), head); err != nil {
		return err
	}
	return os.RemoveAll(t.checkpoint)
}

func (b *builder) finishBetween(ctx context.Context, stack *nn.Stack, head *rerank.Head) error {
	layers := b.deep.Stack.Float(deepLayers)
	moveTowards(layers.Layers, stack.Float(deepLayers).Layers, secondShare)
	moveTowards(b.deep.Head.Params(), head.Params(), secondShare)
	return b.finishDeep(ctx, layers.Quantize(), b.deep.Head)
}

func moveTowards(params, goals []*nn.Param, share float32) {
	for i, p := range params {
		kernel.Affine(p.Data, p.Data, 1-share, 0)
		kernel.AddScaled(p.Data, goals[i].Data, share)
	}
}

// finishDeep calibrates and saves the model.
func (b *builder) finishDeep(ctx context.Context, stack *nn.Stack, head *rerank.Head) error {
	head.Prepare()
	b.deep = &method.DeepModel{Pieces: b.pretrained.Pieces, Stack: stack, Head: head, Calibrations: make(method.Calibrations)}
	if err := b.calibrate(ctx, method.NewDeepRanker(b.deep, b.quick, stack), b.deep.Calibrations); err != nil {
		return err
	}
	layersFile, headFile, err := b.deep.Encode()
	if err != nil {
		return err
	}
	return errors.Join(b.save(deepLayersFile, layersFile), b.save(deepHeadFile, headFile))
}
