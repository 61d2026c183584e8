package nn

import "catchword/core/nn/kernel"

// A cell is one step of a recurrent layer on one sequence.
type cell interface {
	// gates is how many sums it takes for each unit.
	gates() int
	// forward sets state and m.memory, and may leave in m.sums whatever backward needs.
	forward(m moment, input, state []float32)
	// backward takes the gradients of the state and the memory, and leaves there what flows to the
	// earlier ones other than through the sums. It sets m.sums and input to their gradients, and may spoil m.memory.
	backward(m moment, input, state, memory []float32)
}

// A moment is what a cell keeps of one step.
type moment struct {
	// sums start as the product of the earlier state and the layer's weights.
	sums                        []float32
	memory                      []float32
	earlierState, earlierMemory []float32
}

// lstm has gates for input, forgetting and output, and then the candidate (Hochreiter and Schmidhuber
// 1997; Gers et al. 2000).
type lstm struct{}

func (lstm) gates() int { return 4 }

func (lstm) forward(m moment, input, state []float32) {
	n := len(state)
	kernel.AddScaled(m.sums, input, 1)
	kernel.Logistic(m.sums[:3*n], m.sums)
	kernel.Tanh(m.sums[3*n:], m.sums[3*n:])
	kernel.Mul(m.memory, m.sums[n:], m.earlierMemory)
	kernel.MulAdd(m.memory, m.sums, m.sums[3*n:], m.memory)
	kernel.Tanh(state, m.memory)
	kernel.Mul(state, state, m.sums[2*n:])
}

func (lstm) backward(m moment, input, state, memory []float32) {
	n := len(state)
	admits, keeps, shows, candidates := m.sums[:n], m.sums[n:][:n], m.sums[2*n:][:n], m.sums[3*n:][:n]
	kernel.Tanh(m.memory, m.memory)
	for j, slope := range state {
		admit, keep, show, candidate, shown := admits[j], keeps[j], shows[j], candidates[j], m.memory[j]
		inner := memory[j] + slope*show*(1-shown*shown)
		admits[j], keeps[j] = inner*candidate*admit*(1-admit), inner*m.earlierMemory[j]*keep*(1-keep)
		shows[j], candidates[j] = slope*shown*show*(1-show), inner*admit*(1-candidate*candidate)
		state[j], memory[j] = 0, inner*keep
	}
	copy(input, m.sums)
}

// gru has gates for reset and update, and then the candidate, which it keeps as its memory (Cho et al. 2014).
type gru struct{}

func (gru) gates() int { return 3 }

func (gru) forward(m moment, input, state []float32) {
	n := len(state)
	kernel.AddScaled(m.sums[:2*n], input, 1)
	kernel.Logistic(m.sums[:2*n], m.sums)
	kernel.MulAdd(m.memory, m.sums, m.sums[2*n:], input[2*n:])
	kernel.Tanh(m.memory, m.memory)
	copy(state, m.earlierState)
	kernel.AddScaled(state, m.memory, -1)
	kernel.MulAdd(state, state, m.sums[n:], m.memory)
}

func (gru) backward(m moment, input, state, _ []float32) {
	n := len(state)
	resets, keeps, recalled := m.sums[:n], m.sums[n:][:n], m.sums[2*n:][:n]
	for j, slope := range state {
		reset, keep, candidate := resets[j], keeps[j], m.memory[j]
		inner := slope * (1 - keep) * (1 - candidate*candidate)
		resets[j], keeps[j] = inner*recalled[j]*reset*(1-reset), slope*(m.earlierState[j]-candidate)*keep*(1-keep)
		recalled[j], input[2*n+j], state[j] = inner*reset, inner, slope*keep
	}
	copy(input, m.sums[:2*n])
}
