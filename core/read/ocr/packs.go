package ocr

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const english = "eng"

// packs lists Tesseract's language packs by script, as its script detection
// names them. The first pack of a script is the one to ask for.
var packs = [...]struct{ script, language, name string }{
	{"Latin", "en", english},
	{"Latin", "it", "ita"},
	{"Latin", "pt", "por"},
	{"Latin", "ro", "ron"},
	{"Latin", "fr", "fra"},
	{"Latin", "es", "spa"},
	{"Latin", "de", "deu"},
	{"Latin", "nl", "nld"},
	{"Latin", "sv", "swe"},
	{"Latin", "pl", "pol"},
	{"Latin", "fi", "fin"},
	{"Latin", "tr", "tur"},
	{"Latin", "da", "dan"},
	{"Latin", "no", "nor"},
	{"Latin", "cs", "ces"},
	{"Latin", "hu", "hun"},
	{"Latin", "ca", "cat"},
	{"Latin", "vi", "vie"},
	{"Latin", "id", "ind"},
	{"Arabic", "ar", "ara"},
	{"Arabic", "fa", "fas"},
	{"Arabic", "ur", "urd"},
	{"Cyrillic", "ru", "rus"},
	{"Cyrillic", "uk", "ukr"},
	{"Cyrillic", "bg", "bul"},
	{"Cyrillic", "sr", "srp"},
	{"Han", "zh", "chi_sim"},
	{"Han", "", "chi_tra"},
	{"Japanese", "ja", "jpn"},
	{"Korean", "ko", "kor"},
	{"Greek", "el", "ell"},
	{"Hebrew", "he", "heb"},
	{"Devanagari", "hi", "hin"},
	{"Bengali", "bn", "ben"},
	{"Tamil", "ta", "tam"},
	{"Thai", "th", "tha"},
	{"Georgian", "ka", "kat"},
	{"Armenian", "hy", "hye"},
}

func packOfLanguage(code string) string {
	for _, pack := range packs {
		if pack.language == code && code != "" {
			return pack.name
		}
	}
	return ""
}

func scriptOfPack(name string) string {
	for _, pack := range packs {
		if pack.name == name {
			return pack.script
		}
	}
	return ""
}

// packsOfScript takes an unknown script for Latin.
func packsOfScript(script string) (names []string) {
	switch script {
	case "Hiragana", "Katakana":
		script = "Japanese"
	case "Hangul":
		script = "Korean"
	}
	for _, pack := range packs {
		if pack.script == script {
			names = append(names, pack.name)
		}
	}
	if names == nil {
		return packsOfScript("Latin")
	}
	return names
}

// findProgram also looks where installers put Tesseract, because a program
// started from the desktop has a short PATH on macOS and Windows.
func findProgram() (string, error) {
	places := map[string][]string{
		"darwin":  {"/opt/homebrew/bin/tesseract", "/usr/local/bin/tesseract", "/opt/local/bin/tesseract"},
		"windows": {filepath.Join(os.Getenv("ProgramFiles"), "Tesseract-OCR", "tesseract.exe")},
	}
	program, err := exec.LookPath("tesseract")
	for _, place := range places[runtime.GOOS] {
		if err != nil {
			program, err = exec.LookPath(place)
		}
	}
	return program, err
}

// howToInstall says how to get a pack, which may be empty, and the program too.
func howToInstall(pack string, program bool) string {
	switch runtime.GOOS {
	case "darwin":
		return `run "brew install tesseract tesseract-lang"`
	case "windows":
		return "run the installer from github.com/UB-Mannheim/tesseract, and tick the document's language"
	}
	var debian, fedora []string
	if program {
		debian, fedora = []string{"tesseract-ocr"}, []string{"tesseract"}
	}
	if pack != "" && (pack != english || !program) {
		debian, fedora = append(debian, "tesseract-ocr-"+strings.ReplaceAll(pack, "_", "-")), append(fedora, "tesseract-langpack-"+pack)
	}
	return "install " + strings.Join(debian, " and ") + " (on Fedora, " + strings.Join(fedora, " and ") + ")"
}
