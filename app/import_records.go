package app

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"catchword/core/read"
	"catchword/library"
	"catchword/library/catalogue"
)

// catalogueInputs yields a catalogue file's records. Two different records never
// become one document, even if the file gives them the same identifier.
func catalogueInputs(file input) iter.Seq[input] {
	return func(yield func(input) bool) {
		type work struct{ key, title string }
		uses, places := map[string]int{}, map[work]int{}
		for record, err := range catalogue.ReadFile(file.file, file.format) {
			in := input{path: file.path, file: file.file, original: record, err: err}
			if err == nil {
				in.record = record.Text()
				w := work{strings.Clone(in.record.ID), catalogue.TitleKey(record.Title)}
				if places[w] == 0 || record.ID == "" && record.DOI == "" {
					uses[w.key]++
					places[w] = uses[w.key]
				}
				if places[w] > 1 {
					if in.record.ID += "#" + strconv.Itoa(places[w]); record.ID != "" {
						in.warnings = []string{fmt.Sprintf("a record with another title has the identifier %s too", w.key)}
					}
				}
			}
			if !yield(in) {
				return
			}
		}
	}
}

// withSubjectFiles gives the texts of a corpus folder the subjects that stand
// beside them. Those files are then neither inputs nor skipped.
func withSubjectFiles(files []input, skipped *read.Skipped) []input {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	texts := map[string]bool{}
	for i := range files {
		in, found := &files[i], false
		if in.subjects, found = catalogue.SubjectsBeside(in.file); found {
			if texts[stem(in.file)] = true; in.inFolder {
				skipped.Unsupported = max(skipped.Unsupported-1, 0)
			}
		}
	}
	return slices.DeleteFunc(files, func(in input) bool {
		ending := filepath.Ext(in.file)
		return texts[stem(in.file)] && (ending == ".tsv" || ending == ".key")
	})
}

// decisions are the subjects that an input comes with, as the user's own tags.
func (in input) decisions() []library.Decision {
	subjects := in.subjects
	if in.original != nil {
		subjects = in.original.Subjects
	} else if in.record != nil {
		subjects = corpusSubjects(in.record)
	}
	decisions := make([]library.Decision, len(subjects))
	for i, s := range subjects {
		decisions[i] = library.Decision{Phrase: s.Name(), URI: s.URI, State: library.Accepted}
	}
	return decisions
}

// corpusSubjects labels a record's subjects with its keyphrases when there is one for each.
func corpusSubjects(record *read.Record) []catalogue.Subject {
	subjects := make([]catalogue.Subject, len(record.Subjects))
	for i, uri := range record.Subjects {
		subjects[i].URI = uri
	}
	if len(subjects) == 0 {
		subjects = make([]catalogue.Subject, len(record.Keyphrases))
	}
	if len(subjects) == len(record.Keyphrases) {
		for i, label := range record.Keyphrases {
			subjects[i].Label = label
		}
	}
	return subjects
}
