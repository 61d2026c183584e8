package marc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"catchword/core/worker"
)

const (
	// conversionBatch records share one run of the converter.
	conversionBatch = 1000
	conversionTime  = time.Minute
)

// ErrMARC8 is for a record in MARC-8 that is not plain ASCII, when yaz-marcdump is not installed.
var ErrMARC8 = errors.New(`it is in MARC-8; install YAZ, or convert the file with "yaz-marcdump -f marc8 -t utf8 -o marc -l 9=97 in.mrc > out.mrc" or MarcEdit`)

var errNotMARC8 = errors.New("its leader says MARC-8, and its text is neither that nor UTF-8; export it again as UTF-8")

// converter passes records on in their order, and holds them back from the
// first that needs converting.
type converter struct {
	yield func(*Record, error) bool
	count int
	held  []held
}

type held struct {
	record *Record
	marc8  bool
	err    error
}

func (c *converter) add(record *Record, marc8 bool, err error) (more bool) {
	c.count++
	c.held = append(c.held, held{record, marc8, err})
	return c.held[0].marc8 && len(c.held) < conversionBatch || c.flush()
}

func (c *converter) flush() (more bool) {
	batch := c.held
	c.held = c.held[:0]
	convert(batch)
	for i, h := range batch {
		if h.err != nil {
			h.record, h.err = nil, &RecordError{c.count - len(batch) + i + 1, h.err}
		}
		if !c.yield(h.record, h.err) {
			return false
		}
	}
	return true
}

func convert(batch []held) {
	var data []byte
	var sent []*held
	for i := range batch {
		if h, start := &batch[i], len(data); h.marc8 {
			if data, h.err = h.record.AppendISO(data); h.err == nil {
				data[start+codingAt], sent = ' ', append(sent, h)
			}
		}
	}
	if len(sent) == 0 {
		return
	}
	converted, err := runYAZ(data)
	for i, h := range sent {
		switch {
		case err != nil:
			h.err = err
		case len(converted) != len(sent) || !sameShape(h.record, converted[i]):
			h.err = errNotMARC8
		default:
			h.record = converted[i]
		}
	}
}

// sameShape notices text that was dropped, which is what YAZ does with bytes
// that are not MARC-8.
func sameShape(before, after *Record) bool {
	return after != nil && slices.EqualFunc(before.Fields, after.Fields, func(a, b Field) bool {
		return slices.EqualFunc(a.Subfields, b.Subfields, func(x, y Subfield) bool { return x.Value == "" || y.Value != "" })
	})
}

func runYAZ(data []byte) (records []*Record, err error) {
	program, err := exec.LookPath("yaz-marcdump")
	if err != nil {
		return nil, ErrMARC8
	}
	file, err := os.CreateTemp("", "catchword-*.mrc") // It does not read standard input.
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), conversionTime)
	defer cancel()
	command := exec.CommandContext(ctx, program, "-f", "marc8", "-t", "utf8", "-o", "marcxml", file.Name())
	worker.HideWindow(command)
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("yaz-marcdump could not convert it from MARC-8: %w", err)
	}
	for record, err := range ReadXML(bytes.NewReader(output)) {
		if err != nil {
			record = nil // It keeps its place.
		}
		records = append(records, record)
	}
	return records, nil
}
