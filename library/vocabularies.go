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
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/blevesearch/mmap-go"

	"catchword/core/vocab"
)

// Each edition of a vocabulary is three files in vocabularyFolder, named by its number.
// The card is written last and deleted first, so it alone says what the library has.
const (
	vocabularyFolder = "vocabularies"
	cardFile         = ".json"
	conceptsFile     = ".concepts"
	vectorsFile      = ".vectors"
)

// ErrNoVocabulary means that the library has no vocabulary of some name, or none at all.
var ErrNoVocabulary = errors.New("the library has no vocabulary")

// Control says how vocabularies steer a library's suggestions. Its zero value uses them all, beside free phrases.
type Control struct {
	// Vocabulary, if set, names the only one to use. If that is gone, all are used.
	Vocabulary string `cbor:"1,keyasint,omitempty"`
	// Only hides suggestions that are no concept.
	Only bool `cbor:"2,keyasint,omitempty"`
	// Off uses no vocabulary.
	Off bool `cbor:"3,keyasint,omitempty"`
	// Excluded are the URIs of concepts that are never suggested, nor is anything below them.
	Excluded []string `cbor:"4,keyasint,omitempty"`
}

// Equal reports whether two controls say the same.
func (c Control) Equal(d Control) bool {
	return c.Vocabulary == d.Vocabulary && c.Only == d.Only && c.Off == d.Off && slices.Equal(c.Excluded, d.Excluded)
}

// Uses reports whether one of a library's vocabularies is in use.
func (c Control) Uses(info VocabularyInfo, all []VocabularyInfo) bool {
	return !c.Off && (strings.EqualFold(info.Name, c.Vocabulary) || vocabularyNamed(all, c.Vocabulary) < 0)
}

// VocabularyInfo describes the edition of a vocabulary that a library has.
type VocabularyInfo struct {
	vocab.Info
	Number int `json:"number"`
	// Added is in Unix seconds.
	Added int64 `json:"added"`
	// Checksum is that of the concepts' file.
	Checksum uint32 `json:"checksum"`
	// Previous is the edition that this one replaced. Its files stay until their vectors have been reused.
	Previous *VocabularyInfo `json:"previous,omitempty"`
}

// card is a VocabularyInfo with a checksum.
type card struct {
	Info     json.RawMessage `json:"vocabulary"`
	Checksum uint32          `json:"checksum"`
}

// shelvedVocabularies is what has been read of the folder so far.
type shelvedVocabularies struct {
	sync.Mutex
	listed  bool
	infos   []VocabularyInfo
	opened  map[int]*vocab.Vocabulary
	vectors map[int]*storedVectors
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

// Vocabularies lists the library's vocabularies by name, without opening them. The list must not be changed.
func (l *Library) Vocabularies() ([]VocabularyInfo, error) {
	l.vocabularies.Lock()
	defer l.vocabularies.Unlock()
	return l.listVocabularies()
}

func (l *Library) listVocabularies() ([]VocabularyInfo, error) {
	s := &l.vocabularies
	if s.listed {
		return s.infos, nil
	}
	files, err := vocabularyFiles(l.dir)
	var infos []VocabularyInfo
	for number, endings := range files {
		if slices.Contains(endings, cardFile) {
			info, cardErr := readCard(l.dir, number)
			infos, err = append(infos, info), cmp.Or(err, cardErr)
		}
	}
	if err != nil {
		return nil, err
	}
	// After a crash, two editions may have their cards.
	slices.SortFunc(infos, func(a, b VocabularyInfo) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), b.Number-a.Number)
	})
	s.infos, s.listed = slices.CompactFunc(infos, func(a, b VocabularyInfo) bool { return strings.EqualFold(a.Name, b.Name) }), true
	l.sweepVocabularies(files)
	return s.infos, nil
}

// sweepVocabularies deletes the files of editions that are gone. Windows refuses while one is mapped, and a later sweep tries again.
func (l *Library) sweepVocabularies(files map[int][]string) {
	for _, info := range l.vocabularies.infos {
		if delete(files, info.Number); info.Previous != nil && !hasAllVectors(l.dir, info) {
			files[info.Previous.Number] = []string{cardFile}
		}
	}
	for number, endings := range files {
		for _, ending := range endings {
			_ = os.Remove(vocabularyPath(l.dir, number, ending))
		}
	}
	_ = clearDrafts(filepath.Join(l.dir, vocabularyFolder))
}

// Vocabulary opens an edition. The first call reads it through, to verify it.
func (l *Library) Vocabulary(info VocabularyInfo) (*vocab.Vocabulary, error) {
	s := &l.vocabularies
	s.Lock()
	defer s.Unlock()
	if v := s.opened[info.Number]; v != nil {
		return v, nil
	}
	if err := verifyConcepts(l.dir, info); err != nil {
		return nil, err
	}
	data, err := mapFile(vocabularyPath(l.dir, info.Number, conceptsFile))
	if err != nil {
		return nil, err
	}
	l.concepts.add(data)
	v, err := vocab.Open(data)
	if err != nil {
		return nil, fmt.Errorf("%w: vocabulary %s: %w", ErrDamaged, info.Name, err)
	}
	if v.Name = info.Name; s.opened == nil {
		s.opened = map[int]*vocab.Vocabulary{}
	}
	s.opened[info.Number] = v
	return v, nil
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
func mapFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return mmap.Map(file, mmap.RDONLY, 0)
}

// PutVocabulary stores the output of vocab.Build under a name, in place of any vocabulary that has it.
func (l *Library) PutVocabulary(name string, built []byte) (info VocabularyInfo, err error) {
	v, err := vocab.Open(built)
	if err != nil {
		return info, err
	}
	l.vocabularies.Lock()
	defer l.vocabularies.Unlock()
	infos, err := l.listVocabularies()
	files, filesErr := vocabularyFiles(l.dir)
	if err = cmp.Or(err, filesErr, os.MkdirAll(filepath.Join(l.dir, vocabularyFolder), 0o700)); err != nil {
		return info, err
	}
	info = VocabularyInfo{Info: v.Info, Number: 1, Added: time.Now().Unix(), Checksum: crc32.ChecksumIEEE(built)}
	for number := range files {
		info.Number = max(info.Number, number+1)
	}
	for number := range l.vocabularies.opened {
		info.Number = max(info.Number, number+1)
	}
	info.Name = name
	if at := vocabularyNamed(infos, name); at >= 0 {
		old := infos[at]
		if old.Checksum == info.Checksum && verifyConcepts(l.dir, old) == nil {
			return old, nil
		} else if old.Previous = nil; hasAllVectors(l.dir, old) {
			info.Previous = &old
		}
	}
	l.vocabularies.listed = false
	if err := writeVocabulary(l.dir, info, built); err != nil {
		return info, fmt.Errorf("cannot store the vocabulary: %w", err)
	}
	_, err = l.listVocabularies()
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

func vocabularyNamed(infos []VocabularyInfo, name string) int {
	return slices.IndexFunc(infos, func(info VocabularyInfo) bool { return strings.EqualFold(info.Name, name) })
}

// VocabularyNamed finds a vocabulary by its name, in any case.
func (l *Library) VocabularyNamed(name string) (VocabularyInfo, error) {
	infos, err := l.Vocabularies()
	if at := vocabularyNamed(infos, name); at >= 0 {
		return infos[at], nil
	}
	return VocabularyInfo{}, cmp.Or(err, fmt.Errorf("%w named %q", ErrNoVocabulary, name))
}

// RemoveVocabulary deletes a vocabulary. Decisions keep its labels and URIs.
func (l *Library) RemoveVocabulary(name string) error {
	info, err := l.VocabularyNamed(name)
	if err != nil {
		return err
	}
	l.vocabularies.Lock()
	defer l.vocabularies.Unlock()
	l.vocabularies.listed = false
	if err := os.Remove(vocabularyPath(l.dir, info.Number, cardFile)); err != nil {
		return err
	}
	_, err = l.listVocabularies()
	return err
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
