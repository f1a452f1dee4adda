package model

import "fmt"

// The limits on models and images. docs/models.md lists them for users. Each format has a survey,
// which checks them before the bulk of a file is held in memory.
const (
	maxFileBytes = 2 << 30
	// These are lower, since a survey must parse or convert all of such text.
	maxJSONBytes      = 64 << 20
	maxMTLBytes       = 32 << 20
	maxPLYHeaderBytes = 8 << 20
	maxUTF16Bytes     = 128 << 20
	// maxJSONObjects is checked before parsing, since the three bytes of "{}," become 400 as a node.
	maxJSONObjects = 600_000
	// maxTriangles counts instances, and maxVertices is for one list of them. maxPosedVertices counts
	// a vertex again for each instance, set of joints and morph target.
	maxTriangles     = 200_000_000
	maxVertices      = 100_000_000
	maxPosedVertices = 3 * maxTriangles
	maxInstances     = 1_000_000
	maxMaterials     = 65_536
	maxImageSide     = 16_384
	// maxModelTexels is the sum over a model's images: 64 of 4096 × 4096. maxLoaderTexels is that over a scene's.
	maxModelTexels  = 1 << 30
	maxLoaderTexels = 1 << 32

	// Splitting a file's concave faces may take this many steps, which is about a second, and more for
	// each corner in the file. One face may take only the former.
	baseClippingSteps, clippingStepsPerCorner = 200_000_000, 200
	// A glTF file may unpack to this many bytes, and more for each byte of it and its buffers.
	// Sparse, shared and empty accessors would otherwise let a tiny file ask for any amount.
	baseUnpackedBytes, unpackedBytesPerByte = 512 << 20, 128
)

// limitError names a limit that a file is past.
type limitError string

func (e limitError) Error() string { return string(e) }

func overLimit(what string, limit int64) error {
	return limitError(fmt.Sprintf("more than %d %s, which is the limit", limit, what))
}

func checkGeometry(vertices, triangles int) error {
	switch {
	case vertices > maxVertices:
		return overLimit("vertices", maxVertices)
	case triangles > maxTriangles:
		return overLimit("triangles", maxTriangles)
	}
	return nil
}
