package device

import "math/bits"

// trialShare is the part of the time that may be lost on trying the slower side again.
const trialShare = 0.01

// A class is the products whose sides are within a factor of two of each other.
type class [3]int

func classOf(p product) class {
	return class{bits.Len(uint(p.c.Rows)), bits.Len(uint(p.c.Cols)), bits.Len(uint(p.a.Cols))}
}

type side int

const (
	cpuSide side = iota
	deviceSide
)

// A race finds which side is faster for one class by timing the real work, and goes on doing so,
// because other programs come and go on both.
type race struct {
	pace   [2]float64 // by side, in seconds for a unit of work; zero until it has run
	credit float64    // the seconds that trials may lose
}

func (r *race) leader() side {
	if r.pace[deviceSide] > 0 && r.pace[deviceSide] < r.pace[cpuSide] {
		return deviceSide
	}
	return cpuSide
}

// next says where the next product goes.
func (r *race) next() side {
	if r.credit > 0 {
		return 1 - r.leader()
	}
	return r.leader()
}

func (r *race) record(s side, work, seconds float64) {
	if leader := r.leader(); s == leader {
		r.credit += trialShare * seconds
	} else {
		r.credit = min(0, r.credit-(seconds-r.pace[leader]*work))
	}
	// Noise only ever adds time, so a better pace counts at once and a worse one by degrees.
	if pace := seconds / work; r.pace[s] == 0 || pace < r.pace[s] {
		r.pace[s] = pace
	} else {
		r.pace[s] += (pace - r.pace[s]) / 4
	}
}
