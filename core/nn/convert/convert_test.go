package convert

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"catchword/core/nn"
	"catchword/core/nn/internal/reference"
	"catchword/core/nn/kernel"
	"catchword/core/nn/unigram"
)

func publishedFolder(t *testing.T) string {
	folder := os.Getenv("CATCHWORD_ENCODER")
	if folder == "" {
		t.Skip("CATCHWORD_ENCODER does not name the folder of the published model")
	}
	return folder
}

func TestFloat32MatchesPyTorch(t *testing.T) {
	p, err := readPublished(publishedFolder(t))
	if err != nil {
		t.Fatal(err)
	}
	e := p.stack.Embeddings
	for _, c := range reference.Cases(t) {
		var g nn.Graph
		x := g.Input(len(c.Pieces), nn.Width)
		for i, id := range c.Pieces {
			copy(x.Row(i), p.table.Row(int(id)))
			kernel.AddScaled(x.Row(i), e.Positions[i*nn.Width:], 1)
			kernel.LayerNorm(x.Row(i), x.Row(i), e.Gain, e.Bias)
		}
		c.Compare(t, g.Layers(p.stack, x, [][]int32{c.Pieces}).Data, 0.9999)
	}
}

func TestConversionGivesTheBundledFiles(t *testing.T) {
	assets := t.TempDir()
	if _, err := Encoder(publishedFolder(t), assets); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"tokenizer.bin", "embeddings.bin", "other-scripts.bin", "layers.bin"} {
		got, _ := os.ReadFile(filepath.Join(assets, "encoder", name))
		if want, err := os.ReadFile(filepath.Join("../../../assets/encoder", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs (%v)", name, err)
		}
	}
}

func TestEachTierKeepsWhatItsBitsAllow(t *testing.T) {
	const width = 64
	vocabulary := slices.Repeat([]unigram.Entry{{Text: "▁Știință", Score: -9}}, ownTiers[0].pieces)
	vocabulary = append(vocabulary, slices.Repeat([]unigram.Entry{{Text: "語", Score: -12}, {Text: "việt", Score: -5}}, 500)...)
	r := rand.New(rand.NewPCG(1, 2))
	table := make([]float32, len(vocabulary)*width)
	for i := range table {
		table[i] = float32(r.NormFloat64()*float64(1+i%7) + float64(i%width)/100)
	}
	var built nn.Embeddings
	built.Gain, built.Bias = make([]float32, width), make([]float32, width)
	quantizeTable(&built, kernel.Dense(slices.Clone(table), len(vocabulary), width), vocabulary)
	e, err := nn.ParseEmbeddings(built.Marshal())
	if err != nil {
		t.Fatal(err)
	}
	got := make([]float32, width)
	for id, entry := range vocabulary {
		e.Piece(got, int32(id))
		tier, _ := e.Locate(int32(id))
		bits := map[string]int{"▁Știință": 8, "語": 5, "việt": 3}[entry.Text]
		cosine := kernel.Cosine(got, table[id*width:])
		if e.Tiers[tier].Bits != bits || !(1-cosine < 20*math.Pow(4, -float64(bits))+0.002) {
			t.Fatalf("%s has %d bits and cosine %g", entry.Text, e.Tiers[tier].Bits, cosine)
		}
	}
}

func TestABadDownloadIsNamedAndWritesNothing(t *testing.T) {
	const header = `{"embeddings.word_embeddings.weight":{"dtype":"BF16","data_offsets":[0,768]}}`
	files := map[string]string{
		"config.json": fmt.Sprintf(`{"model_type":"xlm-roberta","hidden_act":"gelu","layer_norm_eps":1e-12,"hidden_size":%d,
			"intermediate_size":64,"num_attention_heads":12,"num_hidden_layers":1,"max_position_embeddings":514,"type_vocab_size":1}`, nn.Width),
		"tokenizer.json":    `{"normalizer":{"normalizers":[{}]},"model":{"type":"Unigram","vocab":[["a",-1]]}}`,
		"model.safetensors": string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header,
	}
	for _, c := range []struct{ file, content, want string }{
		{"", "", "download may be incomplete"},
		{"config.json", `{"model_type":"bert"}`, "does not hold a model shaped like"},
		{"tokenizer.json", "<html>", "tokenizer.json: invalid character"},
		{"tokenizer.json", `{"model":{"type":"BPE"}}`, "not a SentencePiece Unigram tokenizer"},
		{"model.safetensors", "version https://git-lfs.github.com/spec/v1", "not a safetensors file"},
	} {
		folder, assets := t.TempDir(), t.TempDir()
		for name, content := range files {
			if name == c.file {
				content = c.content
			}
			if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		_, err := Encoder(folder, assets)
		if written, _ := os.ReadDir(assets); err == nil || !strings.Contains(err.Error(), c.want) || len(written) > 0 {
			t.Errorf("error %v and %d files, want %q", err, len(written), c.want)
		}
	}
}
