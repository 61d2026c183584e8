package kernel

// A View is a matrix inside a slice, stored by rows or, when transposed, by columns.
type View struct {
	Data       []float32
	Rows, Cols int
	Step       int // the distance between stored lines
	Transposed bool
}

// Dense views data as consecutive rows.
func Dense(data []float32, rows, cols int) View {
	return View{Data: data[:rows*cols], Rows: rows, Cols: cols, Step: cols}
}

// Repeat views one row as many equal ones.
func Repeat(row []float32, rows int) View { return View{Data: row, Rows: rows, Cols: len(row)} }

// T is the transpose of v, on the same data.
func (v View) T() View {
	v.Rows, v.Cols, v.Transposed = v.Cols, v.Rows, !v.Transposed
	return v
}

// Row is row i of a view that is not transposed.
func (v View) Row(i int) []float32 { return v.Data[i*v.Step:][:v.Cols] }

// Block is the part of v that starts at the given row and column. It is cut off at v's edges.
func (v View) Block(row, col, rows, cols int) View {
	rowStep, colStep := v.steps()
	v.Rows, v.Cols = min(rows, v.Rows-row), min(cols, v.Cols-col)
	v.Data = v.Data[min(len(v.Data), row*rowStep+col*colStep):]
	return v
}

// RowRange is up to count rows of v, from first on.
func (v View) RowRange(first, count int) View { return v.Block(first, 0, count, v.Cols) }

// ColRange is up to count columns of v, from first on.
func (v View) ColRange(first, count int) View { return v.Block(0, first, v.Rows, count) }

func (v View) steps() (row, col int) {
	if v.Transposed {
		return 1, v.Step
	}
	return v.Step, 1
}

// check panics unless v has the given shape and lies inside its slice, which assembly would not notice.
func (v View) check(rows, cols int) {
	rowStep, colStep := v.steps()
	if v.Rows != rows || v.Cols != cols || v.Step < 0 ||
		rows > 0 && cols > 0 && (rows-1)*rowStep+(cols-1)*colStep >= len(v.Data) {
		panic("kernel: a matrix has the wrong shape")
	}
}

const transposeSide = 8

// copyView copies src, transposed or not, into dst, which is stored by rows.
func copyView(dst, src View) {
	if !src.Transposed {
		for i := range src.Rows {
			copy(dst.Row(i), src.Row(i))
		}
		return
	}
	rows, cols := src.Rows&^(transposeSide-1), src.Cols&^(transposeSide-1)
	for j := 0; j < cols; j += transposeSide {
		for i := 0; i < rows; i += transposeSide {
			active.transpose(dst.Data[i*dst.Step+j:], src.Data[j*src.Step+i:], dst.Step, src.Step)
		}
	}
	for j := range src.Cols {
		first := 0
		if j < cols {
			first = rows
		}
		for i := first; i < src.Rows; i++ {
			dst.Data[i*dst.Step+j] = src.Data[j*src.Step+i]
		}
	}
}

// pairRows folds the second half of src's rows onto the first, as pairs of bfloat16. Both views are
// stored the same way. A product over pairs adds the same terms as one over the rows.
func pairRows(dst, src View) {
	half, full := dst.Rows, src.Rows/2
	if src.Transposed {
		for j := range src.Cols {
			to, from := dst.Data[j*dst.Step:][:half], src.Data[j*src.Step:][:src.Rows]
			pair(to[:full], from, from[half:])
			pairPlain(to[full:], from[full:], zeros[:])
		}
		return
	}
	for i := range full {
		pair(dst.Row(i)[:src.Cols], src.Row(i), src.Row(half+i))
	}
	if full < half {
		pair(dst.Row(full)[:src.Cols], src.Row(full), zeros[:])
	}
}
