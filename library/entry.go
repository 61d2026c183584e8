package library

import (
	"crypto/sha256"
	"strconv"
)

// ID names a document for life. No id is given twice.
type ID uint64

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// ParseID reads what String wrote.
func ParseID(text string) (ID, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	return ID(n), err
}

// Digest is the SHA-256 of a file's bytes or of a record.
type Digest [sha256.Size]byte

// Source says where a document came from.
type Source struct {
	// Path is absolute. For a record it is the path of its corpus.
	Path string `cbor:"1,keyasint"`
	// Record is a record's own identifier, and empty for a file.
	Record string `cbor:"2,keyasint,omitempty"`
	Digest Digest `cbor:"3,keyasint"`
	// Size and Modified (Unix nanoseconds) reveal a changed file without reading it.
	Size     int64 `cbor:"4,keyasint,omitempty"`
	Modified int64 `cbor:"5,keyasint,omitempty"`
}

// Entry is all that the library knows of a document but its text and suggestions.
// The field numbers are the storage format: add new ones, and never reuse one.
type Entry struct {
	ID ID `cbor:"1,keyasint"`
	// Revision is the library's revision when the entry last changed.
	Revision uint64 `cbor:"2,keyasint"`
	Source   Source `cbor:"3,keyasint"`
	// Copies are other paths that held the same bytes.
	Copies []string `cbor:"4,keyasint,omitempty"`
	// Content is the key of the text and suggestions. It is 0 when they were
	// lost to damage; importing the source again brings them back.
	Content uint64 `cbor:"5,keyasint,omitempty"`
	// Added is in Unix seconds.
	Added int64  `cbor:"6,keyasint"`
	Title string `cbor:"7,keyasint,omitempty"`
	Lang  string `cbor:"8,keyasint,omitempty"`
	Style string `cbor:"9,keyasint,omitempty"`
	// Method made the suggestions. Pending, if set, is to replace them.
	Method  string `cbor:"10,keyasint,omitempty"`
	Pending string `cbor:"11,keyasint,omitempty"`
	// Preview is the best few suggestions, so that a list needs no content.
	Preview []string `cbor:"12,keyasint,omitempty"`
	// Warnings say which parts of the file could not be read.
	Warnings []string `cbor:"13,keyasint,omitempty"`
	// Protected files needed a password.
	Protected bool       `cbor:"14,keyasint,omitempty"`
	Missing   bool       `cbor:"15,keyasint,omitempty"`
	Reviewed  bool       `cbor:"16,keyasint,omitempty"`
	Decisions []Decision `cbor:"17,keyasint,omitempty"`
	// Year is when the document was published, or 0.
	Year int `cbor:"18,keyasint,omitempty"`
	// Doubt is how unsure the method is of its best suggestions, from 0 to 1.
	Doubt float32 `cbor:"19,keyasint,omitempty"`
	// Corrections are the user's, and are in force in Title, Lang, Style and
	// Year. While there are any, AsRead keeps what the import found.
	Corrections Facts `cbor:"20,keyasint,omitempty"`
	AsRead      Facts `cbor:"21,keyasint,omitempty"`
	// Order is the first tags, as the user arranged them.
	Order []string `cbor:"22,keyasint,omitempty"`
	// Folders are the names from the imported folder down to the file.
	Folders []string `cbor:"23,keyasint,omitempty"`
	// Given are the folded tags that a rule or a folder's name has given. None
	// is given twice, so one that the user takes off stays off.
	Given []string `cbor:"24,keyasint,omitempty"`
	// Requests counts the calls of Request, and Urgent is for the last.
	Requests uint32 `cbor:"25,keyasint,omitempty"`
	Urgent   bool   `cbor:"26,keyasint,omitempty"`
	// Card is set if the document has a catalogue record.
	Card *Card `cbor:"27,keyasint,omitempty"`
	// DOI is the one that a file prints. It is nil if the file was stored in format 1.
	DOI *string `cbor:"28,keyasint,omitempty"`
	// Reviews are other people's decisions. They count only once they are merged.
	Reviews []Review `cbor:"29,keyasint,omitempty"`
	// Absorbed are the ids that its records had before they were joined to it.
	Absorbed []ID `cbor:"30,keyasint,omitempty"`
}

// Review is what one other person has decided about a document.
type Review struct {
	Reviewer  string     `cbor:"1,keyasint"`
	Decisions []Decision `cbor:"2,keyasint,omitempty"`
}
