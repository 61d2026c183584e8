package library

import (
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	bolt "go.etcd.io/bbolt"
)

// The least times between two sheddings. One search maps much more than one document does.
const storePause, indexPause = 300 * time.Millisecond, 30 * time.Millisecond

// shedder keeps a mapped file from becoming resident as it is read, which
// would make a process that browses as large as its library.
type shedder struct{ last atomic.Int64 }

func (s *shedder) due(pause time.Duration) bool {
	now, last := time.Now().UnixNano(), s.last.Load()
	return time.Duration(now-last).Abs() >= pause && s.last.CompareAndSwap(last, now)
}

// store needs a transaction, which keeps the mapping where it is. The file must be
// whole: past the end of a short one lies other memory, which this would clear.
func (s *shedder) store(tx *bolt.Tx) {
	if s.due(storePause) {
		unmapPages(tx.DB().Info().Data, int(tx.Size()))
	}
}

func (s *shedder) index(opened bleve.Index) {
	if !s.due(indexPause) {
		return
	}
	_ = eachSegment(opened, func(segment *scorch.SegmentSnapshot) { // A closed index has nothing to shed.
		if mapped, ok := segment.Segment().(interface{ Data() []byte }); ok {
			unmapPages(reflect.ValueOf(mapped.Data()).Pointer(), len(mapped.Data()))
		}
	})
}

// mappedConcepts are the vocabularies' files, which stay mapped for as long as the process lives.
type mappedConcepts struct {
	mu    sync.Mutex
	files [][]byte
}

func (m *mappedConcepts) add(file []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.files = append(m.files, file)
}

// shed makes room for the pages that a search is about to map.
func (m *mappedConcepts) shed() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, file := range m.files {
		unmapPages(reflect.ValueOf(file).Pointer(), len(file))
	}
}
