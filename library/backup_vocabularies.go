package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func checkVocabularies(dir string) error {
	if names, _ := damagedVocabularies(dir); len(names) > 0 {
		return fmt.Errorf("%w: vocabulary %s: a file is gone or fails its checksum", ErrDamaged, strings.Join(names, ", "))
	}
	return nil
}

// copyVocabularies copies a library's vocabularies, but for some files. Their vectors go too, since they can take long to compute.
func copyVocabularies(from, to string, except []string) error {
	files, err := vocabularyFiles(from)
	if err != nil || len(files) == 0 {
		return err
	}
	if err := os.Mkdir(filepath.Join(to, vocabularyFolder), 0o700); err != nil {
		return err
	}
	for number, endings := range files {
		for _, ending := range endings {
			if slices.Contains(except, strconv.Itoa(number)+ending) {
				continue
			}
			if err := copyFile(vocabularyPath(from, number, ending), vocabularyPath(to, number, ending)); err != nil {
				return err
			}
		}
	}
	return nil
}

// restoreVocabularies takes a backup's vocabularies if it has any, and otherwise
// leaves the library's own in place. Damaged ones are left out.
func (r *rebuilder) restoreVocabularies(dir, backup, draft string) error {
	from := dir
	if files, _ := vocabularyFiles(backup); backup != "" && len(files) > 0 { // A backup that is one file has none.
		from = backup
	}
	names, files := damagedVocabularies(from)
	for _, name := range names {
		r.lose("the vocabulary " + name)
	}
	if from == dir && len(names) == 0 {
		return nil
	}
	return copyVocabularies(from, draft, files)
}
