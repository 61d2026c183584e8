// Package plainlocale is imported for its effect: it stops Fyne from logging an
// error, before main starts, in a locale such as C.UTF-8 that names no language.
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
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), ".")
	if (name == "C" || name == "POSIX") && os.Getenv("LANGUAGE") == "" {
		_ = os.Setenv("LANGUAGE", "en") // At worst, the error is logged.
	}
}
