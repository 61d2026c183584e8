package main

import (
	"strings"
	"testing"
)

func TestThePathIsAsBeforeOnceTheFolderIsOut(t *testing.T) {
	const folder = `C:\Catchword`
	for _, path := range []string{"", `%USERPROFILE%\bin;`, `"C:\a;b";C:\Catchword tools`, strings.Repeat(`C:\long;`, 900)} {
		added := withFolder(withFolder(path, folder, true), folder, true)
		if strings.TrimSuffix(added, folder) != path+";" && added != folder {
			t.Errorf("%q became %q", path, added)
		}
		if removed := withFolder(added, strings.ToUpper(folder), false); removed != path {
			t.Errorf("%q came back as %q", path, removed)
		}
	}
}

func TestTheGistNamesTheCause(t *testing.T) {
	noise := strings.Repeat("noise\n", 50)
	for _, cause := range []string{"catchword: the library is in use\n", "panic: out of range\n" + noise} {
		if got := gist(noise + cause); !strings.Contains(got, cause[:15]) || strings.Count(got, "\n") > 12 {
			t.Errorf("got %q", got)
		}
	}
}
