package library

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"catchword/core/vocab"
)

// ErrNoVocabulary means that the library has no vocabulary of some name, or none at all.
var ErrNoVocabulary = errors.New("the library has no vocabulary")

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

// shelvedVocabularies is what has been read of the folder so far.
type shelvedVocabularies struct {
	sync.Mutex
	listed  bool
	infos   []VocabularyInfo
	opened  map[int]*vocab.Vocabulary
	vectors map[int]*storedVectors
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

// sweepVocabularies deletes the files of editions that are gone. If that fails, a later sweep tries again.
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
	// What was read of a removed edition is still kept under its number.
	for _, number := range slices.AppendSeq(slices.Collect(maps.Keys(l.vocabularies.opened)), maps.Keys(l.vocabularies.vectors)) {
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
