package main

import (
	"time"

	"github.com/alecthomas/kong"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/bench"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/report"
)

type flags struct {
	Scenes []string `arg:"" optional:"" name:"scene" sep:"none" help:"Scene files, models, or the built-in fill, texture, geometry, trailer and compositor. All five by default."`

	Size    []record.Size   `group:"What to measure" placeholder:"WxH" help:"Sizes in pixels."`
	Samples []int           `group:"What to measure" placeholder:"1|4" help:"Samples a pixel."`
	Engine  []string        `group:"What to measure" enum:"tiled,fauxgl" placeholder:"tiled|fauxgl" help:"Rasterizers."`
	Workers []int           `group:"What to measure" placeholder:"N" help:"Threads that draw one frame. One a core by default."`
	Players []int           `group:"What to measure" placeholder:"N" help:"Counts of players, from 1 to 8."`
	Angle   []float64       `group:"What to measure" placeholder:"DEGREES" help:"Angles of the line: 0 is level and 90 upright."`
	Split   []string        `group:"What to measure" enum:"merged,whole,owned" placeholder:"HOW" help:"merged (one view), whole (all of each view) or owned (only its own pixels)."`
	Sweep   []string        `group:"What to measure" enum:"size,samples,engine,workers,players,split,angle,all" placeholder:"SETTING" help:"Take size, samples, engine, workers, players, split, angle or all through their usual values, each by itself."`
	Frames  string          `group:"What to measure" placeholder:"LIST" help:"Frames, such as 0-59:10. Eight, evenly spread, by default."`
	Set     []string        `group:"What to measure" sep:"none" placeholder:"KEY=VALUE" help:"Change a key of each scene. May be repeated."`
	Debug   composite.Debug `group:"What to measure" placeholder:"MODE,..." help:"Debug modes, as for render."`
	Repeats int             `group:"What to measure" placeholder:"N" help:"Timed passes. By default up to 30, for about two seconds a row."`
	WarmUp  int             `group:"What to measure" default:"1" help:"Passes before those."`

	JSON        bool          `group:"Output" xor:"format" help:"Print JSON in place of the tables."`
	Benchstat   bool          `group:"Output" xor:"format" help:"Print benchstat's format in place of the tables."`
	Save        string        `group:"Output" placeholder:"FILE.json" help:"Save the run, for --baseline or --show."`
	Show        string        `group:"Output" placeholder:"FILE.json" help:"Report a saved run, and measure nothing."`
	Chart       string        `group:"Output" placeholder:"FILE.svg" help:"Draw a chart of the rows and their stages."`
	Heatmap     string        `group:"Output" placeholder:"FILE.png" help:"Draw the cost of each part of each row's slowest frame."`
	Cpuprofile  string        `group:"Output" placeholder:"FILE" help:"Write a pprof profile of each row's warm frames."`
	Memprofile  string        `group:"Output" placeholder:"FILE" help:"Write a pprof profile of each row's heap."`
	ProfileTime time.Duration `group:"Output" default:"3s" help:"How long each CPU profile runs."`
	Quiet       bool          `group:"Output" short:"q" help:"Print no progress."`

	Baseline  string  `group:"Regression gate (exit 1 if a row is slower)" xor:"gate" placeholder:"FILE.json" help:"Compare with a saved run. With no scenes or settings, measure its rows."`
	Against   string  `group:"Regression gate (exit 1 if a row is slower)" xor:"gate" placeholder:"PROGRAM" help:"Compare with another build of bench, taking turns."`
	Threshold float64 `group:"Regression gate (exit 1 if a row is slower)" default:"5" help:"The per cent by which a row may be slower."`

	Version kong.VersionFlag `help:"Print the version, the processor and the kernel set in use."`
	Worker  bool             `hidden:""`
}

func (f *flags) job() bench.Job {
	job := bench.Job{
		Plan: bench.Plan{
			Scenes: f.Scenes, Sizes: f.Size, Samples: f.Samples, Engines: f.Engine, Workers: f.Workers,
			Players: f.Players, Splits: f.Split, Angles: f.Angle, Sweeps: f.Sweep,
			Frames: f.Frames, Set: f.Set, Debug: f.Debug.String(),
		},
		Repeats: f.Repeats, WarmUp: f.WarmUp, Kept: f.JSON || f.Benchstat,
		Show: f.Show, Baseline: f.Baseline, Against: f.Against, Threshold: f.Threshold / 100,
		Files: bench.Files{
			Save: f.Save, Chart: f.Chart, HeatMap: f.Heatmap,
			CPUProfile: f.Cpuprofile, HeapProfile: f.Memprofile, ProfileTime: f.ProfileTime,
		},
		Say:  say,
		Warn: func(format string, args ...any) { say("warning: "+format, args...) },
	}
	if f.Quiet {
		job.Say = func(string, ...any) {}
	}
	return job
}

func (f *flags) format() report.Writer {
	switch {
	case f.JSON:
		return report.JSON
	case f.Benchstat:
		return report.Benchstat
	}
	return report.Tables
}
