package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
)

type framesFlag struct {
	Frames string `placeholder:"A-B" help:"Frames, counted from 0: 7, 0-59, 60-, 0-119:10, or a list with commas. All by default."`
}

type musicFlag struct {
	Music string `placeholder:"FILE" help:"Audio for a video, cut or padded to its length."`
}

// runFlags are the flags of every command that delivers frames.
type runFlags struct {
	framesFlag
	Workers int  `placeholder:"N" help:"CPUs to use. All that the process may use by default."`
	Quiet   bool `short:"q" help:"Print no progress bar and no closing line."`
}

// outputFlags are the flags of a command that draws frames of its own.
type outputFlags struct {
	Output *string `short:"o" placeholder:"OUT" help:"A folder (frames by default), a pattern (shot/%04d.png), one .png, a video (.mp4, .mov, .webm, .gif), or - for raw RGBA."`
	runFlags
	musicFlag
	Resume bool         `help:"Draw only the frames that are missing, damaged or made from other inputs."`
	Shard  frames.Shard `placeholder:"I/N" help:"Draw part I of N, counting from 0."`
}

func (f outputFlags) job() job.Options {
	o := outputOr(f.Output, "frames")
	o.Music, o.Resume, o.Shard = f.Music, f.Resume, f.Shard
	return o
}

// outputOr returns the output that the user named, or else the usual one, where others' files are safe.
func outputOr(named *string, usual string) job.Options {
	if named == nil {
		return job.Options{Output: usual, SpareOthers: true}
	}
	return job.Options{Output: *named}
}

// run does a job, with a progress bar on a terminal and a closing line.
func (f runFlags) run(ctx context.Context, src job.Source, o job.Options) error {
	o.Frames, o.Workers, o.Stdout = f.Frames, f.Workers, os.Stdout
	if o.Output == "-" && isTerminal(os.Stdout) {
		return fmt.Errorf("-o - writes raw pixels: send standard output to a pipe or a file")
	}
	var bar progressBar
	if !f.Quiet && isTerminal(os.Stderr) {
		o.Progress = bar.show
	}
	start := time.Now()
	report, err := job.Run(ctx, src, o)
	bar.clear()
	if err != nil {
		return err
	}
	warnLeftOver(report.Where, report.LeftOver)
	if f.Quiet {
		return nil
	}
	if len(report.Earlier) > 0 && !o.Resume && o.Shard.Count == 0 {
		say("note: %s also holds %s left over from an earlier render of the same inputs (%s)",
			report.Where, frames.Counted(len(report.Earlier)), frames.Format(report.Earlier))
	}
	say("%s", closingLine(report, src, time.Since(start)))
	return nil
}

func warnLeftOver(where string, leftOver []int) {
	if len(leftOver) > 0 {
		say("warning: %s has %s left over from other inputs (%s), which no video will take",
			where, frames.Counted(len(leftOver)), frames.Format(leftOver))
	}
}

func closingLine(r job.Report, src job.Source, took time.Duration) string {
	line := fmt.Sprintf("%s of %dx%d in %.2f s (%.1f frames/s, workers: %d) to %s",
		frames.Counted(r.Drawn), src.Size.X, src.Size.Y, took.Seconds(), float64(r.Drawn)/max(took.Seconds(), 1e-6), r.Workers, r.Where)
	if r.Kept > 0 {
		line += fmt.Sprintf("; kept %d", r.Kept)
	}
	return line
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progressBar appears with the first call of show, when the total is known.
type progressBar struct{ bar *progressbar.ProgressBar }

func (p *progressBar) show(done, total int) {
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionShowCount(),
			progressbar.OptionShowIts(),
			progressbar.OptionSetItsString("frames"),
			progressbar.OptionSetWidth(30),
			progressbar.OptionSetRenderBlankState(true),
		)
	}
	_ = p.bar.Set(done) // A bar that cannot be shown is no reason to stop.
}

func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
