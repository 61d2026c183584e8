package library

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/blevesearch/mmap-go"
)

// Each edition of a vocabulary is three files in vocabularyFolder, named by its number.
// The card is written last and deleted first, so it alone says what the library has.
const (
	vocabularyFolder = "vocabularies"
	cardFile         = ".json"
	conceptsFile     = ".concepts"
	vectorsFile      = ".vectors"
)

// card is a VocabularyInfo with a checksum.
type card struct {
	Info     json.RawMessage `json:"vocabulary"`
	Checksum uint32          `json:"checksum"`
}

func vocabularyPath(dir string, number int, ending string) string {
	return filepath.Join(dir, vocabularyFolder, strconv.Itoa(number)+ending)
}

// vocabularyFiles lists the endings that each number has.
func vocabularyFiles(dir string) (map[int][]string, error) {
	files, err := os.ReadDir(filepath.Join(dir, vocabularyFolder))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	endings := map[int][]string{}
	for _, file := range files {
		ending := filepath.Ext(file.Name())
		if number, err := strconv.Atoi(strings.TrimSuffix(file.Name(), ending)); err == nil && slices.Contains([]string{cardFile, conceptsFile, vectorsFile}, ending) {
			endings[number] = append(endings[number], ending)
		}
	}
	return endings, err
}

func readCard(dir string, number int) (info VocabularyInfo, err error) {
	path := vocabularyPath(dir, number, cardFile)
	data, err := os.ReadFile(path)
	var c card
	if err == nil && (json.Unmarshal(data, &c) != nil || crc32.ChecksumIEEE(c.Info) != c.Checksum || json.Unmarshal(c.Info, &info) != nil || info.Number != number) {
		err = fmt.Errorf("%w: %s: %w", ErrDamaged, filepath.Join(vocabularyFolder, filepath.Base(path)), errChecksum)
	}
	return info, err
}

func writeVocabulary(dir string, info VocabularyInfo, built []byte) error {
	write := func(ending string, data []byte) error {
		return writeWhole(vocabularyPath(dir, info.Number, ending), func(file *os.File) error {
			_, err := file.Write(data)
			return err
		})
	}
	described, err := json.Marshal(info)
	sealed, sealErr := json.Marshal(card{described, crc32.ChecksumIEEE(described)})
	if err = cmp.Or(err, sealErr, write(conceptsFile, built)); err != nil {
		return err
	}
	return write(cardFile, sealed)
}

// verifyConcepts does not use a mapping, whose pages would then all count as the process's memory.
func verifyConcepts(dir string, info VocabularyInfo) error {
	sum := crc32.NewIEEE()
	file, err := os.Open(vocabularyPath(dir, info.Number, conceptsFile))
	if err == nil {
		defer file.Close()
		_, err = io.Copy(sum, file)
	}
	if errors.Is(err, fs.ErrNotExist) || err == nil && sum.Sum32() != info.Checksum {
		return fmt.Errorf("%w: vocabulary %s: its file is gone or fails its checksum", ErrDamaged, info.Name)
	}
	return err
}

// mapFile maps a file for as long as the process lives, since labels that were handed out point into it.
// Windows could then not delete or replace it, so there it is read.
func mapFile(path string) ([]byte, error) {
	if runtime.GOOS == "windows" {
		return os.ReadFile(path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return mmap.Map(file, mmap.RDONLY, 0)
}

// damagedVocabularies names the vocabularies that fail their checksums, and all their files.
func damagedVocabularies(dir string) (names, files []string) {
	all, _ := vocabularyFiles(dir) // A folder that cannot be read fails where it is used.
	for number, endings := range all {
		if !slices.Contains(endings, cardFile) {
			continue
		}
		info, err := readCard(dir, number)
		if err == nil {
			err = verifyConcepts(dir, info)
		}
		if errors.Is(err, ErrDamaged) {
			names = append(names, cmp.Or(info.Name, "number "+strconv.Itoa(number)))
			for _, ending := range endings {
				files = append(files, strconv.Itoa(number)+ending)
			}
		}
	}
	slices.Sort(names)
	return names, files
}
