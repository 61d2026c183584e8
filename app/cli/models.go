package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"catchword/core/train"
)

type buildCommand struct {
	Data    string   `required:"" type:"existingdir" placeholder:"DIR" help:"The folder that holds corpora/ and treebanks/."`
	Output  string   `default:"assets" placeholder:"DIR" help:"The assets folder of the source tree, where the models are written (assets)."`
	Encoder string   `placeholder:"DIR" help:"The encoder's published weights, to convert again. The default is the bundled conversion."`
	Work    string   `placeholder:"DIR" help:"The folder for checkpoints, from which a stopped build resumes. The default is in your cache folder."`
	Only    []string `placeholder:"NAME" help:"Build only these models."`
	Without []string `placeholder:"CODE" help:"Leave out these languages' keyphrase corpora, to measure transfer."`
	Frozen  bool     `help:"Train the deep model's head alone, to measure what fine-tuning adds."`
	Share   float64  `default:"1" help:"Scale how much text the deep model reads in training."`
}

// Validate is called by the parser.
func (c *buildCommand) Validate() error {
	if c.Share > 0 {
		return nil
	}
	return errors.New("--share must be above 0")
}

func (c *buildCommand) Run(s *session) error {
	if c.Work == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("name a folder with --work: %w", err)
		}
		c.Work = filepath.Join(cache, "catchword", "training")
	}
	ctx := s.interruptible()
	return train.Build(ctx, train.Config{
		Data: c.Data, Output: c.Output, Encoder: c.Encoder, Work: c.Work,
		Only: c.Only, Without: c.Without, Frozen: c.Frozen, Share: c.Share, Report: s.Stderr,
	})
}
