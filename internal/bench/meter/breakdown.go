package meter

import (
	"context"
	"slices"
	"time"

	"github.com/splitframe/splitframe"
)

// OverlayPrefix starts the name of each stage that draws an overlay.
const OverlayPrefix = "overlay-"

// Breakdown is one drawing of all the frames with stopwatches running, and their encoding.
// It is empty for a workload that has no stages.
type Breakdown struct {
	Stages   []StageTimes `json:"stages"`
	Encode   Times        `json:"encode"`
	PNGBytes int          `json:"png_bytes"`
}

// StageTimes is what one stage took. Its CPU is the time for which workers were in it.
type StageTimes struct {
	Name string `json:"name"`
	Times
}

// Breakdown times each stage.
func (m *Meter) Breakdown(ctx context.Context) (b Breakdown, err error) {
	if m.workload.NewTimed == nil {
		return b, nil
	}
	if err := m.warmTimed(ctx); err != nil {
		return b, err
	}
	for _, n := range m.facts.Frames {
		start := m.clock.Now()
		stats, err := m.timed(ctx, m.frame, n)
		if err != nil {
			return b, err
		}
		b.addFrame(&stats, m.since(start).Wall)

		start = m.clock.Now()
		m.png = m.workload.Encode(m.png[:0], m.frame)
		b.Encode.add(m.since(start))
		b.PNGBytes += len(m.png)
	}
	return b, nil
}

func (m *Meter) warmTimed(ctx context.Context) error {
	if m.timed != nil {
		return nil
	}
	timed, err := m.workload.NewTimed()
	if err != nil {
		return err
	}
	m.timed = timed
	return m.drawAll(ctx, timed)
}

// addFrame shares out a frame's wall time. Posing, compositing and overlays each have the frame to
// themselves. The engine's stages run at once on its workers, and share the rest as they share those.
func (b *Breakdown) addFrame(s *splitframe.Stats, wall time.Duration) {
	engineWall, engineBusy := wall-s.Pose-s.Composite, s.Cull+s.Geometry+s.Raster+s.Shade
	for _, overlay := range s.Overlays {
		engineWall -= overlay.Time
	}
	alone := func(d time.Duration) Times { return Times{d, d} }
	shared := func(busy time.Duration) Times {
		return Times{time.Duration(float64(max(engineWall, 0)) * float64(busy) / float64(max(engineBusy, 1))), busy}
	}
	b.add("pose", alone(s.Pose))
	b.add("cull", shared(s.Cull))
	b.add("geometry", shared(s.Geometry))
	b.add("raster", shared(s.Raster))
	b.add("shade", shared(s.Shade))
	b.add("composite", alone(s.Composite))
	for _, overlay := range s.Overlays {
		b.add(OverlayPrefix+overlay.Name, alone(overlay.Time))
	}
}

func (b *Breakdown) add(name string, t Times) {
	i := slices.IndexFunc(b.Stages, func(s StageTimes) bool { return s.Name == name })
	if i < 0 {
		i, b.Stages = len(b.Stages), append(b.Stages, StageTimes{Name: name})
	}
	b.Stages[i].add(t)
}
