package draft

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"

	"catchword/core/lang"
)

var languageNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{"american": "en", "british": "en", "ngerman": "de", "brazilian": "pt"} // as babel has them
	for _, code := range lang.Codes() {
		names[strings.ToLower(lang.Name(code))] = code
		names[strings.ToLower(display.Self.Name(language.Make(code)))] = code
	}
	return names
})

// LanguageCode returns the ISO 639-1 code of a language as a file states it, such as
// "pt-BR", "ger", "German" or "Deutsch". It returns "" for all else.
func LanguageCode(stated string) string {
	if stated = strings.Trim(norm.NFKC.String(stated), ". \t\n"); stated == "" {
		return ""
	}
	if code, ok := lang.Parse(stated); ok && len(code) == 2 {
		return code
	}
	return languageNames()[strings.ToLower(stated)]
}
