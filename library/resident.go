package library

import (
	"reflect"
	"sync/atomic"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	bolt "go.etcd.io/bbolt"
)

// shedPause is the least time between two sheddings of one file.
const shedPause = 50 * time.Millisecond

// shedder keeps a mapped file from becoming resident as it is read, which
// would make a process that browses as large as its library.
type shedder struct{ last atomic.Int64 }

func (s *shedder) due() bool {
	now, last := time.Now().UnixNano(), s.last.Load()
	return time.Duration(now-last).Abs() >= shedPause && s.last.CompareAndSwap(last, now)
}

// store needs a transaction, which keeps the mapping where it is.
func (s *shedder) store(tx *bolt.Tx) {
	if s.due() {
		unmapPages(tx.DB().Info().Data, int(tx.Size()))
	}
}

func (s *shedder) index(opened bleve.Index) {
	if !s.due() {
		return
	}
	_ = eachSegment(opened, func(segment *scorch.SegmentSnapshot) { // A closed index has nothing to shed.
		if mapped, ok := segment.Segment().(interface{ Data() []byte }); ok {
			unmapPages(reflect.ValueOf(mapped.Data()).Pointer(), len(mapped.Data()))
		}
	})
}
