package model

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// padded is a file system whose files go on with zeros to a size. They cannot seek, and count what is read.
type padded struct {
	fstest.MapFS
	sizes map[string]int64
	read  int
}

type paddedInfo struct {
	fs.FileInfo
	size int64
}

func (i paddedInfo) Size() int64 { return i.size }

func (p *padded) Stat(name string) (fs.FileInfo, error) {
	info, err := p.MapFS.Stat(name)
	if size, grown := p.sizes[name]; grown {
		return paddedInfo{info, size}, err
	}
	return info, err
}

type paddedFile struct {
	fs.File
	read *int
}

func (p *padded) Open(name string) (fs.File, error) {
	f, err := p.MapFS.Open(name)
	return paddedFile{f, &p.read}, err
}

func (f paddedFile) Read(dst []byte) (int, error) {
	clear(dst)
	_, _ = f.File.Read(dst) // Zeros follow its end.
	*f.read += len(dst)
	return len(dst), nil
}

func TestHugeFilesAreRefusedFromTheirHeads(t *testing.T) {
	const size = 2_000_000_000
	stated := func(uri string, count int, primitive, nodes string) string {
		return fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{%s"byteLength":1900000000}],"bufferViews":[{"buffer":0,"byteLength":1900000000}],
			"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":%d},{"componentType":5126,"type":"MAT4","count":9000000000}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0}%s}]}],"nodes":[%s]}`, uri, count, primitive, nodes)
	}
	glb := func(text string) string {
		return string(pack([]byte("glTF"), binary.LittleEndian, uint32(2), uint32(size), uint32(len(text)), []byte("JSON"+text), uint32(1900000000), []byte("BIN\x00")))
	}
	ply := func(vertices, faces int) string {
		return fmt.Sprintf("ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"+
			"element face %d\nproperty list uchar int vertex_indices\nend_header\n", vertices, faces)
	}
	const node = `{"mesh":0}`
	textured := []string{"a.obj", "mtllib a.mtl\nusemtl m\n" + squareOBJ, "a.mtl", "newmtl m\nmap_Kd t", "t"}
	// The last file of each case is the huge one.
	for want, list := range map[string][]string{
		"not valid glTF":           {"a.glb", "junk"},
		"not an OBJ":               {"a.obj", "junk"},
		"not a PLY":                {"a.ply", "junk"},
		"not an STL":               {"a.stl", strings.Repeat("junk", headBytes)},
		"states 4294967295":        {"a.stl", string(make([]byte, 80)) + "\xff\xff\xff\xff"},
		"primitive 0: more than 1": {"a.glb", glb(stated("", maxVertices+1, "", node))},
		"200000000 triangles":      {"a.gltf", stated(`"uri":"a.bin",`, 90e6, "", strings.Repeat(node+",", 6)+node), "a.bin", ""},
		"vertices to pose":         {"a.glb", glb(stated("", 90e6, `,"targets":[{},{},{},{},{},{}]`, node))},
		"1000000 instances":        {"a.glb", glb(stated("", 2e6, "", `{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}`))},
		"unpacks to more":          {"a.glb", glb(stated("", 3, `,"targets":[{"POSITION":1}]`, node))},
		"100000000 vertices":       {"a.ply", ply(maxVertices+1, 1)},
		"ply: more than 200000000": {"a.ply", ply(3, 2e6)},
		"length of its lists":      {"a.ply", strings.Replace(ply(3, 2e6), "end_header", "property list uchar float other\nend_header", 1)},
		"points are not drawn":     {"a.ply", ply(9e7, 0)},
		"limit of 32 MB":           textured[:4],
		"16384 pixels on a side":   append(slices.Clip(textured), pngHeader(16385, 1)),
		"not a PNG":                append(slices.Clip(textured), "junk"),
	} {
		fsys := &padded{MapFS: files(list...), sizes: map[string]int64{list[len(list)-2]: size}}
		_, err := (&Loader{FS: fsys}).Model(list[0])
		if wantError(t, err, want); fsys.read > 1<<20 {
			t.Errorf("%s: read %d bytes", want, fsys.read)
		}
	}
}

func TestALoadersImagesAreLimitedTogether(t *testing.T) {
	fsys, names := files("copy", pngHeader(16384, 16384)+"0"), []string{}
	for i := range 17 {
		names = append(names, fmt.Sprint(i))
		fsys[names[i]] = &fstest.MapFile{Data: []byte(pngHeader(16384, 16384) + names[i])}
	}
	// The copy counts as one with the first, so sixteen different images fit.
	failed, err := (&Loader{FS: fsys}).Check(nil, append([]string{"copy"}, names...))
	if wantError(t, err, "4294967296 pixels in a scene's images"); failed != "16" {
		t.Errorf("image %q failed, want 16", failed)
	}
}

func TestCensusAgreesWithWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for _, lines := range []int{0, 1, 2, 3, 50, 100_000} {
		var text strings.Builder
		var got, want census
		for range lines {
			keyword, numbers := pick("v", "V", "vt", "f", "F", "fo", "off", "g"), random.IntN(6)
			text.WriteString(pick("", "", " ", "\t ") + keyword)
			for range numbers {
				text.WriteString(pick(" ", "\t", "  ") + pick("1", "-22", "1234/5678/91011"))
			}
			text.WriteString(pick("\n", "\r\n", "\r", " \n\n"))
			switch want.words += 1 + numbers; keyword {
			case "v", "V":
				want.vertices++
			case "f", "F", "fo":
				want.faces, want.faceWords = want.faces+1, want.faceWords+1+numbers
			}
		}
		err := eachPiece(inMemory([]byte(text.String())), func(piece []byte) error { got.add(piece); return nil })
		if err != nil || got != want {
			t.Errorf("%d lines: got %+v, %v; want %+v", lines, got, err, want)
		}
	}
}

func TestEstimatesAgreeWithTheModel(t *testing.T) {
	d := new(document)
	const facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
	for name, text := range map[string]string{
		"asides.obj": "# f of a b c\\\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 # the first\nf 1 \\\r\n2\\ \n3 4\n",
		"text.stl":   "solid\n" + facet + strings.ToUpper(facet) + "endsolid",
		"binary.stl": string(make([]byte, stlHeaderBytes+3*stlFacetBytes)),
		"a.ply": "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
			"element face 2\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 2 1 0\n",
		"points.glb": d.glb(`"nodes":[{"mesh":0},{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":%d}},{"mode":0,"attributes":{"POSITION":%[1]d}}]}]`,
			d.accessor("VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})),
	} {
		l := &Loader{FS: files(name, text)}
		instances, triangles := l.Estimate(name)
		m, err := l.Model(name)
		if err != nil {
			t.Fatal(err)
		}
		if instances != m.Instances() || triangles != m.Triangles() {
			t.Errorf("%s: estimated %d and %d, loaded %d and %d", name, instances, triangles, m.Instances(), m.Triangles())
		}
	}
}

// A comb has few ears at a time, so each corner is tried again and again.
func TestACombIsSplitInFewSteps(t *testing.T) {
	var p polygons
	add := func(x, y float32) {
		p.corners, p.positions = append(p.corners, corner{position: int32(len(p.positions))}), append(p.positions, [3]float32{x, y})
	}
	for tooth := range 500 {
		x := float32(2 * tooth)
		add(x, 1)
		add(x, 100)
		add(x+1, 100)
		add(x+1, 1)
	}
	add(1000, 0)
	add(0, 0)
	n := len(p.corners)
	if order, err := (&triangulator{steps: n * n}).split(p.positions, p.corners); err != nil || len(order) != 3*(n-2) {
		t.Errorf("got %d indices, %v", len(order), err)
	}
}

func TestOBJMaterialsAreCountedBeforeParsing(t *testing.T) {
	text := []byte("v not a number\n")
	for i := range maxMaterials + 1 {
		text = fmt.Appendf(text, " UseMtl m%d\n", i)
	}
	_, err := tryLoad("a.obj", string(text))
	wantError(t, err, "65536 materials")
}

// The mesh is several pieces long, so that reads start at every place in base64's groups.
func TestEveryWayToStoreABufferGivesOneMesh(t *testing.T) {
	mesh, d := terrain(160), new(document)
	d.view([]byte{1})
	members := fmt.Sprintf(oneNode+`,"meshes":[{"primitives":[{"attributes":{"POSITION":%d},"indices":%d}]}]`,
		d.accessor("VEC3", flatten(mesh.Positions)), d.accessor("SCALAR", mesh.Indices))
	letters := base64.StdEncoding.EncodeToString(d.data)
	list := []string{
		"a.glb", d.glb("%s", members), "side.gltf", d.json(`"uri":"a.bin",`, members), "uri.gltf", d.gltf("%s", members),
		"escaped.gltf", d.json(`"uri":"data:a\/b;base64,`+strings.ReplaceAll(letters, "/", `\/`)+`",`, members), "a.bin", string(d.data),
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	if err := writer.AddFS(files(list...)); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	zipped, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for _, fsys := range []fs.FS{files(list...), zipped} {
		for pair := range slices.Chunk(list[:8], 2) {
			m, err := (&Loader{FS: fsys}).Model(pair[0])
			if err != nil {
				t.Fatal(err)
			}
			if got := pose(m)[0].Mesh; !reflect.DeepEqual(got.Positions, mesh.Positions) || !slices.Equal(got.Indices, mesh.Indices) {
				t.Errorf("%s in a %T gives another mesh", pair[0], fsys)
			}
		}
	}
}
