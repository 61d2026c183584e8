package nn

// A Span is the rows of one sequence in a tensor that holds several.
type Span struct{ Start, End int }

// Len is the number of rows.
func (s Span) Len() int { return s.End - s.Start }

// Spans lays sequences of the given lengths one after another.
func Spans(lengths ...int) []Span {
	spans, at := make([]Span, len(lengths)), 0
	for i, length := range lengths {
		spans[i], at = Span{at, at + length}, at+length
	}
	return spans
}

// Rows lists the rows.
func (s Span) Rows() []int {
	rows := make([]int, s.Len())
	for i := range rows {
		rows[i] = s.Start + i
	}
	return rows
}

// Lists gives each span's rows, for Mean and Max.
func Lists(spans []Span) [][]int {
	lists := make([][]int, len(spans))
	for i, s := range spans {
		lists[i] = s.Rows()
	}
	return lists
}

// Owners gives each row the number of its span, so that Gather repeats a sequence's vector along it.
// The spans must follow each other.
func Owners(spans []Span) []int {
	var owners []int
	for i, s := range spans {
		for range s.Len() {
			owners = append(owners, i)
		}
	}
	return owners
}
