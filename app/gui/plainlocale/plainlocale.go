// Package plainlocale is imported for its effect: it stops Fyne from logging an
// error, before main starts, in a locale such as C.UTF-8 or de_DE@euro.
//
// Go initialises packages in order of import path once their imports are ready.
// So this one runs before Fyne's only while it imports next to nothing.
package plainlocale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	setting := cmp.Or(os.Getenv("LANGUAGE"), os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	var languages []string
	for locale := range strings.SplitSeq(setting, ":") {
		if name := locale[:strings.IndexAny(locale+".", ".@")]; name != "" && name != "C" && name != "POSIX" {
			languages = append(languages, name)
		}
	}
	if setting != "" {
		_ = os.Setenv("LANGUAGE", cmp.Or(strings.Join(languages, ":"), "en")) // At worst, the error is logged.
	}
}
