package cue

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

// IsNotice reports whether text is a publisher's small print: a licence, a
// copyright line, dates of receipt or where to write.
func IsNotice(text string) bool {
	if len(text) > 1200 {
		return false
	}
	if opensNotice(strings.TrimLeft(text, "*∗†‡§✉( ")) {
		return true
	}
	// Nearly every paragraph fails this test, which saves lowering its case.
	if !hintsAtNotice(text[:min(len(text), 300)]) {
		return false
	}
	lower := strings.ToLower(text)
	strong := mentions(lower, "permission to make digital", "creativecommons.org/licenses", "distributed under the terms", "is licensed under",
		"all rights reserved", "publicado em acesso aberto", "sob uma licença", "bajo una licencia", "sous licence creative", "steht unter der lizenz",
		"todos os direitos reservados", "todos los derechos reservados", "tutti i diritti riservati", "tous droits réservés", "alle rechte vorbehalten",
		"все права защищены", "الحقوق محفوظة", "no part of this", "gutenberg license", "published under the", "is an open access article",
		"is an open-access article", "distribuito con licenza", "made available under a")
	weak := mentions(lower, "©", "copyright", "creative commons", "cc by", "cc-by", "issn", "isbn", "licensee", "published by", "reproduction in any medium")
	// A notice at the end of an abstract must not take the abstract with it.
	return strong > 0 && (len(text) < 300 || strong+weak > 1 && noticeStart(lower) < 200) || weak > 0 && len(text) < 200 && !IsSentence(text) && strings.ContainsAny(text, "0123456789")
}

// noticePieces are from the phrases that IsNotice knows, four bytes or more each.
var noticePieces = [...]string{
	"pyri", "PYRI", "ISSN", "ISBN", "C BY", "C-BY", "Commons", "licen", "Licen", "Lizenz", "reserv", "Reserv", "RESERV", "riserv", "réserv", "vorbehalt",
	"pen access", "pen Access", "pen-access", "ermission", "No part of", "under the", "aberto", "محفوظة", "защищ",
}

var noticeFilter = sync.OnceValue(func() *[1 << 12]bool {
	var filter [1 << 12]bool
	for _, piece := range noticePieces {
		filter[hashFour(piece)] = true
	}
	return &filter
})

func hashFour(text string) uint32 {
	return binary.LittleEndian.Uint32([]byte(text[:4])) * 0x9E3779B1 >> 20
}

// hintsAtNotice looks for all the pieces in one pass.
func hintsAtNotice(text string) bool {
	filter := noticeFilter()
	for i := 0; i+4 <= len(text); i++ {
		if filter[hashFour(text[i:])] && slices.ContainsFunc(noticePieces[:], func(piece string) bool { return strings.HasPrefix(text[i:], piece) }) {
			return true
		}
	}
	return strings.Contains(text, "©")
}

func noticeStart(lower string) int {
	start := len(lower)
	for _, word := range [...]string{"©", "copyright", "permission", "licen", "open access", "open-access", "rights reserved", "no part of"} {
		if at := strings.Index(lower, word); at >= 0 {
			start = min(start, at)
		}
	}
	return start
}

// hostsWording opens the cover sheets and stamps that archives and publishers'
// sites add to every paper.
var hostsWording = []string{
	"hal is a multi-disciplinary", "l’archive ouverte pluridisciplinaire", "l'archive ouverte pluridisciplinaire", "hal id:",
	"jstor is a not-for-profit", "your use of the jstor", "this content downloaded from", "all use subject to", "stable url:",
	"see discussions, stats", "all content following this page", "the user has requested enhancement", "some of the authors of this publication",
	"to link to this article", "full terms & conditions", "please scroll down for article", "authorized licensed use limited to",
	"biorxiv preprint", "medrxiv preprint", "the copyright holder for this preprint", "this article has been accepted for publication",
	"this is a pdf file of an", "this is an accepted manuscript", "this is the author's", "this is the author’s", "this is a repository copy",
	"copyright and moral rights", "if you believe that this document breaches", "springer nature remains neutral",
	"publish with biomed central", `"biomed central will be`,
}

func opensNotice(text string) bool {
	if strings.HasPrefix(text, "©") {
		return Year(text) > 0 || !IsSentence(text)
	}
	if opensWith(text, "copyright ©", "copyright:", "copyright (c)", "copyright 19", "copyright 20", "corresponding author", "correspondence:",
		"correspondence to", "correspondence should", "correspondence and", "author for correspondence", "to whom correspondence", "address for correspondence",
		"e-mail:", "email:", "e-mail address", "email address", "correspondência:", "correspondência para", "correspondencia:", "autor correspondente",
		"endereço para correspond", "doi:", "doi 10", "https://doi.org", "http://dx.doi.org", "downloaded from", "available online", "journal homepage",
		"contents lists available", "academic editor", "communicated by", "handling editor", "editor:", "full list of author information", "these authors contributed", "arxiv:",
		"this article was downloaded", "reprints and permission", "permission to make digital", "electronic supplementary material is available",
		"como citar este artigo", "correo electrónico:") || opensWith(text, hostsWording...) {
		return true
	}
	return len(text) < 300 && Year(text[:min(len(text), 60)]) > 0 && opensWith(text, "received", "accepted", "submitted", "published", "revised", "manuscript received",
		"first published", "recebido", "aprovado", "aceito", "recibido", "aceptado", "manuscrito rec", "ricevuto", "reçu le", "eingegangen", "поступила", "收稿日期", "تاريخ الاستلام")
}

// ClosesWork reports whether a line says that only a licence follows.
func ClosesWork(text string) bool {
	text = strings.TrimLeft(text[Numbering(text):], "* ")
	return len(text) < 300 && opensWith(text, "end of the project gutenberg", "end of this project gutenberg", "end of project gutenberg") ||
		len(text) < 40 && opensWith(text, "gnu free documentation license")
}

// OpensWork reports whether a line says that a licence ends and the work begins.
func OpensWork(text string) bool {
	return opensWith(strings.TrimLeft(text, "* "), "start of the project gutenberg", "start of this project gutenberg")
}
