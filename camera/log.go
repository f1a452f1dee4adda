package camera

import (
	"fmt"
	"math"
	"strings"
)

// Log turns successive plans into the lines of the debug log.
type Log struct {
	// Interval is the seconds of scene time between lines of state. At 0 every plan gets one.
	Interval float64

	// views is how many views the players had in the last plan, and 0 before the first.
	views int
	tick  float64
}

// Lines returns what the log says of the next plan, without line ends: SPLIT or MERGE if the
// players have more or fewer views than before, and the state if it is due.
func (l *Log) Lines(p Plan) []string {
	var lines []string
	views := p.Cameras()
	if l.views != 0 && views != l.views {
		event := "SPLIT"
		if views < l.views {
			event = "MERGE"
		}
		lines = append(lines, fmt.Sprintf("time=%.3f %s views=%d distance=%.2f", p.Time, event, views, p.Distance))
	}
	tick := math.Floor(p.Time/l.Interval + slack)
	if l.views == 0 || l.Interval <= 0 || tick != l.tick {
		lines = append(lines, state(p))
	}
	l.views, l.tick = views, tick
	return lines
}

func state(p Plan) string {
	var line strings.Builder
	name := "merged"
	if p.Split {
		name = "split"
	}
	fmt.Fprintf(&line, "time=%.3f state=%s layout=%s distance=%.2f fade=%.2f", p.Time, name, p.Layout, p.Distance, p.Fade)
	// Rounding first, then adding 0, keeps "-0.00" out of the log.
	round := func(v float64) float64 { return math.Round(v*100)/100 + 0 }
	camera := func(number, view int) {
		eye := p.Views[view].Camera.Eye
		fmt.Fprintf(&line, " camera%d=%.2f,%.2f,%.2f", number, round(eye.X), round(eye.Y), round(eye.Z))
	}
	for _, player := range p.Players {
		camera(player.Index+1, player.View)
	}
	if len(p.Players) == 0 {
		camera(1, 0)
	}
	return line.String()
}
