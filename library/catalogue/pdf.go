package catalogue

import "slices"

// Keywords returns the keywords for a copy of a PDF, apart and as one string. The
// PDF has its own as the items of an array, or as a list, or both.
func (item *Item) Keywords(array []string, list string) (keywords []string, joined string) {
	own := subjectsOf(array...)
	if len(own) == 1 && own[0].Label == oneLine(list) { // The whole list was put in as one item.
		own = nil
	}
	if len(own) == 0 {
		list = oneLine(list)
		own = subjectsOf(splitList(list, separators[surestSeparator(list)])...)
	}
	own = slices.DeleteFunc(own, func(s Subject) bool { return item.Rejects != nil && item.Rejects(s) })
	for _, s := range withTerms(own, item.lacking(own, false)) {
		keywords = append(keywords, s.Name())
	}
	return keywords, joinList(keywords, ";")
}
