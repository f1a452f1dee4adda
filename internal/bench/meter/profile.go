package meter

import (
	"bytes"
	"context"
	"runtime"
	"runtime/pprof"
	"time"
)

// CPUProfile draws warm frames for at least some time, and returns pprof's profile of nothing else.
func (m *Meter) CPUProfile(ctx context.Context, length time.Duration) ([]byte, error) {
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return nil, err
	}
	var err error
	for start := m.clock.Now(); err == nil && m.since(start).Wall < length; {
		err = m.drawAll(ctx, m.workload.Draw)
	}
	pprof.StopCPUProfile()
	return profile.Bytes(), err
}

// HeapProfile returns pprof's profile of what the process holds, and of all that it has allocated.
func (m *Meter) HeapProfile() ([]byte, error) {
	var profile bytes.Buffer
	runtime.GC()
	err := pprof.WriteHeapProfile(&profile)
	runtime.KeepAlive(m)
	return profile.Bytes(), err
}
