package assets

import _ "embed" // for the models below

// Supervised is the models of the published supervised methods, with the
// part-of-speech patterns and the lemmas that their candidates go by.
//
//go:embed models/supervised.bin
var Supervised string
