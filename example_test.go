package splitframe_test

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"log"

	"github.com/fogleman/fauxgl"
	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/scene"
	"github.com/splitframe/splitframe/world"
)

func Example() {
	demo, err := splitframe.Demo() // or splitframe.Load("scene.yaml")
	if err != nil {
		log.Fatal(err)
	}
	renderer, err := splitframe.New(demo, splitframe.Options{Width: 320})
	if err != nil {
		log.Fatal(err)
	}
	frame, err := renderer.Frame(context.Background(), 120)
	if err != nil {
		log.Fatal(err)
	}
	if err := png.Encode(io.Discard, frame); err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Bounds(), "of", renderer.Frames())
	// Output: (0,0)-(320,180) of 360
}

// The quickest way through many frames is one goroutine for each CPU, each with a buffer of its own.
func ExampleRenderer_Draw() {
	grid, err := splitframe.Load("examples/grid.yaml", "fps=2")
	if err != nil {
		log.Fatal(err)
	}
	renderer, err := splitframe.New(grid, splitframe.Options{Width: 160, Workers: 1})
	if err != nil {
		log.Fatal(err)
	}
	const cpus = 2
	views := make([]int, renderer.Frames())
	group, ctx := errgroup.WithContext(context.Background())
	for first := range cpus {
		group.Go(func() error {
			buffer := image.NewRGBA(renderer.Bounds())
			for n := first; n < renderer.Frames(); n += cpus {
				stats, err := renderer.Draw(ctx, buffer, n)
				if err != nil {
					return err
				}
				views[n] = stats.Views
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(views[0], "views, and later", views[7])
	// Output: 4 views, and later 1
}

func ExampleRenderer_Trace() {
	apart, err := scene.Parse("apart.yaml", []byte(`
objects:
  - {name: ada, group: player, shape: capsule, position: [-15, 0, 0]}
  - {name: bob, group: player, shape: capsule, position: [15, 0, 0]}
`), scene.Options{})
	if err != nil {
		log.Fatal(err)
	}
	renderer, err := splitframe.New(apart, splitframe.Options{})
	if err != nil {
		log.Fatal(err)
	}
	trace := renderer.Trace(0)
	for _, player := range trace.Players {
		fmt.Printf("%s is at pixel %.1f, seen from %v\n", player.Name, player.Pixel, trace.Views[player.View].Eye)
	}
	// Output:
	// ada is at pixel [462.4 540.0], seen from [-5 10 10]
	// bob is at pixel [1457.6 540.0], seen from [5 10 10]
}

func ExampleOptions_shader() {
	demo, err := splitframe.Demo()
	if err != nil {
		log.Fatal(err)
	}
	renderer, err := splitframe.New(demo, splitframe.Options{
		Width:  160,
		Engine: splitframe.Fauxgl,
		Shader: func(instance *world.Instance, clipFromModel fauxgl.Matrix) fauxgl.Shader {
			if !demo.IsPlayer(instance.Object) {
				return nil // the built-in shader
			}
			return fauxgl.NewSolidColorShader(clipFromModel, fauxgl.HexColor("ff00ff"))
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	frame, err := renderer.Frame(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	feet := renderer.Trace(0).Players[0].Pixel
	fmt.Println(frame.RGBAAt(int(feet[0]), int(feet[1])-5))
	// Output: {255 0 255 255}
}
