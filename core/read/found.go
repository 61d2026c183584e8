package read

import (
	"context"
	"iter"
)

// WalkFound is like Walk for one path that nobody named, such as a file that
// has appeared in a folder. It is passed over if a walk of that folder would do
// so, unless it is a root. Enter is asked before each folder is listed, with its
// path and the target of its links.
func WalkFound(ctx context.Context, path string, root bool, enter func(path, target string) bool) iter.Seq2[Input, error] {
	return func(yield func(Input, error) bool) {
		w := walker{yield: yield, skipped: new(Skipped), entered: map[string]bool{}, enter: enter}
		if root {
			w.folder(ctx, path)
		} else {
			w.entry(ctx, path)
		}
	}
}
