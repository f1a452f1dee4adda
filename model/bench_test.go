package model

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// terrain returns a bumpy grid of 2 × side² triangles, with normals and texture coordinates.
func terrain(side int) *world.Mesh {
	mesh, row := new(world.Mesh), uint32(side+1)
	for z := range row {
		for x := range row {
			u, v := float64(x)/float64(side), float64(z)/float64(side)
			addVertex(mesh, vec4{100 * u, math.Sin(40*u) * math.Cos(31*v), -100 * v}, vec4{math.Cos(40 * u), 2, math.Sin(31 * v)}.unit(), u, v)
			if at := z*row + x; x > 0 && z > 0 {
				mesh.Indices = append(mesh.Indices, at-row-1, at-row, at, at-row-1, at, at-1)
			}
		}
	}
	return mesh
}

// writers save a mesh in each format.
var writers = []struct {
	name  string
	write func(*world.Mesh) []byte
}{
	{"mesh.obj", writeOBJ}, {"mesh.glb", writeGLB}, {"mesh.stl", writeSTL}, {"mesh.ply", writePLY},
}

func writeOBJ(mesh *world.Mesh) (out []byte) {
	for i, p := range mesh.Positions {
		uv, n := mesh.UVs[0][i], mesh.Normals[i]
		out = fmt.Appendf(out, "v %.6f %.6f %.6f\nvt %.6f %.6f\nvn %.4f %.4f %.4f\n", p[0], p[1], p[2], uv[0], 1-uv[1], n[0], n[1], n[2])
	}
	for t := range slices.Chunk(mesh.Indices, 3) {
		out = fmt.Appendf(out, "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\n", t[0]+1, t[1]+1, t[2]+1)
	}
	return out
}

func writeGLB(mesh *world.Mesh) []byte {
	d := new(document)
	attributes := fmt.Sprintf(`"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d`,
		d.accessor("VEC3", flatten(mesh.Positions)), d.accessor("VEC3", flatten(mesh.Normals)), d.accessor("VEC2", flatten(mesh.UVs[0])))
	return []byte(d.glb(`"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{%s},"indices":%d}]}]`,
		attributes, d.accessor("SCALAR", mesh.Indices)))
}

func flatten[T [2]float32 | [3]float32](vectors []T) (values []float32) {
	for _, v := range vectors {
		for i := range len(v) {
			values = append(values, v[i])
		}
	}
	return values
}

func writeSTL(mesh *world.Mesh) []byte {
	out := binary.LittleEndian.AppendUint32(bytes.Repeat([]byte("solid   "), 10), uint32(mesh.Triangles()))
	for t := range slices.Chunk(mesh.Indices, 3) {
		a, b, c := mesh.Positions[t[0]], mesh.Positions[t[1]], mesh.Positions[t[2]]
		out = pack(out, binary.LittleEndian, make([]float32, 3), a[:], b[:], c[:], uint16(0))
	}
	return out
}

func writePLY(mesh *world.Mesh) []byte {
	out := fmt.Appendf(nil, "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"+
		"element face %d\nproperty list uchar uint vertex_indices\nend_header\n", len(mesh.Positions), mesh.Triangles())
	out = pack(out, binary.LittleEndian, flatten(mesh.Positions))
	for t := range slices.Chunk(mesh.Indices, 3) {
		out = pack(out, binary.LittleEndian, uint8(3), t)
	}
	return out
}

// BenchmarkLoad reads a tenth of a million triangles, and a million, from disk. If assimp is
// installed it reads the same files, by its usual path and by its raw one, which does no processing.
func BenchmarkLoad(b *testing.B) {
	for _, side := range []int{224, 708} {
		mesh := terrain(side)
		for _, format := range writers {
			b.Run(fmt.Sprintf("triangles=%d/file=%s", mesh.Triangles(), format.name), func(b *testing.B) {
				path := filepath.Join(b.TempDir(), format.name)
				if err := os.WriteFile(path, format.write(mesh), 0o600); err != nil {
					b.Fatal(err)
				}
				b.Run("by=splitframe", func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if m, err := Load(path); err != nil || m.Triangles() != mesh.Triangles() {
							b.Fatal(err)
						}
					}
				})
				b.Run("by=assimp", func(b *testing.B) { benchmarkAssimp(b, "info", path) })
				b.Run("by=assimp-raw", func(b *testing.B) { benchmarkAssimp(b, "info", path, "--raw") })
			})
		}
	}
}

func benchmarkAssimp(b *testing.B, args ...string) {
	if _, err := exec.LookPath("assimp"); err != nil {
		b.Skip(err)
	}
	for b.Loop() {
		if out, err := exec.Command("assimp", args...).CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
	}
}

func BenchmarkLoadKnight(b *testing.B) {
	path := publicModel(b, "game/Knight.glb")
	for b.Loop() {
		if _, err := Load(path); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkPoseKnight cross-fades two clips on a character of 41 joints.
func BenchmarkPoseKnight(b *testing.B) {
	m, err := Load(publicModel(b, "game/Knight.glb"))
	if err != nil {
		b.Fatal(err)
	}
	var store Store
	var instances []world.Instance
	idle, walk := m.Clip("Idle"), m.Clip("Walking_A")
	b.ReportAllocs()
	for b.Loop() {
		store.Reset()
		instances = m.Pose(instances[:0], &store, fauxgl.Identity(), Playback{idle, 0.41, 0.5}, Playback{walk, 0.41, 0.5})
	}
}
