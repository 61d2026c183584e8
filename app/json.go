package app

import (
	"bytes"
	"encoding/json"

	"catchword/library"
)

// DocumentJSON is a document with some of its tags, as a line of JSON Lines.
func DocumentJSON(doc *library.Document, tags []library.Tag) []byte {
	type tag struct {
		Phrase string        `json:"phrase"`
		State  library.State `json:"state"`
		URI    string        `json:"uri,omitempty"`
	}
	line := struct {
		ID    string `json:"id"`
		Path  string `json:"path"`
		Title string `json:"title"`
		Lang  string `json:"lang"`
		Tags  []tag  `json:"tags"`
	}{doc.ID.String(), doc.Source.Path, doc.Title, doc.Lang, make([]tag, len(tags))}
	for i, t := range tags {
		line.Tags[i] = tag{t.Phrase, t.State, t.URI}
	}
	return JSONLine(line)
}

// JSONLine encodes a plain struct, which cannot fail.
func JSONLine[T any](value T) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return line.Bytes()
}
