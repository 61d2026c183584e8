// Package pdfcopy writes keywords into a copy of a PDF. The copy is the original's
// bytes and an incremental update, so pages, forms and signatures are as they were.
package pdfcopy

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"catchword/core/read"
	"catchword/core/read/draft"
	"catchword/library/catalogue"
)

// mark is a comment that ends a copy. Whoever saves the copy again appends to it or drops it.
const mark = "%Keywords by Catchword\n"

// IsCopy reports whether a file is as Write left it.
func IsCopy(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const reach = 256
	if _, err := file.Seek(-reach, io.SeekEnd); err != nil {
		return false
	}
	tail, _ := io.ReadAll(file)
	_, after, found := bytes.Cut(tail, []byte(mark))
	return found && bytes.Count(after, []byte("%%EOF")) == 1
}

// Write writes a PDF with an item's terms added to the keywords that it has, less
// those that the user has rejected.
func Write(ctx context.Context, out io.Writer, path, password string, item *catalogue.Item) error {
	ctx, cancel := draft.WithFileTime(ctx)
	defer cancel()
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	pdf, err := open(ctx, file, password)
	if err != nil {
		return err
	}
	if err := setKeywords(pdf, item); err != nil {
		return fmt.Errorf("%w (%w)", read.ErrDamaged, err)
	}
	var update bytes.Buffer
	update.WriteByte('\n')
	pdf.Write.Increment, pdf.Write.Offset, pdf.Write.Writer = true, pdf.Read.FileSize+1, bufio.NewWriter(&update)
	pdf.WriteXRefStream = pdf.Read.UsingXRefStreams
	if err := errors.Join(pdfcpu.WriteIncrement(ctx, pdf), pdf.Write.Flush()); err != nil {
		return fmt.Errorf("%w (%w)", read.ErrDamaged, err)
	}
	if _, err := io.Copy(out, io.NewSectionReader(file, 0, pdf.Read.FileSize)); err != nil {
		return err
	}
	end := bytes.LastIndex(update.Bytes(), []byte("startxref"))
	_, err = fmt.Fprintf(out, "%s%s%s", update.Bytes()[:end], mark, update.Bytes()[end:])
	return err
}

func open(ctx context.Context, file *os.File, password string) (*model.Context, error) {
	head := make([]byte, 1024)
	if n, _ := file.ReadAt(head, 0); !bytes.Contains(head[:n], []byte("%PDF-")) {
		return nil, errors.New("it is not a PDF")
	}
	settings := model.NewStatelessConfiguration()
	settings.Offline, settings.Cmd, settings.UserPW, settings.OwnerPW = true, model.ADDKEYWORDS, password, password
	pdf, err := pdfcpu.Read(ctx, file, settings)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, pdfcpu.ErrWrongPassword) && password == "":
		return nil, read.ErrNeedsPassword
	case errors.Is(err, pdfcpu.ErrWrongPassword):
		return nil, read.ErrWrongPassword
	case errors.Is(err, pdfcpu.ErrPermissionDenied):
		return nil, errors.New("it can be changed only with its owner's password")
	case err != nil:
		return nil, fmt.Errorf("%w (%w)", read.ErrDamaged, err)
	}
	return pdf, nil
}

func setKeywords(pdf *model.Context, item *catalogue.Item) error {
	root, err := pdf.Catalog()
	if err != nil {
		return err
	}
	info := types.NewDict()
	if pdf.Info != nil {
		if old, err := pdf.DereferenceDict(*pdf.Info); err == nil && old != nil {
			info = old.Clone().(types.Dict)
		}
	}
	var packet []byte
	if stream, _, err := pdf.DereferenceStreamDict(root["Metadata"]); err == nil && stream != nil && stream.DecodeWithLimit(draft.MaxText) == nil {
		packet = stream.Content
	}
	listed, _ := pdf.DereferenceText(info["Keywords"]) // What is no text holds no keywords.
	keywords, list := item.Keywords(subjectsIn(packet), listed)
	text, err := types.EscapedUTF16String(list)
	if err != nil {
		return err
	}
	info["Keywords"] = types.StringLiteral(*text)
	metadata := types.StreamDict{Dict: types.Dict{"Type": types.Name("Metadata"), "Subtype": types.Name("XML")}, Content: withKeywords(packet, keywords, list)}
	if err := metadata.Encode(); err != nil {
		return err
	}
	add := func(object types.Object) *types.IndirectRef {
		number := pdf.InsertNew(*model.NewXRefTableEntryGen0(object))
		pdf.Write.IncrementWithObjNr(number)
		return types.NewIndirectRef(number, 0)
	}
	pdf.Info, root["Metadata"] = add(info), *add(metadata)
	pdf.Write.IncrementWithObjNr(pdf.Root.ObjectNumber.Value())
	return nil
}
