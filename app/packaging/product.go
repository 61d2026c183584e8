package main

import (
	"os"
	"slices"

	"github.com/BurntSushi/toml"
)

// product is what the packages say about the program. Most of it is FyneApp.toml.
type product struct {
	Details struct{ Icon, Name, ID, Version string }
	Desktop struct {
		GenericName, Comment, ExecParams string
		Categories, Keywords             []string
	} `toml:"LinuxAndBSD"`

	icon []byte
}

func readProduct() (*product, error) {
	p := new(product)
	_, err := toml.DecodeFile("FyneApp.toml", p)
	if err == nil {
		p.icon, err = os.ReadFile(p.Details.Icon)
	}
	return p, err
}

// Description is the long text that package managers show, in lines.
func (*product) Description() []string {
	return []string{
		"Catchword reads PDFs and other documents, suggests their keyphrases, and",
		"learns from your corrections. It is a desktop app and a command. Its models",
		"are built in: it never uses the network, and never changes an original file.",
	}
}

// Endings lists the files for which "Open with" offers the program.
func (*product) Endings() (endings []string) {
	for _, t := range fileTypes {
		endings = append(endings, t.endings...)
	}
	return endings
}

// MediaTypes is Endings as a Linux desktop knows them.
func (*product) MediaTypes() (types []string) {
	for _, t := range fileTypes {
		types = append(types, t.media)
	}
	slices.Sort(types)
	return types
}

var fileTypes = []struct {
	media   string
	endings []string
}{
	{"application/pdf", []string{".pdf"}},
	{"application/vnd.openxmlformats-officedocument.wordprocessingml.document", []string{".docx"}},
	{"application/vnd.ms-word.document.macroEnabled.12", []string{".docm"}},
	{"application/vnd.openxmlformats-officedocument.presentationml.presentation", []string{".pptx"}},
	{"application/vnd.openxmlformats-officedocument.presentationml.slideshow", []string{".ppsx"}},
	{"application/vnd.oasis.opendocument.text", []string{".odt"}},
	{"application/vnd.oasis.opendocument.presentation", []string{".odp"}},
	{"application/epub+zip", []string{".epub"}},
	{"application/rtf", []string{".rtf"}},
	{"application/xhtml+xml", []string{".xhtml"}},
	{"application/x-mimearchive", []string{".mht", ".mhtml"}},
	{"image/jpeg", []string{".jpg", ".jpeg"}},
	{"image/png", []string{".png"}},
	{"image/tiff", []string{".tif", ".tiff"}},
	{"message/rfc822", []string{".eml"}},
	{"text/html", []string{".html", ".htm"}},
	{"text/markdown", []string{".md", ".markdown"}},
	{"text/plain", []string{".txt", ".text"}},
	{"text/x-tex", []string{".tex"}},
}
