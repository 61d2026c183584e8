// Package assets holds the files that are built into the program.
package assets

import _ "embed" // for the models below

// Languages is the language detector with each language's tagger, lexicon and
// word segmenter.
//
//go:embed models/languages.bin
var Languages string

// Quick is the quick model: its trees and its phrase statistics.
//
//go:embed models/quick.bin
var Quick string

// DeepLayers is the deep model's fine-tuned encoder layers. It is a slice so
// that it is aligned for use in place.
//
//go:embed models/deep-layers.bin
var DeepLayers []byte

// DeepHead is the rest of the deep model.
//
//go:embed models/deep-head.bin
var DeepHead string

// Precedents is the vectors and keyphrases of published work, and how much they count for the deep model.
//
//go:embed models/precedents.bin
var Precedents string

// Taste is the network that retraining starts from.
//
//go:embed models/taste.bin
var Taste []byte

// Topics is each language's LDA topics.
//
//go:embed models/topics.bin
var Topics string
