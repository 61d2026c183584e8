package vocab

import (
	"net/url"
	"strings"
)

// Scheme is a published vocabulary. Both fields are empty for any other.
type Scheme struct {
	// Code is its MARC source code, such as "lcsh".
	Code string `json:"code,omitempty"`
	Name string `json:"name,omitempty"`
}

// schemes has the start of each one's URIs, after the protocol, and the kind of all its concepts.
var schemes = []struct {
	Scheme
	prefixes string
	kind     Kind
}{
	{Scheme{"lcsh", "LCSH"}, "id.loc.gov/authorities/subjects/ id.loc.gov/authorities/names/", Topic},
	{Scheme{"lcgft", "LCGFT"}, "id.loc.gov/authorities/genreForms/", Genre},
	{Scheme{"lctgm", "TGM"}, "id.loc.gov/vocabulary/graphicMaterials/", Topic},
	{Scheme{"mesh", "MeSH"}, "id.nlm.nih.gov/mesh/", Topic},
	{Scheme{"fast", "FAST"}, "id.worldcat.org/fast/", Topic},
	{Scheme{"gnd", "GND"}, "d-nb.info/gnd/", Topic},
	{Scheme{"yso", "YSO"}, "www.yso.fi/onto/yso/", Topic},
	{Scheme{"agrovoc", "AGROVOC"}, "aims.fao.org/aos/agrovoc/ www.fao.org/aos/agrovoc", Topic},
	{Scheme{"stw", "STW"}, "zbw.eu/stw/", Topic},
	{Scheme{"unescot", "UNESCO Thesaurus"}, "vocabularies.unesco.org/thesaurus/", Topic},
	{Scheme{"eurovoc", "EuroVoc"}, "eurovoc.europa.eu/", Topic},
	{Scheme{"aat", "AAT"}, "vocab.getty.edu/aat/", Topic},
	{Scheme{"tgn", "TGN"}, "vocab.getty.edu/tgn/", Place},
	{Scheme{"homoit", "Homosaurus"}, "homosaurus.org/", Topic},
	{Scheme{"nsbncf", "Nuovo soggettario"}, "purl.org/bncf/tid/", Topic},
	{Scheme{"gemet", "GEMET"}, "www.eionet.europa.eu/gemet/", Topic},
	{Scheme{"thesoz", "TheSoz"}, "lod.gesis.org/thesoz/", Topic},
}

// SchemeOf tells a concept's scheme by its URI.
func SchemeOf(uri string) Scheme {
	scheme, _ := schemeAndKind(uri)
	return scheme
}

func schemeAndKind(uri string) (Scheme, Kind) {
	_, address, _ := strings.Cut(uri, "://")
	for _, s := range schemes {
		for prefix := range strings.FieldsSeq(s.prefixes) {
			if strings.HasPrefix(address, prefix) {
				return s.Scheme, s.kind
			}
		}
	}
	return Scheme{}, Topic
}

// SchemeWithCode names the scheme that has a MARC source code.
func SchemeWithCode(code string) Scheme {
	for _, s := range schemes {
		if s.Code == code {
			return s.Scheme
		}
	}
	return Scheme{code, code}
}

// PublishedURI returns the URI of an authority record, given the MARC code of its
// agency and its number there, or "" if it has none that we know.
func PublishedURI(agency, number string) string {
	const congress = "http://id.loc.gov/authorities/"
	switch number = strings.ReplaceAll(number, " ", ""); {
	case agency == "DE-588":
		return "https://d-nb.info/gnd/" + number
	case agency == "DNLM":
		return "http://id.nlm.nih.gov/mesh/" + number
	case agency == "OCoLC" && strings.HasPrefix(number, "fst"):
		return "http://id.worldcat.org/fast/" + strings.TrimLeft(number[len("fst"):], "0")
	case agency == "DLC" && strings.HasPrefix(number, "sh"):
		return congress + "subjects/" + number
	case agency == "DLC" && strings.HasPrefix(number, "gf"):
		return congress + "genreForms/" + number
	case agency == "DLC" && strings.HasPrefix(number, "n"):
		return congress + "names/" + number
	}
	return ""
}

const localPrefix = "catchword:"

// LocalURI makes up a URI for a concept that has none, from its label or its record's number.
func LocalURI(name string) string { return localPrefix + url.PathEscape(name) }

// IsLocal reports whether a URI was made up, and so means nothing to other software.
func IsLocal(uri string) bool { return strings.HasPrefix(uri, localPrefix) }
