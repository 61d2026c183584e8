// Package pdfium drives PDFium, compiled to WebAssembly, which sees no files but
// the one that it is given. It panics if PDFium traps, so it belongs in a worker.
package pdfium

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"

	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/klippa-app/go-pdfium/webassembly/imports"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// scratchSize is the room for the values that one call returns by pointer.
const scratchSize = 256

// Engine is an instance of PDFium. It is not safe for concurrent use.
type Engine struct {
	export    func(name string) function
	functions map[string]function
	memory    memory
	streamer  streamer
	scratch   uint64
	stack     [10]uint64
}

type function interface {
	CallWithStack(ctx context.Context, stack []uint64) error
}

type memory interface {
	Read(offset, size uint32) ([]byte, bool)
	Size() uint32
}

type streamer interface {
	CreateFileAccessReader(size int64, reader io.ReadSeeker) (access *uint64, index *uint32, err error)
}

// Start loads PDFium. The first start on a machine compiles it, which takes
// seconds, and keeps the result in the user's cache folder.
func Start() (*Engine, error) {
	folder := cacheFolder()
	engine, err := start(folder)
	if err != nil && folder != "" {
		// A cache that is damaged or full must not stop PDFs from opening.
		_ = os.RemoveAll(folder)
		return start("")
	}
	return engine, err
}

func cacheFolder() string {
	base, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(base, "catchword", "pdf-engine")
}

func start(cacheFolder string) (*Engine, error) {
	config := wazero.NewRuntimeConfig().WithDebugInfoEnabled(false).
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if cacheFolder != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(cacheFolder); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	pool, err := webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.NumCPU()),
		MaxTotal: 1, MaxIdle: 1, RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		return nil, err
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, err
	}
	return bind(instance.GetImplementation())
}

// bind reaches the module under go-pdfium's API, whose locks, look-ups and
// allocations for each character would cost more than PDFium's own work.
func bind(implementation any) (*Engine, error) {
	module := imports.NewModule(nil)
	field := reflect.ValueOf(implementation).Elem().FieldByName("Module")
	stream, streams := implementation.(streamer)
	if !streams || !field.IsValid() {
		return nil, errors.New("this version of go-pdfium hides its module")
	}
	reflect.ValueOf(&module).Elem().Set(field)
	engine := &Engine{
		export:    func(name string) function { return module.ExportedFunction(name) },
		functions: map[string]function{},
		memory:    module.Memory(),
		streamer:  stream,
	}
	engine.scratch = engine.call("malloc", scratchSize)
	return engine, nil
}

func (e *Engine) function(name string) function {
	fn, found := e.functions[name]
	if !found {
		fn = e.export(name)
		e.functions[name] = fn
	}
	return fn
}

// call calls a C function that returns an int, a pointer or nothing.
func (e *Engine) call(name string, arguments ...uint64) uint64 {
	return e.invoke(e.function(name), arguments...) & math.MaxUint32
}

func (e *Engine) invoke(fn function, arguments ...uint64) uint64 {
	copy(e.stack[:], arguments)
	if err := fn.CallWithStack(context.Background(), e.stack[:]); err != nil {
		panic(err)
	}
	return e.stack[0]
}

// view returns the module's own memory, which is valid until the next call.
func (e *Engine) view(address, size uint64) []byte {
	data, ok := e.memory.Read(uint32(address), uint32(size))
	if !ok || address == 0 {
		panic("PDFium is out of memory")
	}
	return data
}

func float32At(data []byte, index int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[4*index:]))
}

func float64At(data []byte, index int) float32 {
	return float32(math.Float64frombits(binary.LittleEndian.Uint64(data[8*index:])))
}

// Memory returns the bytes that the module has taken, which it never gives back.
func (e *Engine) Memory() int64 { return int64(e.memory.Size()) }
