package draft

import (
	"bytes"
	"io"
	"os"
)

// Source is a file to read, in a form that crosses to a worker process.
type Source struct {
	// Path is empty if the file is in Data.
	Path     string
	Data     []byte
	Password string
}

// Content is an open Source.
type Content struct {
	*io.SectionReader
	file *os.File
}

// Open opens the source for reading.
func (s Source) Open() (*Content, error) {
	if s.Path == "" {
		return &Content{SectionReader: io.NewSectionReader(bytes.NewReader(s.Data), 0, int64(len(s.Data)))}, nil
	}
	file, err := os.Open(s.Path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return &Content{SectionReader: io.NewSectionReader(file, 0, info.Size()), file: file}, nil
}

// Bytes returns the whole content.
func (c *Content) Bytes() ([]byte, error) {
	data := make([]byte, c.Size())
	_, err := io.ReadFull(io.NewSectionReader(c, 0, c.Size()), data)
	return data, err
}

// Close lets go of the file.
func (c *Content) Close() {
	if c.file != nil {
		_ = c.file.Close()
	}
}
