package packed

// Hash returns a key for the text. Keys are stored in models, so unlike
// hash/maphash it is the same in every process.
func Hash(seed uint64, text string) uint64 {
	const fnvOffset, fnvPrime = 0xcbf29ce484222325, 0x100000001b3
	hash := Mix(seed, fnvOffset)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * fnvPrime
	}
	return hash
}

// Mix returns a well-spread key for an ordered pair of keys.
func Mix(a, b uint64) uint64 {
	hash := (a+0x632be59bd9b4e019)*0x9e3779b97f4a7c15 + b
	hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	return hash ^ hash>>29
}
