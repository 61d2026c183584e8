package method

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"catchword/core/packed"
)

const (
	// modelMark opens a model file. The checksum of the rest follows it.
	modelMark = "Catchword model 1\n"
	// largestFile is far more than any model needs.
	largestFile = 256 << 20
)

// IsFile reports whether a method is named by the path of a model file or of a
// pipeline's settings. No registered name has a dot or a slash.
func IsFile(name string) bool { return strings.ContainsAny(name, `./\`) }

// ModelFile returns the contents of a file that names the method with a model from Learn.
func ModelFile(name string, model []byte) ([]byte, error) {
	method, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	archive := packed.Pack(map[string][]byte{"method": []byte(method.Name), "settings": method.settings, "model": model})
	return append([]byte(modelHeader(archive)), archive...), nil
}

// IsModelFile reports whether a file's contents came from ModelFile.
func IsModelFile(data []byte) bool { return bytes.HasPrefix(data, []byte(modelMark)) }

func modelHeader(archive []byte) string {
	return fmt.Sprintf("%s%08x\n", modelMark, crc32.ChecksumIEEE(archive))
}

func fromFile(path string) (registration, error) {
	file, err := os.Open(path)
	if err != nil {
		return registration{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestFile))
	if err != nil {
		return registration{}, err
	}
	method, err := fromContents(path, data)
	if err != nil {
		return registration{}, fmt.Errorf("%s: %w", path, err)
	}
	return method, nil
}

func fromContents(path string, data []byte) (registration, error) {
	if !IsModelFile(data) {
		return fromSettings(path, data)
	}
	size := min(len(modelHeader(nil)), len(data))
	if string(data[:size]) != modelHeader(data[size:]) {
		return registration{}, packed.ErrDamaged
	}
	parts, err := packed.Unpack(string(data[size:]))
	if err != nil {
		return registration{}, err
	}
	var method registration
	if parts["settings"] != "" {
		method, err = fromSettings(path, []byte(parts["settings"]))
	} else if method, err = registered(parts["method"]); err == nil && method.learn == nil {
		err = errors.New(method.Name + " takes no model")
	}
	method.model = []byte(parts["model"])
	return method, err
}

func fromSettings(path string, settings []byte) (registration, error) {
	method, err := compose(path, settings)
	method.settings = settings
	return method, err
}
