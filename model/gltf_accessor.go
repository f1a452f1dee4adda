package model

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unsafe"

	"github.com/qmuntal/gltf"
)

// floatAccessor is an accessor's numbers, element after element.
type floatAccessor struct {
	values []float32
	width  int
	// mended is set if numbers that were NaN or infinite have been replaced by 0.
	mended bool
}

func (a floatAccessor) count() int { return len(a.values) / a.width }

// rows views numbers as vectors, without a copy.
func rows[T [2]float32 | [3]float32 | [4]float32 | [16]float32](values []float32) []T {
	if len(values) == 0 {
		return nil
	}
	var row T
	return unsafe.Slice((*T)(unsafe.Pointer(&values[0])), len(values)/len(row))
}

// readFloats reads an accessor whose elements have one of some widths. Its users share the result.
func (r *gltfReader) readFloats(i int, widths ...int) (floatAccessor, error) {
	out, err := once(r.floats, r.doc.Accessors, "accessor", i, func(a *gltf.Accessor) (floatAccessor, error) {
		values, err := readAccessor[float32](r, a)
		out := floatAccessor{values: values, width: componentCount(a.Type)}
		if full := fullScale(a.ComponentType); a.Normalized && full > 0 {
			for i, v := range values {
				values[i] = max(v/full, -1)
			}
		}
		for i, v := range values {
			if !isFinite(v) {
				values[i], out.mended = 0, true
			}
		}
		return out, err
	})
	if err == nil && !slices.Contains(widths, out.width) {
		err = fmt.Errorf("accessor %d has %d numbers in an element, and should have %d", i, out.width, widths[0])
	}
	return out, err
}

// readFinite is readFloats for data that one bad number would spoil.
func (r *gltfReader) readFinite(i int, widths ...int) (floatAccessor, error) {
	out, err := r.readFloats(i, widths...)
	if err == nil && out.mended {
		err = fmt.Errorf("accessor %d holds NaN or an infinity", i)
	}
	return out, err
}

func (r *gltfReader) readIndices(i int) ([]uint32, error) {
	a, err := item(r.doc.Accessors, "accessor", i)
	if err != nil {
		return nil, err
	}
	if a.Type != gltf.AccessorScalar || a.ComponentType == gltf.ComponentFloat {
		return nil, fmt.Errorf("accessor %d should hold single whole numbers", i)
	}
	indices, err := readAccessor[uint32](r, a)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", i, err)
	}
	return indices, nil
}

// readAccessor unpacks an accessor: from its buffer view or as zeros, then with its sparse elements.
// Columns of byte and short MAT2 and MAT3 elements have padding, but nothing that is drawn uses those types.
func readAccessor[T float32 | uint32](r *gltfReader, a *gltf.Accessor) ([]T, error) {
	width := componentCount(a.Type)
	values, err := unpack[T](r, a.BufferView, a.ByteOffset, a.ComponentType, a.Count, width)
	if err != nil || a.Sparse == nil {
		return values, err
	}
	s := a.Sparse
	if s.Indices.ComponentType == gltf.ComponentFloat {
		return nil, errors.New("sparse indices should be whole numbers")
	}
	indices, err := unpack[uint32](r, &s.Indices.BufferView, s.Indices.ByteOffset, s.Indices.ComponentType, s.Count, 1)
	if err != nil {
		return nil, fmt.Errorf("sparse indices: %w", err)
	}
	replacements, err := unpack[T](r, &s.Values.BufferView, s.Values.ByteOffset, a.ComponentType, s.Count, width)
	if err != nil {
		return nil, fmt.Errorf("sparse values: %w", err)
	}
	for i, index := range indices {
		if int64(index) >= int64(a.Count) {
			return nil, fmt.Errorf("sparse index %d is past its %d elements", index, a.Count)
		}
		copy(values[int(index)*width:], replacements[i*width:][:width])
	}
	return values, nil
}

// locate checks that a buffer view holds count elements of a size, and returns it with their stride.
// It gives nil if there is nothing to read.
func (r *gltfReader) locate(view *int, offset, count, size int) (data *io.SectionReader, stride int, err error) {
	if count < 0 || offset < 0 {
		return nil, 0, errors.New("its count or offset is negative")
	}
	if view == nil || count == 0 {
		return nil, 0, nil
	}
	if data, err = r.bufferView(*view); err != nil {
		return nil, 0, err
	}
	if stride = cmp.Or(r.doc.BufferViews[*view].ByteStride, size); stride < size {
		return nil, 0, fmt.Errorf("buffer view %d has a stride of %d for elements of %d bytes", *view, stride, size)
	}
	if spare := int(data.Size()) - offset; spare < size || count-1 > (spare-size)/stride {
		return nil, 0, fmt.Errorf("its %d elements run past the end of buffer view %d", count, *view)
	}
	return data, stride, nil
}

// unpack reads count elements of width components from a buffer view, or gives zeros if there is none.
func unpack[T float32 | uint32](r *gltfReader, view *int, offset int, component gltf.ComponentType, count, width int) ([]T, error) {
	size := width * componentBytes(component)
	data, stride, err := r.locate(view, offset, count, size)
	if err != nil {
		return nil, err
	}
	values := make([]T, count*width)
	if data == nil {
		return values, nil
	}
	const widestStride = 252 // that the format allows; the gaps of a wider one are not worth reading
	perPiece := 1
	if stride <= widestStride {
		perPiece = pieceBytes / stride
	}
	for part := range slices.Chunk(values, perPiece*width) {
		n := len(part) / width
		length := (n-1)*stride + size
		r.piece = slices.Grow(r.piece[:0], length)[:length]
		if _, err := data.ReadAt(r.piece, int64(offset)); err != nil {
			return nil, err
		}
		if offset += n * stride; stride == size {
			decodeComponents(part, r.piece, component)
			continue
		}
		for i := range n {
			decodeComponents(part[i*width:][:width], r.piece[i*stride:], component)
		}
	}
	return values, nil
}

func decodeComponents[T float32 | uint32](dst []T, src []byte, component gltf.ComponentType) {
	switch component {
	case gltf.ComponentFloat:
		for i := range dst {
			dst[i] = T(float32At(src[4*i:]))
		}
	case gltf.ComponentUint:
		for i := range dst {
			dst[i] = T(binary.LittleEndian.Uint32(src[4*i:]))
		}
	case gltf.ComponentUshort:
		for i := range dst {
			dst[i] = T(binary.LittleEndian.Uint16(src[2*i:]))
		}
	case gltf.ComponentShort:
		for i := range dst {
			dst[i] = T(int16(binary.LittleEndian.Uint16(src[2*i:])))
		}
	case gltf.ComponentUbyte:
		for i := range dst {
			dst[i] = T(src[i])
		}
	case gltf.ComponentByte:
		for i := range dst {
			dst[i] = T(int8(src[i]))
		}
	}
}

func (r *gltfReader) bufferView(i int) (*io.SectionReader, error) {
	view, err := item(r.doc.BufferViews, "buffer view", i)
	if err != nil {
		return nil, err
	}
	data, err := r.buffer(view.Buffer)
	if err != nil {
		return nil, err
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteLength > int(data.Size())-view.ByteOffset {
		return nil, fmt.Errorf("buffer view %d runs past the end of buffer %d", i, view.Buffer)
	}
	return io.NewSectionReader(data, int64(view.ByteOffset), int64(view.ByteLength)), nil
}

// The gltf package's own versions of these build a map on every call.

func componentCount(t gltf.AccessorType) int {
	return [...]int{
		gltf.AccessorScalar: 1, gltf.AccessorVec2: 2, gltf.AccessorVec3: 3, gltf.AccessorVec4: 4,
		gltf.AccessorMat2: 4, gltf.AccessorMat3: 9, gltf.AccessorMat4: 16,
	}[t]
}

func componentBytes(c gltf.ComponentType) int {
	return [...]int{
		gltf.ComponentByte: 1, gltf.ComponentUbyte: 1, gltf.ComponentShort: 2, gltf.ComponentUshort: 2,
		gltf.ComponentUint: 4, gltf.ComponentFloat: 4,
	}[c]
}

// fullScale returns the whole number that stands for 1 in a normalised accessor, or 0 for floats.
func fullScale(c gltf.ComponentType) float32 {
	return [...]float32{
		gltf.ComponentByte: math.MaxInt8, gltf.ComponentUbyte: math.MaxUint8, gltf.ComponentShort: math.MaxInt16,
		gltf.ComponentUshort: math.MaxUint16, gltf.ComponentUint: math.MaxUint32,
	}[c]
}
