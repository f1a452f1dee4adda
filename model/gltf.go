package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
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
	binary []byte
	// allowance is the number of bytes that the file may still unpack to.
	allowance int

	// Each part of the file is read once, when it is first used.
	buffers     map[int][]byte
	sideBuffers loads[[]byte]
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

	model *Model
	// nodeNumbers maps the file's nodes to the model's.
	nodeNumbers                      []int
	triangles, posedVertices, copied int
}

func readGLTF(src *source, data []byte) (*Model, error) {
	r := &gltfReader{
		src: src, allowance: baseUnpackedBytes + unpackedBytesPerByte*len(data), model: new(Model),
		buffers: map[int][]byte{}, floats: map[int]floatAccessor{}, times: map[int][]float32{}, pictures: map[int]*picture{},
		materials: map[int]*gltfMaterial{}, meshes: map[int]*gltfMesh{}, skins: map[int]int{},
		colorLists: map[*float32][][4]float32{}, jointLists: map[*float32][][4]uint16{},
	}
	if err := r.parse(data); err != nil {
		return nil, err
	}
	for _, stage := range []func() error{r.checkExtensions, r.readScene, r.readClips, src.decodeImages} {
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

func (r *gltfReader) parse(data []byte) (err error) {
	text := data
	if bytes.HasPrefix(data, []byte("glTF")) {
		if text, r.binary, err = splitGLB(data); err != nil {
			return err
		}
		text = bytes.TrimRight(text, "\x00") // Some exporters pad with zeros, not spaces.
	}
	if bytes.Count(text, []byte("{")) > maxJSONObjects {
		return overLimit("JSON objects", maxJSONObjects)
	}
	text = decodeText(text)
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

// splitGLB returns the JSON chunk and, if there is one, the BIN chunk.
func splitGLB(data []byte) (text, bin []byte, err error) {
	const headerBytes, chunkHeaderBytes = 12, 8
	if len(data) < headerBytes {
		return nil, nil, errCutShort
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, errVersion(fmt.Sprint(version))
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("%w: it states %d bytes and holds %d", errCutShort, length, len(data))
	}
	for rest := data[headerBytes:max(length, headerBytes)]; len(rest) >= chunkHeaderBytes; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:8])
		if rest = rest[chunkHeaderBytes:]; size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("%w: chunk %q runs past its end", errCutShort, kind)
		}
		switch {
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && bin == nil:
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB file has no JSON chunk")
	}
	return text, bin, nil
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

// spend takes count elements of a size from the allowance.
func (r *gltfReader) spend(count, size int) error {
	if size > 0 && count > r.allowance/size {
		return fmt.Errorf("it unpacks to more than %d MiB plus %d times its size, which is the limit", baseUnpackedBytes>>20, unpackedBytesPerByte)
	}
	r.allowance -= count * size
	return nil
}

func (r *gltfReader) buffer(i int) ([]byte, error) {
	return once(r.buffers, r.doc.Buffers, "buffer", i, func(b *gltf.Buffer) (data []byte, err error) {
		name := "its data"
		switch {
		case b.URI == "" && i == 0 && r.binary != nil:
			data = r.binary
		case b.URI == "":
			return nil, errors.New("it has no uri")
		case isDataURI(b.URI):
			data, err = decodeDataURI(b.URI)
		default:
			if name, err = r.findURI(b.URI); err == nil {
				data, err = r.sideBuffer(name)
			}
		}
		if err != nil {
			return nil, err
		}
		if b.ByteLength < 0 || b.ByteLength > len(data) {
			return nil, fmt.Errorf("%s is cut short: it should have %d bytes and has %d", name, b.ByteLength, len(data))
		}
		return data[:b.ByteLength], nil
	})
}

// sideBuffer reads a file once, however many buffers name it.
func (r *gltfReader) sideBuffer(path string) ([]byte, error) {
	return r.sideBuffers.get(path, func() ([]byte, error) {
		data, err := r.src.loader.ReadFile(path, maxFileBytes)
		r.allowance += unpackedBytesPerByte * len(data)
		return data, err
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

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

func decodeDataURI(uri string) ([]byte, error) {
	header, payload, _ := strings.Cut(uri, ",")
	if !strings.HasSuffix(header, ";base64") {
		return nil, errors.New("its data URI is not base64")
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
	if err != nil {
		return nil, fmt.Errorf("its data URI: %w", err)
	}
	return data, nil
}
