package main

import (
	"errors"
	"os"
	"path/filepath"
)

// OldestMacOS is the oldest that this Go supports.
func (*product) OldestMacOS() string { return "12.0" }

// packMac makes an app bundle, and a disk image from which to drag it to Applications.
func packMac(p *product, work string) error {
	if native.os != "darwin" {
		return errors.New("the app bundle is built on a Mac")
	}
	mac := target{os: native.os, arch: native.arch, env: []string{"MACOSX_DEPLOYMENT_TARGET=" + p.OldestMacOS()}}
	name := p.Details.Name + ".app"
	bundle := newTree(filepath.Join(work, name))
	bundle.addProgram("Contents/MacOS/catchword", mac, ".")
	bundle.addPapers("Contents/Resources", mac)
	if bundle.addBundleDetails(p); bundle.err != nil {
		return bundle.err
	}
	// The signature is ad hoc: enough to run on this Mac, and no proof of origin.
	if err := errors.Join(tool{}.run("codesign", "--force", "--sign", "-", bundle.root), os.Symlink("/Applications", filepath.Join(work, "Applications"))); err != nil {
		return err
	}
	image := output("catchword-%s-macos-%s.dmg", p.Details.Version, mac.arch)
	if err := (tool{}).run("hdiutil", "create", "-volname", p.Details.Name, "-srcfolder", work, "-format", "UDZO", image); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(filepath.Join(dist, name)), os.Rename(bundle.root, output("%s", name)))
}

func (t *tree) addBundleDetails(p *product) {
	t.addFilled("Contents/Info.plist", "mac.plist", p)
	t.addBytes("Contents/Resources/icon.icns", 0o644, p.macIcon)
}
