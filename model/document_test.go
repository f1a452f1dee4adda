package model

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
)

// document builds a glTF file for a test.
type document struct {
	data             []byte
	views, accessors []string
}

func pack(out []byte, order binary.ByteOrder, values ...any) []byte {
	for _, value := range values {
		var err error
		if out, err = binary.Append(out, order, value); err != nil {
			panic(err)
		}
	}
	return out
}

// view adds a buffer view of a slice, with more JSON members if any.
func (d *document) view(values any, members ...string) int {
	start := len(d.data)
	d.data = pack(d.data, binary.LittleEndian, values)
	d.views = append(d.views, object(fmt.Sprintf(`"buffer":0,"byteOffset":%d,"byteLength":%d`, start, len(d.data)-start), members))
	d.data = append(d.data, make([]byte, -len(d.data)&3)...)
	return len(d.views) - 1
}

// accessor adds an accessor of a slice, in a buffer view of its own.
func (d *document) accessor(kind string, values any, members ...string) int {
	slice := reflect.ValueOf(values)
	component := map[string]int{"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}[slice.Type().Elem().Name()]
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]
	return d.rawAccessor(fmt.Sprintf(`"bufferView":%d,"componentType":%d,"type":%q,"count":%d`, d.view(values), component, kind, slice.Len()/width), members...)
}

func (d *document) rawAccessor(first string, members ...string) int {
	d.accessors = append(d.accessors, object(first, members))
	return len(d.accessors) - 1
}

func object(first string, more []string) string {
	return "{" + strings.Join(append([]string{first}, more...), ",") + "}"
}

func (d *document) json(uri, members string) string {
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{%s"byteLength":%d}],"bufferViews":[%s],"accessors":[%s],%s}`,
		uri, len(d.data), strings.Join(d.views, ","), strings.Join(d.accessors, ","), members)
}

// gltf returns the file as text, with the rest of its members.
func (d *document) gltf(format string, args ...any) string {
	return d.json(`"uri":"data:application/gltf-buffer;base64,`+base64.StdEncoding.EncodeToString(d.data)+`",`, fmt.Sprintf(format, args...))
}

func (d *document) glb(format string, args ...any) string {
	text := d.json("", fmt.Sprintf(format, args...))
	text += strings.Repeat(" ", -len(text)&3)
	return string(pack([]byte("glTF"), binary.LittleEndian, uint32(2), uint32(28+len(text)+len(d.data)),
		uint32(len(text)), []byte("JSON"+text), uint32(len(d.data)), []byte("BIN\x00"), d.data))
}

// newTriangle returns a document whose accessor 0 is the triangle (0,0,0), (1,0,0), (0,1,0).
func newTriangle() *document {
	d := new(document)
	d.accessor("VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	return d
}

// triangleMesh is the mesh of newTriangle, and oneNode shows mesh 0.
const (
	triangleMesh = `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}]`
	oneNode      = `"nodes":[{"mesh":0}]`
)
