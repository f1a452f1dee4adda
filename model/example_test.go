package model_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
)

func ExampleLoader() {
	loader := model.Loader{FS: fstest.MapFS{
		"tile.obj": {Data: []byte("v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n")},
	}}
	tile, err := loader.Model("tile.obj")
	if err != nil {
		log.Fatal(err)
	}
	instances := tile.Pose(nil, nil, fauxgl.Translate(fauxgl.V(10, 0, 0)))
	fmt.Println(tile.Triangles(), model.Bounds(instances), instances[0].Material == model.Plain)
	// Output: 2 {{10 0 0} {11 0 1}} true
}
