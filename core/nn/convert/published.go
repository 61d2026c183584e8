package convert

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/unigram"
)

// published is an XLM-R model at full precision.
type published struct {
	vocabulary   []unigram.Entry
	characterMap []byte
	table        kernel.View
	stack        *nn.FloatStack // its embeddings lack the table
}

type config struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Epsilon    float64 `json:"layer_norm_eps"`
	Width      int     `json:"hidden_size"`
	Hidden     int     `json:"intermediate_size"`
	Heads      int     `json:"num_attention_heads"`
	Layers     int     `json:"num_hidden_layers"`
	Positions  int     `json:"max_position_embeddings"`
	Types      int     `json:"type_vocab_size"`
}

// firstPosition is the row of the position table that XLM-R starts at.
const firstPosition = 2

func readJSON[T any](path string) (T, error) {
	var value T
	data, err := os.ReadFile(path)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func readPublished(folder string) (*published, error) {
	c, err := readJSON[config](filepath.Join(folder, "config.json"))
	if err != nil {
		return nil, err
	}
	if c.Type != "xlm-roberta" || c.Activation != "gelu" || c.Epsilon != kernel.NormEpsilon || c.Width != nn.Width ||
		c.Positions != firstPosition+nn.MaxPieces+2 || min(c.Hidden, c.Heads, c.Layers, c.Types) < 1 {
		return nil, fmt.Errorf("%s does not hold a model shaped like granite-embedding-107m-multilingual", folder)
	}
	p := new(published)
	if err := p.readTokenizer(filepath.Join(folder, "tokenizer.json")); err != nil {
		return nil, err
	}
	f, err := readTensors(filepath.Join(folder, "model.safetensors"))
	if err != nil {
		return nil, err
	}
	pieces := len(p.vocabulary)
	p.table = kernel.Dense(f.floats("embeddings.word_embeddings.weight", pieces*c.Width), pieces, c.Width)
	e := &nn.Embeddings{
		Positions: f.floats("embeddings.position_embeddings.weight", c.Positions*c.Width)[firstPosition*c.Width:],
		Gain:      f.floats("embeddings.LayerNorm.weight", c.Width),
		Bias:      f.floats("embeddings.LayerNorm.bias", c.Width),
	}
	// All text has the first token type, so its vector joins the positions.
	types := f.floats("embeddings.token_type_embeddings.weight", c.Types*c.Width)
	for i := range e.Positions {
		e.Positions[i] += types[i%c.Width]
	}
	p.stack = nn.NewFloatStack(nn.Shape{Width: c.Width, Hidden: c.Hidden, Heads: c.Heads}, e, c.Layers)
	for i, param := range p.stack.Layers {
		readLayer(f, fmt.Sprintf("encoder.layer.%d.", i), p.stack.Shape.Split(param.Data))
	}
	return p, f.err
}

func readLayer(f *tensorFile, prefix string, layer nn.FloatLayer) {
	for product, names := range [][]string{
		nn.QueryKeyValue:   {"attention.self.query", "attention.self.key", "attention.self.value"},
		nn.AttentionOutput: {"attention.output.dense"},
		nn.Expand:          {"intermediate.dense"},
		nn.Contract:        {"output.dense"},
	} {
		to := layer.Products[product]
		rows, cols := to.Weights.Rows, to.Weights.Cols/len(names)
		for part, name := range names {
			// PyTorch stores a row for each output.
			for i, w := range f.floats(prefix+name+".weight", rows*cols) {
				to.Weights.Row(i % rows)[part*cols+i/rows] = w
			}
			copy(to.Bias[part*cols:], f.floats(prefix+name+".bias", cols))
		}
	}
	for i, name := range []string{"attention.output.LayerNorm", "output.LayerNorm"} {
		norm := layer.Norms[i]
		copy(norm.Gain, f.floats(prefix+name+".weight", len(norm.Gain)))
		copy(norm.Bias, f.floats(prefix+name+".bias", len(norm.Bias)))
	}
}

type tokenizerFile struct {
	Added []struct {
		ID int `json:"id"`
	} `json:"added_tokens"`
	Normalizer struct {
		Steps []struct {
			CharacterMap []byte `json:"precompiled_charsmap"`
		} `json:"normalizers"`
	} `json:"normalizer"`
	Model struct {
		Type       string               `json:"type"`
		Vocabulary [][2]json.RawMessage `json:"vocab"`
	} `json:"model"`
}

func (p *published) readTokenizer(path string) error {
	t, err := readJSON[tokenizerFile](path)
	if err != nil {
		return err
	}
	if t.Model.Type != "Unigram" || len(t.Normalizer.Steps) == 0 {
		return fmt.Errorf("%s is not a SentencePiece Unigram tokenizer", path)
	}
	p.characterMap = t.Normalizer.Steps[0].CharacterMap
	p.vocabulary = make([]unigram.Entry, len(t.Model.Vocabulary))
	for id, pair := range t.Model.Vocabulary {
		e := &p.vocabulary[id]
		if json.Unmarshal(pair[0], &e.Text) != nil || json.Unmarshal(pair[1], &e.Score) != nil {
			return fmt.Errorf("%s: piece %d is not a text with a score", path, id)
		}
		for _, added := range t.Added {
			e.Special = e.Special || added.ID == id
		}
	}
	return nil
}
