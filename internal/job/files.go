package job

import (
	"cmp"
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/pngread"
	"github.com/splitframe/splitframe/internal/whole"
)

// files writes frames as stamped PNG files.
type files struct {
	Target
	base frames.Stamp
}

func runFiles(ctx context.Context, src Source, to Target, asked []int, o Options, report *Report) error {
	inputs, err := src.Inputs()
	if err != nil {
		return err
	}
	f := files{to, frames.Stamp{Inputs: inputs, Count: src.Count, Rate: src.Rate.String(), Transparent: src.Transparent}}
	list := o.Shard.Of(asked)
	if len(list) == 0 {
		return nil
	}
	f.sweep(list)
	if o.Resume {
		all := len(list)
		if list, err = f.unfinished(ctx, list, report.Workers); err != nil {
			return err
		}
		report.Kept = all - len(list)
	}
	if len(list) > 0 { // Find out now, and not after a slow first frame, if the folder cannot be written.
		trial, err := whole.Create(f.file(list[0]))
		if err != nil {
			return err
		}
		trial.Discard()
	}
	if err := deliver(ctx, src, list, sink{encode: f.write}, o.Progress, report); err != nil {
		return err
	}
	if to.Kind != Still {
		report.LeftOver, report.Earlier = f.others(asked)
	}
	return nil
}

func (f files) stamp(frame int) frames.Stamp {
	stamp := f.base
	stamp.Frame = frame
	return stamp
}

func (f files) write(frame int, img *image.RGBA) error {
	return fastpng.WriteFile(f.file(frame), img, fastpng.Text{Key: frames.StampKey, Value: f.stamp(frame).String()})
}

// sweep removes the drafts of this job's frames, and leaves those that another shard may be writing.
func (f files) sweep(list []int) {
	whole.Sweep(filepath.Dir(f.file(0)), func(name string) bool {
		if f.Kind == Still {
			return name == filepath.Base(f.Path)
		}
		n, ok := f.pattern.Number(name)
		return ok && contains(list, n)
	})
}

// unfinished returns the frames whose files are missing, damaged or made from other inputs.
func (f files) unfinished(ctx context.Context, list []int, workers int) ([]int, error) {
	const good = -1
	list = slices.Clone(list)
	var group errgroup.Group
	group.SetLimit(workers)
	for i := 0; i < len(list) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			if f.current(list[i]) && intact(f.file(list[i])) {
				list[i] = good
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(list, func(n int) bool { return n == good }), cmp.Or(err, ctx.Err())
}

// current reports whether a frame's file bears this job's stamp.
func (f files) current(frame int) bool {
	text, err := fastpng.ReadText(f.file(frame), frames.StampKey)
	return err == nil && frames.ParseStamp(text) == f.stamp(frame)
}

func intact(path string) bool {
	file, err := os.ReadFile(path)
	if err == nil {
		_, err = pngread.Check(file)
	}
	return err == nil
}

// others sorts the frames in the folder that the job did not ask for.
func (f files) others(asked []int) (leftOver, earlier []int) {
	found, _ := f.pattern.Find() // The frames are written, so a failed listing costs only this report.
	for _, n := range found {
		switch {
		case contains(asked, n):
		case f.current(n):
			earlier = append(earlier, n)
		default:
			leftOver = append(leftOver, n)
		}
	}
	return leftOver, earlier
}

func contains(sorted []int, n int) bool {
	_, found := slices.BinarySearch(sorted, n)
	return found
}
