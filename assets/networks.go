package assets

import "embed"

//go:embed models/networks
var networks embed.FS

// NetworkFile is where the weights of a published neural method lie in this folder.
func NetworkFile(method string) string { return "models/networks/" + method + ".bin" }

// Network returns those weights.
func Network(method string) ([]byte, error) { return networks.ReadFile(NetworkFile(method)) }
