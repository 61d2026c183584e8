package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"catchword/library"
)

const (
	// roundPause is how long a file must stay the same before it is read.
	roundPause = time.Second
	// Every scanRounds, the folders are scanned for what no event tells of: a
	// network drive's changes, or a drive that is plugged in again.
	scanRounds = 120
	// A file that cannot be read may be half written, and has graceRounds to change before it is reported.
	graceRounds = 10
)

// WatchFolder has Watch import what is in and below a folder, now and later.
func (d *Desk) WatchFolder(path string) error {
	folder := d.Engine.Abs(path)
	if info, err := os.Stat(folder); err != nil {
		return fmt.Errorf("%s: %w", path, withoutPath(err))
	} else if !info.IsDir() {
		return fmt.Errorf("%s: only a folder can be watched", path)
	}
	return d.Library.Revise(nil, nil, func(p *library.Policy) {
		if !slices.Contains(p.Watched, folder) {
			p.Watched = append(p.Watched, folder)
		}
	})
}

// UnwatchFolder stops watching a folder. Its documents stay.
func (d *Desk) UnwatchFolder(path string) error {
	folder := d.Engine.Abs(path)
	if !slices.Contains(d.Library.Policy().Watched, folder) {
		return fmt.Errorf("%s: this folder is not watched", path)
	}
	return d.Library.Revise(nil, nil, func(p *library.Policy) {
		p.Watched = slices.DeleteFunc(p.Watched, func(watched string) bool { return watched == folder })
	})
}

// Watch keeps the library in step with the watched folders until the context
// ends. It imports new and changed files, follows moved ones, and marks those
// that have gone as missing. Report is called as for an import, without the
// files that brought nothing new, and with no batch when files have gone.
func (d *Desk) Watch(ctx context.Context, report func(batch []Imported, so ImportProgress)) (err error) {
	w := d.newWatcher(report)
	defer func() { err = errors.Join(err, w.events.close()) }()
	for {
		if err := w.round(ctx); err != nil && ctx.Err() == nil {
			return err
		}
		select {
		case <-time.After(roundPause):
		case <-ctx.Done():
			return nil
		}
	}
}

// ScanWatched does once what Watch does at its start.
func (d *Desk) ScanWatched(ctx context.Context, report func(batch []Imported, so ImportProgress)) error {
	w := d.newWatcher(report)
	w.grace = 0
	err := w.round(ctx)
	if err == nil && len(w.settling) > 0 {
		time.Sleep(roundPause)
	}
	if err == nil {
		err = w.round(ctx)
	}
	return errors.Join(err, w.events.close())
}
