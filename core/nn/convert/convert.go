// Package convert turns the published encoder into the files that the program bundles.
package convert

import (
	"fmt"
	"os"
	"path/filepath"

	"catchword/core/nn"
	"catchword/core/nn/unigram"
)

// Encoder reads config.json, tokenizer.json and model.safetensors from a folder, and writes the quantised
// model to the folder "encoder" inside assets. It also returns the model, ready for use.
func Encoder(folder, assets string) (*nn.Model, error) {
	p, err := readPublished(folder)
	if err != nil {
		return nil, fmt.Errorf("reading the published encoder: %w", err)
	}
	files := nn.Files{Layers: p.stack.Quantize().Marshal()}
	if files.Tokenizer, err = unigram.Build(p.vocabulary, p.characterMap); err != nil {
		return nil, err
	}
	quantizeTable(p.stack.Embeddings, p.table, p.vocabulary)
	files.Embeddings, files.OtherScripts = p.stack.Embeddings.Marshal()
	model, err := nn.ParseModel(files)
	if err != nil {
		return nil, err
	}
	output := filepath.Join(assets, "encoder")
	if err := os.MkdirAll(output, 0o755); err != nil {
		return nil, err
	}
	for name, data := range map[string][]byte{
		"tokenizer.bin": files.Tokenizer, "embeddings.bin": files.Embeddings,
		"other-scripts.bin": files.OtherScripts, "layers.bin": files.Layers,
	} {
		if err := os.WriteFile(filepath.Join(output, name), data, 0o644); err != nil {
			return nil, err
		}
	}
	return model, nil
}
