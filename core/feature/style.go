package feature

// Style is the kind of keyphrase that is wanted.
type Style string

// The styles.
const (
	// Author is the field's established terms, as authors choose them.
	Author Style = "author"
	// Index is full, specific terms, as indexers give them.
	Index Style = "index"
	// Tags is short, reusable words.
	Tags Style = "tags"
)
