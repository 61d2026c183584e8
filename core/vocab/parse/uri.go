package parse

import (
	"net/url"
	"regexp"
	"strings"
)

var absolute = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// resolve makes a reference absolute, and keeps its characters as they are written.
func resolve(base, reference string) string {
	if base == "" || strings.HasPrefix(reference, "http") && strings.Contains(reference, "://") || absolute.MatchString(reference) {
		return reference
	}
	base, _, _ = strings.Cut(base, "#")
	from, err := url.Parse(base)
	if reference == "" || reference[0] == '#' || err != nil {
		return base + reference
	}
	// Only the steps at its start go through net/url, which would escape the rest.
	rest := reference
	for strings.HasPrefix(rest, "../") || strings.HasPrefix(rest, "./") {
		_, rest, _ = strings.Cut(rest, "/")
	}
	switch {
	case strings.HasPrefix(rest, "//"):
		return from.Scheme + ":" + rest
	case strings.HasPrefix(rest, "/"):
		return from.Scheme + "://" + from.Host + rest
	}
	return from.ResolveReference(&url.URL{Path: "./" + strings.TrimSuffix(reference, rest)}).String() + rest
}
