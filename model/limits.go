package model

import "fmt"

// The limits of one model or image. docs/models.md lists them for users.
const (
	maxFileBytes = 2 << 30
	maxJSONBytes = 1 << 30
	// maxTriangles counts instances; maxVertices counts those of a file, and maxPosedVertices instances too.
	maxTriangles     = 200_000_000
	maxVertices      = 100_000_000
	maxPosedVertices = 3 * maxTriangles
	maxInstances     = 1_000_000
	maxFaceCorners   = 20_000
	maxMaterials     = 65_536
	maxImageSide     = 16_384
	// maxModelTexels is the sum over a model's images: 64 of 4096 × 4096.
	maxModelTexels = 1 << 30
)

func overLimit(what string, limit int) error {
	return fmt.Errorf("more than %d %s, which is the limit", limit, what)
}
