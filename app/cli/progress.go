package cli

import (
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar that shows only on a terminal.
type progress struct {
	terminal *os.File
	label    string
	bar      *progressbar.ProgressBar
}

func newProgress(stderr io.Writer, label string) *progress {
	if file, ok := stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progress{terminal: file, label: label}
	}
	return &progress{}
}

// set shows a count, against a total unless that is 0. A failure to draw is no
// reason to stop work.
func (p *progress) set(done, total int) {
	if p.terminal == nil {
		return
	}
	if p.bar == nil {
		if total == 0 {
			total = -1
		}
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.label),
			progressbar.OptionShowCount(), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	_ = p.bar.Set(done)
	_ = p.bar.RenderBlank()
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
