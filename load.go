package splitframe

import (
	"embed"
	"io/fs"

	"github.com/splitframe/splitframe/scene"
)

// Load reads a scene file, or makes a framed turntable of a model file. Each override changes one
// key, as in "screen.max_separation=12". Package scene also loads from memory and from an fs.FS.
func Load(path string, overrides ...string) (*scene.Scene, error) {
	return scene.Load(path, scene.Options{Set: overrides})
}

//go:generate go run ./demo/sculpt

//go:embed demo/demo.yaml demo/models
var demoFiles embed.FS

// DemoFiles returns the built-in scene's files: demo/demo.yaml and the models beside it.
func DemoFiles() fs.FS { return demoFiles }

// Demo returns the built-in scene, with overrides as for Load. It reads nothing from disk.
func Demo(overrides ...string) (*scene.Scene, error) {
	return scene.Load("demo/demo.yaml", scene.Options{FS: demoFiles, Set: overrides})
}
