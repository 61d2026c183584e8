package app

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"catchword/core/read/draft"
	"catchword/library"
)

// identify takes the digest that tells an input from all others.
func identify(ctx context.Context, in input) (library.Source, error) {
	if in.err != nil {
		return library.Source{}, in.err
	}
	if r := in.record; r != nil {
		path, err := filepath.Abs(in.path)
		digest, id := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s", r.Lang, r.Title, r.Text)), r.ID
		if strings.HasPrefix(id, in.path+":") {
			// It has no id of its own, and its line number will be another record's after an edit.
			id = hex.EncodeToString(digest[:8])
		}
		return library.Source{Path: path, Record: id, Digest: digest}, err
	}
	source, err := describe(in.path)
	if err == nil && source.Size > draft.MaxFile {
		err = draft.TooLarge("a file", draft.MaxFile)
	}
	if err == nil {
		source.Digest, err = digestOf(ctx, in.path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // The caller names the file.
	}
	return source, err
}

func describe(path string) (library.Source, error) {
	info, err := os.Stat(path)
	if err != nil {
		return library.Source{}, err
	}
	if !info.Mode().IsRegular() {
		return library.Source{}, errors.New("only a regular file can be imported")
	}
	path, err = filepath.Abs(path)
	return library.Source{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()}, err
}

func digestOf(ctx context.Context, path string) (library.Digest, error) {
	file, err := os.Open(path)
	if err != nil {
		return library.Digest{}, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // Closing ends the copy.
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return library.Digest(hash.Sum(nil)), err
}
