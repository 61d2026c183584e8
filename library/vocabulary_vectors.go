package library

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"catchword/core/vocab"
)

// storedVectors is what is known of an edition's file of vectors. It grows by
// blocks that each have a checksum, and whatever follows a bad one is computed again.
type storedVectors struct {
	sound  int
	opened *vocab.Vectors
}

// hasAllVectors goes by the file's size alone.
func hasAllVectors(dir string, info VocabularyInfo) bool {
	file, err := os.Stat(vocabularyPath(dir, info.Number, vectorsFile))
	return err == nil && file.Size() >= int64(info.Blocks())*vocab.BlockSize
}

func (l *Library) storedVectors(info VocabularyInfo) (*storedVectors, error) {
	s := &l.vocabularies
	if known := s.vectors[info.Number]; known != nil {
		return known, nil
	}
	stored, block := &storedVectors{}, make([]byte, vocab.BlockSize)
	if file, err := os.Open(vocabularyPath(l.dir, info.Number, vectorsFile)); err == nil {
		defer file.Close()
		for ; stored.sound < info.Blocks(); stored.sound++ {
			if _, err := io.ReadFull(file, block); err != nil || !vocab.IsSound(block) {
				break
			}
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if s.vectors == nil {
		s.vectors = map[int]*storedVectors{}
	}
	s.vectors[info.Number] = stored
	return stored, nil
}

// VectorBlocks counts the blocks of an edition's vectors that are stored.
func (l *Library) VectorBlocks(info VocabularyInfo) (int, error) {
	l.vocabularies.Lock()
	defer l.vocabularies.Unlock()
	stored, err := l.storedVectors(info)
	if err != nil {
		return 0, err
	}
	return stored.sound, nil
}

// Vectors returns an edition's vectors, or nil until all are stored.
func (l *Library) Vectors(info VocabularyInfo) (*vocab.Vectors, error) {
	v, err := l.Vocabulary(info)
	if err != nil {
		return nil, err
	}
	l.vocabularies.Lock()
	defer l.vocabularies.Unlock()
	stored, err := l.storedVectors(info)
	if err != nil || stored.sound < info.Blocks() {
		return nil, err
	}
	if stored.opened == nil {
		data, err := mapFile(vocabularyPath(l.dir, info.Number, vectorsFile))
		if err != nil {
			return nil, err
		}
		stored.opened = vocab.OpenVectors(v, data)
	}
	return stored.opened, nil
}

// AppendVectors stores a block of an edition's vectors, if it is the next. It returns ErrNoVocabulary if the edition has gone.
func (l *Library) AppendVectors(info VocabularyInfo, number int, block []byte) error {
	l.vocabularies.Lock()
	defer l.vocabularies.Unlock()
	infos, err := l.listVocabularies()
	if at := vocabularyNamed(infos, info.Name); err == nil && (at < 0 || infos[at].Number != info.Number) {
		return ErrNoVocabulary
	}
	stored, storedErr := l.storedVectors(info)
	if err = errors.Join(err, storedErr); err != nil || number != stored.sound {
		return err
	}
	file, err := os.OpenFile(vocabularyPath(l.dir, info.Number, vectorsFile), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(block, int64(stored.sound)*vocab.BlockSize)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	stored.sound++
	l.vocabularies.listed = stored.sound < info.Blocks() // The previous edition can go now.
	return nil
}
