package device

// KillWorker ends the driver's process behind the multiplier's back.
func (m *Multiplier) KillWorker() { m.driver.stop() }

var SkipWithoutOpenCL = skipWithoutOpenCL
