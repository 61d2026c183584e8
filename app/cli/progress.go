package cli

import (
	"cmp"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// unknownTotal makes a bar a spinner.
const unknownTotal = -1

// progress is a bar that shows only on a terminal.
type progress struct {
	terminal io.Writer
	label    string
	total    int
	bar      *progressbar.ProgressBar
}

func newProgress(stderr io.Writer, label string) *progress {
	if isTerminal(stderr) {
		return &progress{terminal: stderr, label: label}
	}
	return &progress{}
}

func isTerminal(stream io.Writer) bool {
	if remote, ok := stream.(remoteOutput); ok {
		return remote.terminal
	}
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// set shows a count, against a total unless that is 0. A failure to draw is no
// reason to stop work.
func (p *progress) set(done, total int) {
	if p.terminal == nil {
		return
	}
	if p.bar == nil || total != p.total {
		p.clear()
		p.total = total
		options := []progressbar.Option{
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish(),
		}
		if total > 0 {
			options = append(options, progressbar.OptionShowCount())
		}
		p.bar = progressbar.NewOptions(cmp.Or(total, unknownTotal), options...)
	}
	_ = p.bar.Set(done)
	_ = p.bar.RenderBlank()
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
