package worker

// Memory is bytes that a process and its worker both see, for bulk data that a pipe would carry too
// slowly. One makes it with NewMemory and sends the Name and the size, and the other calls OpenMemory,
// once. They take turns by their calls. Data must not be used after Close.
type Memory struct {
	Name    string
	Data    []byte
	release func()
}

// Close gives up this process's view. The memory lasts until the other has closed it too, or has ended.
func (m *Memory) Close() {
	m.release()
	m.Data, m.release = nil, func() {}
}
