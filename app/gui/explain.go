//go:build !headless

package gui

import (
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/pipeline"
	"catchword/core/read"
	"catchword/core/vocab"
	"catchword/core/vocab/parse"
	"catchword/library"
)

// lowerTexts are sentences of the readers. A library stores them in English, so they are known by their wording.
var lowerTexts = []string{
	"page {{.A}}: {{.B}}",
	"pages after {{.A}}: {{.B}}",
	"pages {{.A}}: {{.B}}",
	"not read, as {{.A}}",
	"the file is damaged or incomplete",
	"text recognition found nothing legible",
	"the file needs text recognition, and Tesseract is not installed: {{.A}}",
	"the file needs text recognition, and Tesseract does not run: {{.A}}",
	"the file needs text recognition, and Tesseract has no pack for {{.A}} script: {{.B}}",
	"the scan was read without Tesseract's {{.A}} pack, so some letters may be wrong: {{.B}}",
	"install {{.A}} (on Fedora, {{.B}})",
	"tesseract{{.A}} and tesseract{{.B}}",
	`run "{{.A}}"`,
	"run the installer from {{.A}}, and tick the document's language",
	"attachments are not read: {{.A}}",
	"part of the message is damaged or missing",
	`the file may be cut short, as it has no \end{document}`,
	"included files are not read: {{.A}}",
	"some text is not read, as its groups or macros go too deep",
	"the book lacks its part {{.A}}",
}

var lowerPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	places := strings.NewReplacer(regexp.QuoteMeta("{{.A}}"), "(.*?)", regexp.QuoteMeta("{{.B}}"), "(.*)")
	for _, text := range lowerTexts {
		patterns = append(patterns, regexp.MustCompile("^"+places.Replace(regexp.QuoteMeta(text))+"$"))
	}
	return patterns
})

// retold translates one of the lowerTexts, and those inside it. Any other text stays as it is.
func retold(text string) string {
	if speaking.language == language.English {
		return text
	}
	for i, pattern := range lowerPatterns() {
		if parts := pattern.FindStringSubmatch(text); parts != nil {
			with := values{}
			for n, part := range parts[1:] {
				with[string(rune('A'+n))] = retold(part)
			}
			return cmp.Or(translate(&i18n.LocalizeConfig{MessageID: lowerTexts[i], TemplateData: with}), text)
		}
	}
	return text
}

// warningTexts words what a reader could not read.
func warningTexts(warnings []string) (texts []string) {
	for _, warning := range warnings {
		texts = append(texts, sentence(retold(warning)))
	}
	return texts
}

// explain turns an error into a sentence. The usual causes are translated, and any detail follows in English.
func explain(err error) string {
	if errors.Is(err, pipeline.ErrUntrained) { // Its own text names a command.
		return tr("This method must be trained first, under Features and training in the Lab.")
	}
	if text := retold(err.Error()); speaking.language == language.English || text != err.Error() {
		return sentence(text)
	}
	for _, known := range []struct {
		cause error
		text  string
	}{
		{read.ErrNeedsPassword, tr("The file is locked and needs a password.")},
		{read.ErrWrongPassword, tr("That password does not fit.")},
		{read.ErrEmpty, tr("The file has no text.")},
		{read.ErrNotText, tr("The file is not text or a document.")},
		{read.ErrUnsupported, tr("This kind of file cannot be read.")},
		{read.ErrTooLarge, tr("The file is too large.")},
		{read.ErrTooSlow, tr("The file takes too long to read.")},
		{read.ErrDamaged, tr("The file is damaged or incomplete.")},
		{read.ErrNeedsOCR, tr("The file needs text recognition.")},
		{parse.ErrFormat, tr("The file is not a vocabulary in any format that Catchword reads.")},
		{vocab.ErrEmpty, tr("The file has no concept with a label.")},
		{app.ErrOriginal, tr("That file is an original, and is never overwritten.")},
		{library.ErrNoBackup, tr("Your changes are saved, but the backup failed.")},
		{method.ErrTooLittle, tr("There is too little to learn from.")},
		{app.ErrNothingReviewed, tr("No reviewed document has a tag yet.")},
		{fs.ErrNotExist, tr("The file does not exist.")},
		{fs.ErrPermission, tr("Permission was denied.")},
	} {
		if !errors.Is(err, known.cause) {
			continue
		}
		if detail := strings.Trim(strings.Replace(err.Error(), known.cause.Error(), "", 1), ": "); detail != "" {
			return known.text + " (" + retold(detail) + ")"
		}
		return known.text
	}
	return sentence(err.Error())
}
