package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/nn/device"
	"catchword/core/train"
)

type modelsCommands struct {
	Train       teachCommand       `cmd:"" help:"Retrain one of the published methods on a corpus or on the library."`
	Importances importancesCommand `cmd:"" help:"Print how much a method's model leans on each feature."`
	Check       checksCommand      `cmd:"" help:"Score and time each method beside its published result."`
	Build       buildCommand       `cmd:"" help:"Rebuild the bundled models from corpora."`
}

// training is the flag of the commands that can train a network.
type training struct {
	Device string `default:"auto" enum:"auto,cpu,gpu" help:"Where networks train: auto gives a GPU the work that it does faster; cpu; gpu takes any OpenCL device."`
}

func (t training) apply(s *session) {
	s.engine.UseDevice(device.Options{
		Choice:     device.Choice(t.Device),
		OnTraining: func(name string) { s.tell("training with " + name) },
		OnFailure:  func(err error) { s.tell(err.Error()) },
	})
}

type teachCommand struct {
	Method   string `arg:"" help:"A method that learns, such as kea or topicalpagerank, or a pipeline's settings."`
	Corpus   string `arg:"" optional:"" help:"A corpus (.jsonl or .jsonl.gz). With none, the method learns from the library."`
	Output   string `xor:"to" placeholder:"FILE" help:"Write the model to a file, which --method then takes. The default is to keep it in the library."`
	Rollback bool   `xor:"to" help:"Delete the library's model for the method, and return to the bundled one."`
	training
}

// Validate is called by the parser.
func (c *teachCommand) Validate() error {
	if c.Output != "" && !method.IsFile(c.Output) {
		return fmt.Errorf("give the file an extension, as in %s.model, so that --method can tell it from a name", c.Output)
	} else if c.Rollback && c.Corpus != "" {
		return errors.New("--rollback takes no corpus")
	}
	return checkCorpora(c.Corpus)
}

func (c *teachCommand) Run(s *session) error {
	name, err := s.methodName(c.Method)
	if err != nil {
		return err
	} else if method.IsFile(name) && c.Output == "" {
		return misuse{errors.New("a method from a file is retrained into a file; name it with --output")}
	}
	c.apply(s)
	if c.Output != "" {
		return s.withLab(c.Corpus == "", func(lab app.Lab) error { return c.teach(s, lab, name) })
	}
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		if err := c.teach(s, desk.Lab(), name); err != nil {
			return err
		}
		return refine(ctx, s, desk)
	})
}

func (c *teachCommand) teach(s *session, lab app.Lab, name string) error {
	if c.Rollback {
		if err := lab.Unteach(name); err != nil {
			return err
		}
		s.print(fmt.Appendf(nil, "%s uses its bundled model again.\n", name))
		return nil
	}
	documents, err := lab.Teach(s.interruptible(), app.Lesson{Method: name, Corpus: c.Corpus, Output: c.Output, Failed: func(name string, err error) { s.report(name, err) }})
	if err != nil {
		return err
	}
	where := "The library now uses this model for it; --rollback undoes that."
	if c.Output != "" {
		where = "Use it with --method " + c.Output
	}
	s.print(fmt.Appendf(nil, "%s learned from %s. %s\n", c.Method, counted(documents, "document"), where))
	return nil
}

type importancesCommand struct {
	Method string `arg:"" help:"A method with features, a model file or a pipeline's settings."`
	Format string `default:"text" enum:"text,jsonl,csv" help:"text, jsonl or csv."`
}

func (c *importancesCommand) Run(s *session) error {
	name, err := s.methodName(c.Method)
	if err != nil {
		return err
	}
	return s.withLab(false, func(lab app.Lab) error {
		importances, err := lab.Importances(name)
		if err != nil {
			return err
		} else if len(importances) == 0 {
			return fmt.Errorf("%s has no features to weigh", c.Method)
		}
		return s.printTable(importances.Table(c.Method), c.Format)
	})
}

type checksCommand struct {
	Data   string   `required:"" type:"existingdir" placeholder:"DIR" help:"The folder that holds corpora/."`
	Only   []string `enum:"${methods}" placeholder:"NAME" help:"Check only these methods."`
	Format string   `default:"text" enum:"text,jsonl,csv,markdown" help:"text, jsonl, csv or markdown."`
}

func (c *checksCommand) Run(s *session) error {
	s.engine.Jobs = 1
	table, err := s.engine.Lab().CheckMethods(s.interruptible(), c.Data, c.Only, func(name string) { s.note("checking %s", name) })
	return errors.Join(s.printTable(table, c.Format), err)
}

type buildCommand struct {
	Data    string   `required:"" type:"existingdir" placeholder:"DIR" help:"The folder that holds corpora/ and treebanks/."`
	Output  string   `default:"assets" placeholder:"DIR" help:"The assets folder of the source tree, where the models are written (assets)."`
	Encoder string   `placeholder:"DIR" help:"The encoder's published weights, to convert again. The default is the bundled conversion."`
	Work    string   `placeholder:"DIR" help:"The folder for checkpoints, from which a stopped build resumes. The default is in your cache folder."`
	Only    []string `placeholder:"NAME" help:"Build only these models."`
	Without []string `placeholder:"CODE" help:"Leave out these languages' keyphrase corpora, to measure transfer."`
	Frozen  bool     `help:"Train the deep model's head alone, to measure what fine-tuning adds."`
	Share   float64  `default:"1" help:"Scale how much text the networks read in training."`
	training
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
	c.apply(s)
	return train.Build(s.engine.Training(s.interruptible()), train.Config{
		Data: c.Data, Output: c.Output, Encoder: c.Encoder, Work: c.Work,
		Only: c.Only, Without: c.Without, Frozen: c.Frozen, Share: c.Share, Report: s.Stderr,
	})
}
