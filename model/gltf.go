package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/splitframe/splitframe/world"
)

// gltfReader reads a glTF 2.0 file. The gltf package supplies the JSON's types. Buffers and accessors
// are read here, with every index, offset and count checked first.
type gltfReader struct {
	doc gltf.Document
	src *source
	// binary is the BIN chunk of a GLB file.
	binary   *io.SectionReader
	payloads []payload
	// storedBytes is the size of the file and of its buffers' files.
	storedBytes int64
	// order lists the nodes depth first, and shown marks those of the default scene.
	order, parents []int
	shown          []bool

	// Each part of the file is read once, when it is first used.
	buffers     map[int]outcome[*io.SectionReader]
	sideBuffers loads[*io.SectionReader]
	floats      map[int]floatAccessor
	times       map[int][]float32
	pictures    map[int]*picture
	materials   map[int]*gltfMaterial
	meshes      map[int]*gltfMesh
	skins       map[int]int
	colorLists  map[*float32][][4]float32
	jointLists  map[*float32][][4]uint16
	// renumbering is scratch for dropping unused vertices. It is all zero between uses.
	renumbering []uint32
	// piece is scratch for an accessor's bytes.
	piece []byte

	model *Model
	// nodeNumbers maps the file's nodes to the model's.
	nodeNumbers []int
}

func surveyGLTF(src *source, data *io.SectionReader) (build, error) {
	r := &gltfReader{
		src: src, storedBytes: data.Size(), model: new(Model),
		buffers: map[int]outcome[*io.SectionReader]{}, times: map[int][]float32{}, pictures: map[int]*picture{},
		materials: map[int]*gltfMaterial{}, meshes: map[int]*gltfMesh{}, skins: map[int]int{},
		colorLists: map[*float32][][4]float32{}, jointLists: map[*float32][][4]uint16{},
	}
	if err := r.parse(data); err != nil {
		return nil, err
	}
	for _, stage := range []func() error{r.checkExtensions, r.chooseNodes, r.survey} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return r.build, nil
}

func (r *gltfReader) build() (*Model, error) {
	r.floats = make(map[int]floatAccessor, len(r.doc.Accessors))
	for _, f := range r.src.opened {
		if err := f.expectJumps(); err != nil {
			return nil, err
		}
	}
	for _, stage := range []func() error{r.readScene, r.readClips, r.src.decodeImages} {
		if err := stage(); err != nil {
			return nil, err
		}
	}

	// Points and lines have come this far, as meshes with no triangles, only to count in the bounds.
	m := r.model
	m.settle()
	m.surfaces = slices.DeleteFunc(m.surfaces, func(s surface) bool { return s.mesh.Triangles() == 0 })
	m.rest = slices.DeleteFunc(m.rest, func(i world.Instance) bool { return i.Mesh.Triangles() == 0 })
	if size := m.bounds.Size(); !allFinite(fromVector(size).narrow()) {
		return nil, errors.New("the transforms of its nodes are too large")
	}
	return m, nil
}

func (r *gltfReader) parse(data *io.SectionReader) (err error) {
	if data, r.binary, err = splitGLB(data); err != nil {
		return err
	}
	if data, err = asUTF8(data); err != nil {
		return err
	}
	var text []byte
	if text, r.payloads, err = readJSON(data); err != nil {
		return err
	}
	if bytes.Count(text, []byte("{")) > maxJSONObjects {
		return overLimit("JSON objects", maxJSONObjects)
	}
	err = unmarshalDocument(text, &r.doc)
	if version := r.doc.Asset.Version; version != "" && !strings.HasPrefix(version, "2") {
		return errVersion(version)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && r.binary == nil {
		return &lineError{1 + bytes.Count(text[:syntax.Offset], []byte("\n")), fmt.Errorf("not valid glTF, or cut short: %w", err)}
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("not valid glTF 2.0: %q cannot be %s", mismatch.Field, mismatch.Value)
	}
	if err != nil {
		return fmt.Errorf("not valid glTF 2.0: %w", err)
	}
	if least := r.doc.Asset.MinVersion; least != "" && least != "2.0" {
		return errVersion(least)
	}
	return nil
}

// unmarshalDocument also takes whole numbers written as 100.0 or 1e2, which glTF allows and
// encoding/json does not. A pass through untyped JSON writes them plainly.
func unmarshalDocument(text []byte, doc *gltf.Document) error {
	err := json.Unmarshal(text, doc)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || !strings.HasPrefix(mismatch.Value, "number ") {
		return err
	}
	var untyped any
	if err := json.Unmarshal(text, &untyped); err != nil {
		return err
	}
	if text, err = json.Marshal(untyped); err != nil {
		return err
	}
	*doc = gltf.Document{}
	return json.Unmarshal(text, doc)
}

func errVersion(version string) error {
	return fmt.Errorf("glTF version %.20s is not supported; export it as glTF 2.0", version)
}

// The extensions that are drawn.
const (
	extEmissiveStrength = "KHR_materials_emissive_strength"
	extInstancing       = "EXT_mesh_gpu_instancing"
	extQuantization     = "KHR_mesh_quantization"
	extSpecularGloss    = "KHR_materials_pbrSpecularGlossiness"
	extTextureTransform = "KHR_texture_transform"
	extUnlit            = "KHR_materials_unlit"
	extWebP             = "EXT_texture_webp"
)

const extDraco = "KHR_draco_mesh_compression"

func isDrawn(extension string) bool {
	return slices.Contains([]string{extEmissiveStrength, extInstancing, extQuantization, extSpecularGloss, extTextureTransform, extUnlit, extWebP}, extension)
}

func (r *gltfReader) checkExtensions() error {
	for _, name := range r.doc.ExtensionsRequired {
		if !isDrawn(name) {
			return errExtension(name)
		}
	}
	for _, name := range r.doc.ExtensionsUsed {
		if !isDrawn(name) {
			r.src.warn("extension %.80s is ignored", name)
		}
	}
	return nil
}

func errExtension(name string) error {
	remedy := "export it again without that extension"
	switch name {
	case extDraco, "EXT_meshopt_compression", "KHR_meshopt_compression":
		remedy = "export it without mesh compression, or unpack it with `gltf-transform copy IN OUT`"
	case "KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds":
		remedy = "export it with PNG, JPEG or WebP textures"
	case "KHR_lights_punctual":
		remedy = "export it without lights"
	}
	return fmt.Errorf("it requires the extension %.80s, which is not supported; %s", name, remedy)
}

// extension decodes one of an object's extensions, or gives nil if the object lacks it.
func extension[T any](extensions gltf.Extensions, name string) (*T, error) {
	value, present := extensions[name]
	if !present {
		return nil, nil
	}
	// The value is raw JSON unless the program has registered a type for it with the gltf package.
	text, err := json.Marshal(value)
	out := new(T)
	if err == nil {
		err = json.Unmarshal(text, out)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return out, nil
}

// item returns an element of one of the document's lists.
func item[T any](list []*T, kind string, i int) (*T, error) {
	if i < 0 || i >= len(list) || list[i] == nil {
		return nil, fmt.Errorf("%s %d does not exist", kind, i)
	}
	return list[i], nil
}

// once reads an element of one of the document's lists unless the cache has it, and names it in errors.
func once[T, V any](cache map[int]V, list []*T, kind string, i int, read func(*T) (V, error)) (V, error) {
	value, known := cache[i]
	if known {
		return value, nil
	}
	element, err := item(list, kind, i)
	if err != nil {
		return value, err
	}
	if value, err = read(element); err != nil {
		return value, fmt.Errorf("%s %d: %w", kind, i, err)
	}
	cache[i] = value
	return value, nil
}

// buffer finds a buffer without reading it. It remembers errors too, since the survey goes on past them.
func (r *gltfReader) buffer(i int) (*io.SectionReader, error) {
	o, err := once(r.buffers, r.doc.Buffers, "buffer", i, func(b *gltf.Buffer) (o outcome[*io.SectionReader], _ error) {
		if o.value, o.err = r.openBuffer(i, b); o.err != nil {
			o.err = fmt.Errorf("buffer %d: %w", i, o.err)
		}
		return o, nil
	})
	return o.value, cmp.Or(err, o.err)
}

func (r *gltfReader) openBuffer(i int, b *gltf.Buffer) (data *io.SectionReader, err error) {
	name := "its data"
	switch {
	case b.URI == "" && i == 0 && r.binary != nil:
		data = r.binary
	case b.URI == "":
		return nil, errors.New("it has no uri")
	case isDataURI(b.URI):
		data, err = openDataURI(b.URI, r.payloads)
	default:
		if name, err = r.findURI(b.URI); err == nil {
			data, err = r.sideBuffer(name)
		}
	}
	if err != nil {
		return nil, err
	}
	if b.ByteLength < 0 || int64(b.ByteLength) > data.Size() {
		return nil, fmt.Errorf("%s is cut short: it should have %d bytes and has %d", name, b.ByteLength, data.Size())
	}
	return io.NewSectionReader(data, 0, int64(b.ByteLength)), nil
}

// sideBuffer opens a file once, however many buffers name it.
func (r *gltfReader) sideBuffer(path string) (*io.SectionReader, error) {
	return r.sideBuffers.get(path, func() (*io.SectionReader, error) {
		data, err := r.src.open(path)
		if err != nil {
			return nil, inFile(path, err)
		}
		r.storedBytes += data.Size()
		return data, nil
	})
}

// findURI returns the path of a side file. URIs should be percent-encoded, but not all exporters do it.
func (r *gltfReader) findURI(uri string) (string, error) {
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri
	}
	path, err := r.src.find(r.src.path, name)
	if errors.Is(err, fs.ErrNotExist) && name != uri {
		if path, err := r.src.find(r.src.path, uri); err == nil {
			return path, nil
		}
	}
	return path, err
}
