package main

import (
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/splitframe/splitframe/golden"
	"github.com/splitframe/splitframe/internal/fastpng"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"render": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			scene, err := os.ReadFile("testdata/trailer.yaml")
			if err != nil {
				return err
			}
			return os.WriteFile(env.WorkDir+"/trailer.yaml", scene, 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "count": count, "pixel": pixel, "swatch": swatch, "truncate": truncate, "await": await,
		},
	})
}

// status N ARGS... runs render and expects exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("render", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s", got)
	}
}

// count N GLOB expects N files, hidden ones included.
func count(ts *testscript.TestScript, _ bool, args []string) {
	if found, _ := filepath.Glob(ts.MkAbs(args[1])); strconv.Itoa(len(found)) != args[0] {
		ts.Fatalf("found %d files", len(found))
	}
}

// pixel FILE X,Y RRGGBBAA expects a colour, with straight alpha.
func pixel(ts *testscript.TestScript, negated bool, args []string) {
	if got := colorAt(ts, args[0], args[1]); (got == args[2]) == negated {
		ts.Fatalf("the pixel is %s", got)
	}
}

func colorAt(ts *testscript.TestScript, path, place string) string {
	var at image.Point
	_, err := fmt.Sscanf(place, "%d,%d", &at.X, &at.Y)
	ts.Check(err)
	img, err := golden.ReadFile(ts.MkAbs(path))
	if err != nil {
		return err.Error()
	}
	c := color.NRGBAModel.Convert(img.At(at.X, at.Y)).(color.NRGBA)
	return fmt.Sprintf("%x", []byte{c.R, c.G, c.B, c.A})
}

// await FILE X,Y RRGGBBAA waits until a program in the background has drawn that pixel.
// await GLOB waits until it has made such a file.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if found, _ := filepath.Glob(ts.MkAbs(args[0])); len(found) > 0 && (len(args) == 1 || colorAt(ts, args[0], args[1]) == args[2]) {
			return
		}
	}
	ts.Fatalf("it did not happen")
}

// swatch FILE RRGGBB writes a picture of one pixel.
func swatch(ts *testscript.TestScript, _ bool, args []string) {
	pix, err := hex.DecodeString(args[1] + "ff")
	ts.Check(err)
	ts.Check(fastpng.WriteFile(ts.MkAbs(args[0]), &image.RGBA{Pix: pix, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
}

// truncate FILE N cuts a file to N bytes.
func truncate(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
}
