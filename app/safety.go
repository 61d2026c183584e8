package app

import (
	"context"
	"errors"
	"time"

	"catchword/library"
)

// backupPause is how long a change waits for an automatic backup while the library stays open.
const backupPause = 30 * time.Second

// Checked is what a check found in a sound library.
type Checked struct {
	Documents int
	// WithoutText of them lost their text to earlier damage, and must be imported again.
	WithoutText int
	// IndexRebuilt says that the search index was damaged, and is whole again.
	IndexRebuilt bool
	// BackupsReplaced counts damaged backups, which a new one has replaced.
	BackupsReplaced int
}

// Check reads the whole library, and mends what needs no restore. It returns
// library.ErrDamaged if one is needed. Work can go on meanwhile.
func (d *Desk) Check(ctx context.Context) (found Checked, err error) {
	defer collector.working()()
	if err := d.Library.Check(); err != nil {
		return found, err
	}
	if found.Documents, found.WithoutText, err = d.Library.Count(); err != nil {
		return found, err
	}
	damaged, err := d.Library.CheckBackups()
	if found.BackupsReplaced = len(damaged); len(damaged) > 0 {
		err = d.Library.ReplaceBackups(damaged)
	}
	if found.IndexRebuilt = d.Library.IndexIsDamaged(); found.IndexRebuilt {
		err = errors.Join(err, d.Library.UpdateIndex(ctx))
	}
	return found, err
}

// BackUp copies the decisions to the library's own backups, or with a path the whole library to there.
func (d *Desk) BackUp(path string) (library.Backup, error) {
	if path == "" {
		return d.Library.BackUp()
	}
	return d.Library.BackUpTo(d.Engine.Abs(path))
}

// KeepBackups makes automatic backups soon after changes, until the context ends.
// Of several failures in a row it reports the first.
func (d *Desk) KeepBackups(ctx context.Context, report func(error)) {
	d.keepBackups(ctx, backupPause, report)
}

func (d *Desk) keepBackups(ctx context.Context, pause time.Duration, report func(error)) {
	ticks := time.NewTicker(pause)
	defer ticks.Stop()
	for failing := false; ; {
		if _, ok := receive(ctx, ticks.C); !ok {
			return
		}
		err := d.Library.BackUpChanges()
		if err != nil && (!failing || errors.Is(err, library.ErrDamaged)) {
			report(err)
		}
		failing = err != nil
	}
}
