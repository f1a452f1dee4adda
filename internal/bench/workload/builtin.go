package workload

import (
	"embed"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing/fstest"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/scene"
)

// The built-in workloads that are not files of the scenes folder.
const (
	Trailer    = "trailer"
	Compositor = "compositor"
)

// BuiltIn returns the names of the workloads that need no files.
func BuiltIn() []string { return []string{"fill", "texture", "geometry", Trailer, Compositor} }

// IsBuiltIn reports whether a name is one of BuiltIn.
func IsBuiltIn(name string) bool { return slices.Contains(BuiltIn(), name) }

// Users' baselines hold the times and hashes of these scenes, so they must not change.
//
//go:embed scenes
var sceneFiles embed.FS

func loadBuiltIn(name string, set []string) (*scene.Scene, error) {
	if name == Trailer {
		lettering := []string{"overlays.labels=all", "overlays.titles=[{text: Splitframe, position: [0.5, 0.14]}]"}
		return splitframe.Demo(append(lettering, set...)...)
	}
	text, err := sceneFiles.ReadFile("scenes/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	if name == "texture" {
		files["paving.png"] = &fstest.MapFile{Data: fastpng.Append(nil, paving(image.Pt(1024, 1024), 1))}
	}
	return scene.Parse(name, text, scene.Options{FS: files, Set: set})
}

// paving returns grey slabs with a grain, which have detail at every mipmap level.
func paving(size image.Point, seed uint64) *image.RGBA {
	const slab, joint = 64, 4
	random := rand.NewPCG(seed, 0)
	var shades [16][16]uint8
	for i := range 16 * 16 {
		shades[i/16][i%16] = 150 + uint8(random.Uint64()%70)
	}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			shade := shades[y/slab%16][x/slab%16] + uint8(random.Uint64()%32)
			if x%slab < joint || y%slab < joint {
				shade /= 2
			}
			picture.SetRGBA(x, y, color.RGBA{shade, shade, shade, 255})
		}
	}
	return picture
}
