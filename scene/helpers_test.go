package scene

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"
	"testing/fstest"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// watched gives a scene the free camera that it needs if it has no player.
const watched = "screen: {free_camera: [{position: [0, 5, 9]}]}\n"

// walkerGLTF is a triangle for a body and one for a foot. In Walk, which lasts 1 s, the foot pushes
// back 1.5 along the ground in 0.75 s, and returns through the air. Run does the same in half the
// time. Idle holds the foot at x = 1, and Rise lifts it evenly to y = 4 in 2 s.
func walkerGLTF() []byte {
	floats := []float32{
		0, 0, 0, 0.1, 0.1, 0, 0, 0.1, 0, // the triangle
		0, 0.75, 0.875, 1, 0, 0.375, 0.4375, 0.5, // the times of Walk and Run
		0, 0, 0.75, 0, 0, -0.75, 0, 0.3, 0, 0, 0, 0.75, // the stride
		0, 2, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 4, 0, // the times of Idle and Rise, and their places
	}
	data, _ := binary.Append(nil, binary.LittleEndian, floats)
	accessor := func(first, count int, kind string) string {
		return fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":5126,"count":%d,"type":%q}`, 4*first, count, kind)
	}
	clip := func(name string, times, places int) string {
		return fmt.Sprintf(`{"name":%q,"samplers":[{"input":%d,"output":%d}],"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}]}`, name, times, places)
	}
	return fmt.Appendf(nil, `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0,1]}],
"nodes":[{"name":"foot","mesh":0},{"name":"body","mesh":0,"translation":[0,1.5,0]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[0.5,0.5,0.5,1],"metallicFactor":0.25}}],
"buffers":[{"byteLength":%d,"uri":"data:application/octet-stream;base64,%s"}],"bufferViews":[{"buffer":0,"byteLength":%[1]d}],
"accessors":[%[3]s,%s,%s,%s,%s,%s,%s],"animations":[%s,%s,%s,%s]}`,
		len(data), base64.StdEncoding.EncodeToString(data),
		accessor(0, 3, "VEC3"), accessor(9, 4, "SCALAR"), accessor(13, 4, "SCALAR"), accessor(17, 4, "VEC3"),
		accessor(29, 2, "SCALAR"), accessor(31, 2, "VEC3"), accessor(37, 2, "VEC3"),
		clip("Walk", 1, 3), clip("Run", 2, 3), clip("Idle", 4, 5), clip("Rise", 4, 6))
}

func pngOf(width, height int, alpha uint8) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetNRGBA(i%width, i/width, color.NRGBA{200, 100, 50, 255})
	}
	picture.Pix[3] = alpha
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.Bytes()
}

// testFiles returns the usual fixtures, and more files given as name and contents.
func testFiles(more ...string) fstest.MapFS {
	files := fstest.MapFS{
		"walker.gltf": {Data: walkerGLTF()},
		"tri.obj":     {Data: []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")},
		"solid.png":   {Data: pngOf(8, 4, 255)},
		"holed.png":   {Data: pngOf(2, 2, 0)},
		"glass.png":   {Data: pngOf(2, 2, 128)},
		"play.csv":    {Data: []byte("time,name,x,y,z\n0,ada,0,0,0\n0,bob,5,0,0\n2,ada,4,0,0\n2,bob,5,0,8\n")},
	}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = &fstest.MapFile{Data: []byte(more[i+1])}
	}
	return files
}

func tryText(text string, set ...string) (*Scene, error) {
	return Parse("s.yaml", []byte(text), Options{FS: testFiles(), Set: set})
}

func loadText(t testing.TB, text string, set ...string) *Scene {
	t.Helper()
	s, err := tryText(text, set...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func instancesAt(s *Scene, t float64) []world.Instance {
	var p Pose
	s.Pose(&p, t)
	return p.World.Instances
}

func originOf(instance world.Instance) fauxgl.Vector { return translation(&instance.WorldFromModel) }

// yawOf returns the bearing of an instance's +Z, in degrees from +Z towards +X.
func yawOf(instance world.Instance) float64 {
	return fauxgl.Degrees(math.Atan2(instance.WorldFromModel.X02, instance.WorldFromModel.X22))
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-4) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func wantAt(t *testing.T, what string, got fauxgl.Vector, x, y, z float64) {
	t.Helper()
	if !(got.Distance(fauxgl.V(x, y, z)) <= 1e-4) {
		t.Errorf("%s = %v, want {%v %v %v}", what, got, x, y, z)
	}
}
