package train

import (
	"context"
	"os"
	"path/filepath"

	"catchword/core/lang"
)

const languagesFile = "models/languages.bin"

// buildLanguages trains a model for each folder of treebanks/ and reports its
// accuracy on the test split.
func (b *builder) buildLanguages(ctx context.Context) error {
	root := filepath.Join(b.Data, "treebanks")
	folders, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	var materials []lang.Material
	for _, folder := range folders {
		if folder.IsDir() {
			material, err := b.material(root, folder.Name())
			if err != nil {
				return err
			}
			materials = append(materials, material)
		}
	}
	data, err := lang.Train(ctx, materials)
	if err != nil {
		return err
	}
	if b.languages, err = lang.OpenModels(string(data)); err != nil {
		return err
	}
	for _, material := range materials {
		test, err := readTreebanks(filepath.Join(root, material.Code), "test")
		if err != nil {
			return err
		}
		accuracy := b.languages.Evaluate(material.Code, test)
		b.report("%s: %.1f%% of %d test tokens tagged right", material.Code, accuracy.Tags, accuracy.Tokens)
		if accuracy.Boundaries > 0 {
			b.report("%s: word boundaries F1 %.1f", material.Code, accuracy.Boundaries)
		}
	}
	return b.save(languagesFile, data)
}

func (b *builder) material(root, code string) (lang.Material, error) {
	sentences, err := readTreebanks(filepath.Join(root, code), "train")
	if err != nil {
		return lang.Material{}, err
	}
	material := lang.Material{Code: code, Sentences: sentences}
	for _, corpus := range corpora {
		if corpus.lang != code {
			continue
		}
		records, err := corpus.records(b.Data, "train")
		if err != nil {
			return material, err
		}
		for _, record := range records {
			material.Texts = append(material.Texts, record.Document().Text)
		}
	}
	return material, nil
}
