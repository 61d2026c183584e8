package catalogue

import (
	_ "embed"
	"encoding/json"
	"strings"
)

//go:embed zotero.js
var zoteroScript string

// zoteroPlace is where the script has its list of items.
const zoteroPlace = "  // items\n"

// zoteroEncoder writes a script, since Zotero's import would make new items.
type zoteroEncoder struct{}

func (zoteroEncoder) Head() []byte {
	head, _, _ := strings.Cut(zoteroScript, zoteroPlace)
	return []byte(head)
}

func (zoteroEncoder) Foot() []byte {
	_, foot, _ := strings.Cut(zoteroScript, zoteroPlace)
	return []byte(foot)
}

func (zoteroEncoder) Append(out []byte, item *Item) ([]byte, error) {
	wanted := struct {
		Keys  []string `json:"keys"`
		DOI   string   `json:"doi"`
		Title string   `json:"title"`
		Year  int      `json:"year"`
		Tags  []string `json:"tags"`
	}{[]string{}, item.DOI, item.Title, item.Year, names(item.lacking(nil, false))}
	keys := []string{item.ID, item.ZoteroKey}
	for _, file := range item.Files {
		keys = append(keys, ZoteroKey(file))
	}
	for _, key := range keys {
		if isZoteroKey(key) {
			wanted.Keys = append(wanted.Keys, key)
		}
	}
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(wanted)
	return append(out, "  "+strings.TrimSuffix(line.String(), "\n")+",\n"...), err
}

func isZoteroKey(key string) bool {
	return len(key) == 8 && strings.Trim(key, "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ") == ""
}

// ZoteroKey returns the key of the attachment that a file in Zotero's storage is, or "".
func ZoteroKey(path string) string {
	parts := pathParts(path)
	if n := len(parts); n >= 3 && parts[n-3] == "storage" && isZoteroKey(parts[n-2]) {
		return parts[n-2]
	}
	return ""
}
