package raster

import "time"

// The stages that are timed.
const (
	cullStage = iota
	geometryStage
	rasterStage
	shadeStage
	stageCount
)

// stopwatch shares time out among stages. One that was not started costs nothing.
type stopwatch struct {
	running bool
	last    time.Time
	spent   [stageCount]time.Duration
}

func (s *stopwatch) start(timed bool) {
	if *s = (stopwatch{running: timed}); timed {
		s.last = time.Now()
	}
}

// lap gives the time since the last lap to a stage.
func (s *stopwatch) lap(stage int) {
	if s.running {
		s.record(stage)
	}
}

func (s *stopwatch) record(stage int) {
	passed := time.Since(s.last)
	s.spent[stage] += passed
	s.last = s.last.Add(passed)
}

func (s *stopwatch) stats() Stats {
	return Stats{Cull: s.spent[cullStage], Geometry: s.spent[geometryStage], Raster: s.spent[rasterStage], Shade: s.spent[shadeStage]}
}
