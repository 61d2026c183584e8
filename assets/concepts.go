package assets

import _ "embed"

// Concepts is the network that weighs a vocabulary's concepts.
//
//go:embed models/concepts.bin
var Concepts []byte
