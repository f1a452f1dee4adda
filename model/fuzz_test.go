package model

import (
	"encoding/binary"
	"image/color"
	"testing"
)

// fuzzFile loads the first of some files, with one of them replaced by the input. Whatever loads must be fit to draw.
func fuzzFile(f *testing.F, fuzzed string, seeds []string, others ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	images := []string{"my maps/a.png", pngOf(red), "a.png", pngOf(color.NRGBA{128, 128, 255, 0}, color.NRGBA{128, 128, 255, 255})}
	f.Fuzz(func(t *testing.T, data []byte) {
		all := append(append(others[:len(others):len(others)], fuzzed, string(data)), images...)
		if m, err := tryLoad(all...); err == nil {
			checkSound(t, m)
		}
	})
}

func FuzzGLTF(f *testing.F) {
	d := new(document)
	d.accessor("VEC3", make([]int16, 12), sparse(d, []uint8{1}, []int16{1, 0, 0}))
	instanced := d.gltf(`"meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":0},"mode":5}]}],
		"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}]`)
	fuzzFile(f, "a.gltf", []string{texturedTriangle(), animatedTriangle(), skinnedTriangle(), instanced, string(writeGLB(box()))})
}

func FuzzOBJ(f *testing.F) {
	fuzzFile(f, "a.obj", []string{squareOBJ, "mtllib a.mtl\nusemtl m\ns 1\n" + squareVertices + "v 1 .5 0 1 0 0\nf 1 2 -1 3 \\\n4\n"})
}

func FuzzMTL(f *testing.F) {
	fuzzFile(f, "a.mtl", []string{"newmtl m\nKd 1 0 0\nKs 1\nNs 9\nd 0.5\nmap_Kd -s 1 2 -clamp on my maps/a.png\nmap_d a.png\nbump -bm 2 a.png\n"},
		"a.obj", "mtllib a.mtl\nusemtl m\n"+squareOBJ)
}

func FuzzSTL(f *testing.F) { fuzzFile(f, "a.stl", []string{squareSTL, string(writeSTL(plane()))}) }

func FuzzPLY(f *testing.F) {
	fuzzFile(f, "a.ply", []string{squarePLY, texturedPLY, binarySquarePLY("binary_big_endian", binary.BigEndian)})
}
