package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// linuxTree lays out what goes below a prefix such as /usr.
func linuxTree(p *product, prefix string) *tree {
	files := newTree(prefix)
	if native.os != "linux" {
		files.err = errors.New("this package is built on Linux")
	}
	files.addProgram("bin/catchword", native, ".")
	files.addPapers("share/doc/catchword", native)
	files.addDesktopEntry(p)
	return files
}

func (t *tree) addDesktopEntry(p *product) {
	id := p.Details.ID
	t.addFilled("share/applications/"+id+".desktop", "linux.desktop", p)
	t.addFilled("share/metainfo/"+id+".metainfo.xml", "linux.metainfo.xml", p)
	t.addFilled("share/man/man1/catchword.1", "linux.1", p)
	for _, side := range iconSizes {
		t.addBytes(fmt.Sprintf("share/icons/hicolor/%dx%[1]d/apps/%s.png", side, id), 0o644, func() ([]byte, error) { return p.pngIcon(side) })
	}
}

func packDeb(p *product, work string) error {
	root := filepath.Join(work, "debian", "catchword")
	files := linuxTree(p, filepath.Join(root, "usr"))
	files.addCopy("share/doc/catchword/copyright", "LICENSE")
	// dpkg-shlibdeps works only in what looks like a source package.
	if err := cmp.Or(files.err, os.WriteFile(filepath.Join(work, "debian", "control"), nil, 0o644)); err != nil {
		return err
	}
	linked, linkedErr := tool{dir: work}.output("dpkg-shlibdeps", "-O", "debian/catchword/usr/bin/catchword")
	arch, archErr := tool{}.output("dpkg", "--print-architecture")
	usage, usageErr := tool{dir: root}.output("du", "-sk", "usr")
	if err := errors.Join(linkedErr, archErr, usageErr); err != nil {
		return err
	}
	control := struct {
		*product
		Linked, Arch, Kilobytes string
	}{p, strings.TrimPrefix(string(bytes.TrimSpace(linked)), "shlibs:Depends="), string(bytes.TrimSpace(arch)), strings.Fields(string(usage))[0]}
	meta := newTree(root)
	meta.addFilled("DEBIAN/control", "debian.control", control)
	meta.addBytes("DEBIAN/md5sums", 0o644, func() ([]byte, error) {
		return tool{dir: root}.output("find", "usr", "-type", "f", "-exec", "md5sum", "{}", "+")
	})
	if meta.err != nil {
		return meta.err
	}
	// Most of the program is weights, which slower compressors hardly shrink.
	return tool{}.run("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", root, output("catchword_%s_%s.deb", p.Details.Version, control.Arch))
}

func packRPM(p *product, work string) error {
	files, spec := linuxTree(p, filepath.Join(work, "usr")), newTree(work)
	spec.addFilled("catchword.spec", "rpm.spec", p)
	top, err := filepath.Abs(work)
	if err := cmp.Or(files.err, spec.err, err); err != nil {
		return err
	}
	if err := (tool{dir: work}).run("rpmbuild", "-bb", "--define", "_topdir "+top, "catchword.spec"); err != nil {
		return err
	}
	built, _ := filepath.Glob(filepath.Join(work, "RPMS", "*", "*.rpm")) // The pattern is sound.
	if len(built) != 1 {
		return fmt.Errorf("rpmbuild made %d packages", len(built))
	}
	return os.Rename(built[0], output("%s", filepath.Base(built[0])))
}

// packTar makes an archive that runs where it is unpacked, and installs without root.
func packTar(p *product, work string) error {
	name := "catchword-" + p.Details.Version
	files := linuxTree(p, filepath.Join(work, name))
	if files.addInstaller(p); files.err != nil {
		return files.err
	}
	return tool{}.run("tar", "--owner=0", "--group=0", "--numeric-owner", "-czf", output("%s-linux-%s.tar.gz", name, native.arch), "-C", work, name)
}

func (t *tree) addInstaller(p *product) {
	data := struct {
		*product
		*tree
	}{p, t}
	t.addFilled("bin/catchword-uninstall", "linux-uninstall.sh", data)
	t.addFilled("install.sh", "linux-install.sh", data)
}
