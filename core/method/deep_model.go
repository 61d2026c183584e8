package method

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"catchword/assets"
	"catchword/core/nn"
	"catchword/core/nn/unigram"
	"catchword/core/packed"
	"catchword/core/rerank"
)

// DeepModel is what the deep method has learned. It is safe for concurrent use.
type DeepModel struct {
	Pieces *unigram.Model
	// Stack is the encoder's first layers, fine-tuned.
	Stack        *nn.Stack
	Head         *rerank.Head
	Calibrations Calibrations
}

// BundledDeep returns the model that is built into the program.
var BundledDeep = sync.OnceValues(func() (*DeepModel, error) {
	return DecodeDeep(nn.Bundled(), assets.DeepLayers, assets.DeepHead)
})

// Encode returns the two files that DecodeDeep reads.
func (m *DeepModel) Encode() (layers, head []byte, err error) {
	calibrations, err := json.Marshal(m.Calibrations)
	if err != nil {
		return nil, nil, err
	}
	return m.Stack.Marshal(), packed.Pack(map[string][]byte{
		"features": []byte(featureNames()), "weights": nn.MarshalParams(m.Head.Params()), "calibrations": calibrations,
	}), nil
}

// DecodeDeep reads a model that was fine-tuned from the pretrained one.
func DecodeDeep(pretrained *nn.Model, layers []byte, head string) (*DeepModel, error) {
	parts, err := unpackModel(Deep, head)
	if err != nil {
		return nil, err
	}
	m := &DeepModel{Pieces: pretrained.Pieces, Head: rerank.NewHead(nil)}
	m.Stack, err = nn.ParseStack(layers, pretrained.Embeddings)
	if err = errors.Join(err,
		nn.UnmarshalParams([]byte(parts["weights"]), m.Head.Params()),
		json.Unmarshal([]byte(parts["calibrations"]), &m.Calibrations),
	); err != nil {
		return nil, fmt.Errorf("deep model: %w", err)
	}
	m.Head.Prepare()
	return m, nil
}
