package app

import (
	"maps"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// folderEvents gathers the paths at which something has happened. Where the
// system will not watch a folder, it tells nothing, and only scans find changes.
type folderEvents struct {
	system *fsnotify.Watcher
	// folders has the path under which each folder is watched, by the target of its links.
	folders map[string]string

	mu         sync.Mutex
	happened   map[string]fsnotify.Op
	overflowed bool
}

func newFolderEvents() *folderEvents {
	return &folderEvents{folders: map[string]string{}, happened: map[string]fsnotify.Op{}}
}

// follow watches a folder, and reports false if it is watched under another path.
func (f *folderEvents) follow(path, target string) bool {
	if known, ok := f.folders[target]; ok && known != path {
		return false
	}
	f.folders[target] = path
	if f.system == nil {
		system, err := fsnotify.NewWatcher()
		if err != nil {
			return true
		}
		f.system = system
		go f.gather(system)
	}
	_ = f.system.Add(path) // The scans remain.
	return true
}

// drop stops watching the folders whose paths pass a test.
func (f *folderEvents) drop(is func(path string) bool) {
	maps.DeleteFunc(f.folders, func(_, path string) bool {
		dropped := is(path)
		if dropped && f.system != nil {
			_ = f.system.Remove(path) // The system may have dropped it first.
		}
		return dropped
	})
}

func (f *folderEvents) gather(system *fsnotify.Watcher) {
	for open := true; open; {
		var event fsnotify.Event
		var err error
		select {
		case event, open = <-system.Events:
		case err, open = <-system.Errors:
		}
		f.mu.Lock()
		if f.overflowed = f.overflowed || err != nil; event.Name != "" {
			f.happened[event.Name] |= event.Op
		}
		f.mu.Unlock()
	}
}

// take returns what has happened since the last call, and whether some of it was missed.
func (f *folderEvents) take() (happened map[string]fsnotify.Op, missed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	happened, missed = f.happened, f.overflowed
	f.happened, f.overflowed = map[string]fsnotify.Op{}, false
	return happened, missed
}

func (f *folderEvents) close() error {
	if f.system == nil {
		return nil
	}
	return f.system.Close()
}
