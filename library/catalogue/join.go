package catalogue

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"catchword/core/read/cue"
)

// Clues are what a record or a file can be known by.
type Clues struct {
	// Paths are a file's absolute paths, or those that a record names, from Locate.
	Paths []string
	// ID is a record's identifier.
	ID, DOI, Title string
	Year           int
}

// Evidence is a set of things that a record and a file share. A greater one is stronger.
type Evidence uint

// The kinds of evidence, the weakest first.
const (
	// Hint is too little to join by: a common name, or a title that is short, of another year or only alike.
	Hint Evidence = 1 << iota
	ByTitle
	ByYear
	ByName
	ByDOI
	ByID
	// ByFolder is for a file's name and that of its folder, as in a library that has moved.
	ByFolder
	ByPath
	// ByFirstPath prefers a record's main file to its supplements.
	ByFirstPath
)

func (e Evidence) String() string {
	switch {
	case e >= ByFolder:
		return "path"
	case e >= ByID:
		return "id"
	case e >= ByDOI:
		return "DOI"
	case e >= ByName:
		return "file name"
	case e >= ByYear:
		return "title and year"
	case e >= ByTitle:
		return "title"
	}
	return "a resemblance"
}

// Candidate is a file that may be a record's.
type Candidate struct {
	// File is an index into the files.
	File     int
	Evidence Evidence
}

// Match is what was found for one record.
type Match struct {
	// Candidates are the best first. With Sure, the first and the record suit each other better than any other.
	Candidates []Candidate
	Sure       bool
}

// crowd is how many files may share a clue before it says nothing.
const crowd = 50

// Join matches records with files. The result does not depend on their order.
func Join(records, files []Clues) []Match {
	index := map[string][]int{}
	for i, file := range files {
		for _, key := range file.fileKeys() {
			if found := index[key]; len(found) == 0 || found[len(found)-1] != i {
				index[key] = append(found, i)
			}
		}
	}
	matches, titles := make([]Match, len(records)), newTitleIndex(files)
	best, ties := make([]Evidence, len(files)), make([]int, len(files))
	for i, record := range records {
		if matches[i].Candidates = record.candidates(index, files); matches[i].Candidates == nil {
			matches[i].Candidates = titles.resembling(record.Title)
		}
		for _, c := range matches[i].Candidates {
			if c.Evidence > best[c.File] {
				best[c.File], ties[c.File] = c.Evidence, 0
			} else if c.Evidence == best[c.File] {
				ties[c.File]++
			}
		}
	}
	for i, m := range matches {
		if c := m.Candidates; len(c) > 0 {
			matches[i].Sure = c[0].Evidence > Hint && (len(c) == 1 || c[1].Evidence < c[0].Evidence) && c[0].Evidence == best[c[0].File] && ties[c[0].File] == 0
		}
	}
	return matches
}

// Locate returns where a record's link points, given the file that the record is in.
func Locate(link, from string) string {
	if strings.Contains(link, "://") || strings.HasPrefix(link, "file:") {
		address, err := url.Parse(link)
		switch {
		case err != nil:
			link = strings.TrimPrefix(link, "file://")
		case address.Scheme != "file":
			return fileName(link)
		default:
			link = cmp.Or(address.Path, address.Opaque)
		}
	}
	if link = strings.ReplaceAll(link, `\`, "/"); len(link) > 2 && link[0] == '/' && link[2] == ':' {
		link = link[1:]
	}
	if strings.HasPrefix(link, "/") || len(link) > 1 && link[1] == ':' {
		return filepath.Clean(link)
	}
	return filepath.Join(filepath.Dir(from), link)
}

func pathParts(link string) []string {
	return strings.FieldsFunc(link, func(r rune) bool { return r == '/' || r == '\\' })
}

func fileName(link string) string {
	if address, err := url.Parse(link); err == nil && strings.Contains(link, "://") {
		link = address.Host + address.Path
	}
	return link[strings.LastIndexAny(link, `/\`)+1:]
}

// tail is the end of a path, in the form that all systems agree on.
func tail(link string, n int) string {
	parts := pathParts(link)
	return headingKey(strings.Join(parts[max(len(parts)-n, 0):], "/"))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

var unfitForNames = strings.NewReplacer("/", "_", ":", "_", "@", "_", "%2F", "_")

// idKey allows for the characters that a file's name cannot hold.
func idKey(id string) string { return strings.ToLower(unfitForNames.Replace(id)) }

func (c Clues) titleKeys() (whole, main string) {
	before, _, _ := strings.Cut(c.Title, ":")
	return TitleKey(c.Title), TitleKey(before)
}

// TitleKey is equal for titles that have the same letters and digits.
func TitleKey(title string) string {
	title = withoutMarkup(title)
	return cue.Key(title) + strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, title)
}

func (c Clues) fileKeys() (keys []string) {
	for _, p := range c.Paths {
		name := stem(fileName(p))
		keys = append(keys, "p"+p, "f"+tail(p, 2), "n"+tail(p, 1), "i"+idKey(name))
		if c.Title == "" {
			c.Title = name
		}
	}
	whole, main := c.titleKeys()
	return append(keys, "d"+strings.ToLower(c.DOI), "t"+whole, "m"+main, "y"+whole+" "+strconv.Itoa(c.Year))
}

var commonNames = strings.Fields("fulltext fulltextpdf paper main document download article thesis file pdf content manuscript report text index view")

func (c Clues) candidates(index map[string][]int, files []Clues) []Candidate {
	var found []Candidate
	look := func(kind, value string, weigh func(file *Clues) Evidence) {
		if value == "" || len(index[kind+value]) > crowd {
			return
		}
		for _, i := range index[kind+value] {
			evidence := weigh(&files[i])
			if evidence < ByFolder && c.DOI != "" && files[i].DOI != "" && !strings.EqualFold(c.DOI, files[i].DOI) {
				evidence = Hint
			}
			if at := slices.IndexFunc(found, func(old Candidate) bool { return old.File == i }); at >= 0 {
				found[at].Evidence |= evidence
			} else {
				found = append(found, Candidate{i, evidence | Hint})
			}
		}
	}
	is := func(e Evidence) func(*Clues) Evidence { return func(*Clues) Evidence { return e } }
	for i, p := range c.Paths {
		exact, near, named := ByPath, ByFolder, ByName
		if i == 0 {
			exact |= ByFirstPath
		}
		if slices.Contains(commonNames, cue.Key(stem(fileName(p)))) {
			named = Hint
		}
		look("p", p, is(exact))
		look("f", tail(p, 2), is(near))
		look("n", tail(p, 1), is(named))
	}
	look("i", idKey(c.ID), is(ByID))
	look("i", idKey(c.DOI), is(ByDOI))
	look("d", strings.ToLower(c.DOI), is(ByDOI))
	if whole, main := c.titleKeys(); whole != "" {
		look("y", whole+" "+strconv.Itoa(c.Year), c.byTitle(whole, true))
		look("t", whole, c.byTitle(whole, true))
		// One of the two may lack the subtitle.
		look("m", whole, c.byTitle(whole, false))
		look("t", main, c.byTitle(main, false))
	}
	slices.SortStableFunc(found, func(a, b Candidate) int { return cmp.Compare(b.Evidence, a.Evidence) })
	return found
}

func (c Clues) byTitle(key string, whole bool) func(file *Clues) Evidence {
	const telling = 16 // bytes; "Annual report" is not
	return func(file *Clues) Evidence {
		switch {
		case c.Year != 0 && c.Year == file.Year && whole:
			return ByTitle | ByYear
		case c.Year != 0 && file.Year != 0 && c.Year != file.Year:
		case len(key) >= telling || c.Year == file.Year && whole:
			return ByTitle
		}
		return Hint
	}
}
