package app

import (
	"context"
	"os"

	"catchword/library"
)

// Revisit looks at documents' files. It marks those that have gone or come back,
// and returns the sources that have changed, as they are now, to be imported again.
func (d *Desk) Revisit(ctx context.Context, files []File) (changed []library.Source, err error) {
	var moved []library.ID
	for _, file := range files {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		switch now, err := describe(file.Source.Path); {
		case err == nil && (now.Size != file.Source.Size || now.Modified != file.Source.Modified || file.WithoutText):
			changed = append(changed, now)
		case file.Missing != (err != nil):
			moved = append(moved, file.ID)
		}
	}
	return changed, d.reviseAll(ctx, moved, func(doc *library.Document) bool {
		doc.Missing = FileIsMissing(doc.Source) && !doc.MoveToCopy()
		return true
	})
}

// FileIsMissing reports whether a document's file cannot be found now.
func FileIsMissing(source library.Source) bool { return source.Record == "" && isGone(source.Path) }

func isGone(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}
