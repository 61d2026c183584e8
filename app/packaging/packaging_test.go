package main

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"catchword/app"
	"catchword/core/read"
)

// atRoot moves to where the program runs.
func atRoot(t *testing.T) *product {
	t.Chdir("../..")
	p, err := readProduct()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPackagesDescribeThisProgram(t *testing.T) {
	p := atRoot(t)
	if p.Details.Version != app.Version || p.Details.ID != app.ID {
		t.Errorf("FyneApp.toml has %+v, and the program is %s %s", p.Details, app.ID, app.Version)
	}
	offered, readable := slices.Sorted(slices.Values(p.Endings())), slices.Sorted(slices.Values(read.Extensions()))
	if !slices.Equal(offered, readable) {
		t.Errorf("fileTypes has\n%q, and the readers take\n%q", offered, readable)
	}
}

func TestNoticesFollowWhatIsLinked(t *testing.T) {
	atRoot(t)
	for _, headless := range []bool{false, true} {
		text, err := notices(target{os: "linux", arch: "amd64", headless: headless})
		if err != nil {
			t.Fatal(err)
		}
		for words, want := range map[string]bool{
			"\ngo.etcd.io/bbolt v": true, "The Go Authors": true, "The PDFium Authors": true, "FreeType": true, "THIRD_PARTY_LICENSES/": true,
			"assets/encoder/LICENSE": true, "assets/fonts/OFL.txt": true, "Universal Dependencies": true,
			"\nfyne.io/fyne/v2 v": !headless, "glfw/LICENSE.md": !headless, "theme/font/LICENSE.txt": !headless, "font/EmojiOneColor.otf": !headless,
			"pgregory.net/rapid": false, "mmcloughlin/avo v": false,
		} {
			if bytes.Contains(text, []byte(words)) != want {
				t.Errorf("headless %t: %q should be in the notices: %t", headless, words, want)
			}
		}
	}
}

func TestAModuleWithoutALicenceStopsThePackage(t *testing.T) {
	m := module{Path: "example.org/bare", Dir: t.TempDir()}
	if m.use(m.Dir); m.findLicences() == nil {
		t.Error("there was no error")
	}
}

func wantPicture(t *testing.T, picture []byte, side int) {
	t.Helper()
	if decoded, err := png.Decode(bytes.NewReader(picture)); err != nil || decoded.Bounds().Dx() != side {
		t.Errorf("the picture of %d pixels is wrong: %v", side, err)
	}
}

func TestTheWindowsIconPointsAtItsPictures(t *testing.T) {
	file, err := atRoot(t).windowsIcon()
	if err != nil {
		t.Fatal(err)
	}
	for i, side := range iconSizes {
		entry := file[6+16*i:]
		wantPicture(t, file[binary.LittleEndian.Uint32(entry[12:]):][:binary.LittleEndian.Uint32(entry[8:])], side)
	}
}

func TestTheMacBundleHasItsDetails(t *testing.T) {
	bundle := newTree(t.TempDir())
	if bundle.addBundleDetails(atRoot(t)); bundle.err != nil {
		t.Fatal(bundle.err)
	}
	var list struct {
		Values []string `xml:"dict>string"`
	}
	text, _ := os.ReadFile(filepath.Join(bundle.root, "Contents/Info.plist"))
	if err := xml.Unmarshal(text, &list); err != nil || !slices.Contains(list.Values, app.ID) || !slices.Contains(list.Values, "icon.icns") {
		t.Errorf("%v: %s", err, text)
	}
	icon, err := os.ReadFile(filepath.Join(bundle.root, "Contents/Resources/icon.icns"))
	if err != nil || int(binary.BigEndian.Uint32(icon[4:])) != len(icon) {
		t.Fatalf("the icon has another length than it says: %v", err)
	}
	for rest := icon[8:]; len(rest) > 0; rest = rest[binary.BigEndian.Uint32(rest[4:]):] {
		sides := map[string]int{"ic11": 32, "ic12": 64, "ic07": 128, "ic08": 256, "ic13": 256}
		wantPicture(t, rest[8:binary.BigEndian.Uint32(rest[4:])], sides[string(rest[:4])])
	}
}

func TestUninstallingLeavesOnlyTheLibrary(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the archive is for Linux")
	}
	p, archive, prefix := atRoot(t), newTree(t.TempDir()), newTree(filepath.Join(t.TempDir(), `Zoë's "100%" $HOME`))
	archive.addBytes("bin/catchword", 0o755, func() ([]byte, error) { return []byte("#!/bin/sh\n"), nil })
	archive.addCopy("share/doc/catchword/LICENSE", "LICENSE")
	archive.addDesktopEntry(p)
	archive.addInstaller(p)
	prefix.addCopy("share/catchword/records.db", "LICENSE")
	for range 2 {
		if err := (tool{}).run(filepath.Join(archive.root, "install.sh"), prefix.root); err != nil {
			t.Fatal(archive.err, err)
		}
	}
	entryPath := filepath.Join(prefix.root, "share/applications", app.ID+".desktop")
	entry, _ := os.ReadFile(entryPath)
	if !bytes.HasSuffix(entry, []byte(`/Zoë's \\"100%%\\" \\$HOME/bin/catchword" %F`+"\n")) || !bytes.Contains(entry, []byte("application/pdf;")) {
		t.Errorf("the desktop entry is\n%s", entry)
	}
	if out, err := (tool{}).output("sh", "-c", `! command -v desktop-file-validate >/dev/null || desktop-file-validate "$0" >&2`, entryPath); err != nil {
		t.Errorf("%v%s", err, out)
	}
	if err := (tool{}).run(filepath.Join(prefix.root, "bin/catchword-uninstall")); err != nil {
		t.Fatal(err)
	}
	var left []string
	err := fs.WalkDir(os.DirFS(prefix.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, ".cache") {
			left = append(left, name)
		}
		return err
	})
	if err != nil || !slices.Equal(left, prefix.Files) {
		t.Errorf("%v: these are left: %q", err, left)
	}
}
