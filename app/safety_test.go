package app

import (
	"context"
	"errors"
	"testing"
	"time"

	"catchword/library"
)

func TestAnOpenLibraryIsBackedUp(t *testing.T) {
	desk := newDesk(t)
	importPaths(t, desk, write(t, t.TempDir(), "a.txt", solar))
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	done := make(chan struct{})
	go func() {
		defer close(done)
		desk.keepBackups(ctx, time.Millisecond, func(err error) { t.Error(err) })
	}()
	for ctx.Err() == nil && len(library.Backups(desk.Library.Dir())) == 0 {
		time.Sleep(time.Millisecond)
	}
	stop()
	<-done
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		t.Fatal("no backup was made")
	}
	check(t, desk.Library.BackUpChanges())
	if made := library.Backups(desk.Library.Dir()); len(made) != 1 || made[0].Documents != 1 {
		t.Errorf("one change gave %+v", made)
	}
}
