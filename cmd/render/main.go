// Command render draws split-screen scenes to PNG frames or video, and checks them against goldens.
// docs/render.md is its reference.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/alecthomas/kong"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/interrupt"
	"github.com/splitframe/splitframe/internal/lanes"
)

// commands has a field for each command, whose Run method may take a context.Context.
type commands struct {
	Version kong.VersionFlag `help:"Print the version and the kernel set in use."`

	Draw      drawCommand      `cmd:"" default:"withargs" help:"Draw a scene. The word draw may be left out."`
	Sheet     sheetCommand     `cmd:"" help:"Draw a contact sheet of a scene."`
	Trace     traceCommand     `cmd:"" help:"Print each frame's cameras and players as JSON, drawing nothing."`
	Inspect   inspectCommand   `cmd:"" help:"Describe a model or a scene."`
	Encode    encodeCommand    `cmd:"" help:"Make a video of a folder of frames."`
	Composite compositeCommand `cmd:"" help:"Make a split screen of two stills, or of footage captured from a game."`
	Check     checkCommand     `cmd:"" help:"Check frames of scenes against goldens."`
	Diff      diffCommand      `cmd:"" help:"Compare two pictures, or two folders of them."`
}

// errDiffer ends the program with status 1 and no message: the command has said what differs.
var errDiffer = errors.New("pictures differ")

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := interrupt.Context()
	defer stop()

	parser := newParser(ctx)
	command, err := parser.Parse(respell(parser.Model, os.Args[1:]))
	if err != nil {
		err = fmt.Errorf("%w (see render --help)", err)
	} else {
		err = command.Run()
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errDiffer):
		return 1
	}
	say("render: %v", err)
	return 2
}

func newParser(ctx context.Context) *kong.Kong {
	version := fmt.Sprintf("Splitframe %s (picture version %d, %s kernels, %s, %s/%s)",
		splitframe.Version, splitframe.PictureVersion, lanes.Active, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return kong.Must(new(commands),
		kong.Name("render"),
		kong.Description("Splitframe draws a scene from several cameras into one split screen."),
		kong.Vars{"version": version},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Help(help),
	)
}

// help adds the flags of the default command to the list of commands, since most people want those.
func help(options kong.HelpOptions, command *kong.Context) error {
	options.Compact = true
	if err := kong.DefaultHelpPrinter(options, command); err != nil || command.Selected() != nil {
		return err
	}
	draw, err := kong.Trace(command.Kong, []string{"draw"})
	if err != nil {
		return err
	}
	fmt.Fprintln(command.Stdout)
	return kong.DefaultHelpPrinter(options, draw)
}

// say writes a line to standard error, which keeps standard output free for data.
func say(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
