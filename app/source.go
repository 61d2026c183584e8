package app

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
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
		digest, id := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s", r.Lang, r.Title, r.Text)), r.ID
		if strings.HasPrefix(id, in.path+":") {
			// It has no id of its own, and its line number will be another record's after an edit.
			id = hex.EncodeToString(digest[:8])
		}
		return library.Source{Path: in.file, Record: id, Digest: digest}, nil
	}
	source, err := describe(in.file)
	if err == nil && source.Size > draft.MaxFile {
		err = draft.TooLarge("a file", draft.MaxFile)
	}
	if err == nil {
		source.Digest, err = digestOf(ctx, in.file, math.MaxInt64)
	}
	return source, withoutPath(err)
}

// withoutPath leaves naming the file to the caller.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func describe(path string) (library.Source, error) {
	info, err := os.Stat(path)
	if err != nil {
		return library.Source{}, err
	}
	if !info.Mode().IsRegular() {
		return library.Source{}, errors.New("only a regular file can be imported")
	}
	return library.Source{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()}, nil
}

// digestOf reads at most limit bytes.
func digestOf(ctx context.Context, path string, limit int64) (library.Digest, error) {
	file, err := os.Open(path)
	if err != nil {
		return library.Digest{}, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // Closing ends the copy.
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(file, limit))
	return library.Digest(hash.Sum(nil)), err
}
