package model

import "fmt"

// The limits of one model or image. docs/models.md lists them for users.
const (
	maxFileBytes = 2 << 30
	// maxJSONObjects is checked before parsing, since the three bytes of "{}," become 400 as a node.
	maxJSONObjects = 1_000_000
	// maxTriangles counts instances, and maxVertices is for one list of them. maxPosedVertices counts
	// a vertex again for each instance, set of joints and morph target.
	maxTriangles     = 200_000_000
	maxVertices      = 100_000_000
	maxPosedVertices = 3 * maxTriangles
	maxInstances     = 1_000_000
	maxMaterials     = 65_536
	maxImageSide     = 16_384
	// maxModelTexels is the sum over a model's images: 64 of 4096 × 4096.
	maxModelTexels = 1 << 30

	// Splitting a file's concave faces may take this many steps, which is about a second and enough
	// for an outline of 20,000 corners, and more for each corner in the file.
	baseClippingSteps, clippingStepsPerCorner = 200_000_000, 200
	// A glTF file may unpack to this many bytes, and more for each byte of it and its buffers.
	// Sparse, shared and empty accessors would otherwise let a tiny file ask for any amount.
	baseUnpackedBytes, unpackedBytesPerByte = 256 << 20, 64
)

func overLimit(what string, limit int) error {
	return fmt.Errorf("more than %d %s, which is the limit", limit, what)
}
