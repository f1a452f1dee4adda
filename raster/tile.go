package raster

import (
	"image"

	"github.com/splitframe/splitframe/internal/lanes"
)

// A tile is square, and is stored as blocks of 4×4 pixels, which are one vector each in AVX-512.
// A larger tile would project fewer clusters twice, but with four samples would leave the second-level cache.
const (
	tileShift     = 7
	tileSide      = 1 << tileShift
	blockSide     = 4
	blockPixels   = blockSide * blockSide
	blockRowShift = tileShift - 2
	blocksAcross  = 1 << blockRowShift
	blockBits     = 2 * blockRowShift
	tileBlocks    = 1 << blockBits
	// planeSize is padded so that the planes do not compete for one cache set.
	planeSize = tileSide*tileSide + 5*lanes.Most
)

// Vertices snap to 256ths of a pixel. All samples lie on a grid of quarter pixels, on which edges are evaluated.
const (
	subpixelBits = 8
	subpixels    = 1 << subpixelBits
	gridShift    = subpixelBits - 2
	// guardBand is how far from a tile's corner, in pixels, a vertex may lie before edges overflow 32 bits.
	guardBand = 1990
)

// The samples, in quarter pixels from the grid's origin, which is 2/16 of a pixel from the corner.
var sampleX, sampleY = [4]int32{1, 3, 0, 2}, [4]int32{0, 1, 2, 3}

// The pixels of a block, in quarter pixels.
var (
	blockX = [blockPixels]int32{0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12}
	blockY = [blockPixels]int32{0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12}
)

const (
	// queueSize is the most triangles that wait for visibility together, and visitsSize the most blocks.
	queueShift   = 12
	queueSize    = 1 << queueShift
	visitsSize   = 1 << 15
	unsortedRoom = visitsSize + tileBlocks + lanes.Most
	queueRoom    = queueSize + 3*lanes.Most

	// idTag marks a sample that holds a triangle's place in the queue, and not yet its colour.
	// No colour looks like that, since a background with no alpha is all zero.
	idTag = 1 << 16
	// skyID stands for the sky in the same way.
	skyID = queueSize
	// noID is held by no sample.
	noID = idTag | (skyID + 1)
	// markShift is where a visit is marked with its block's daylight. The mark leads from the triangle's id to its colour in queue.paint.
	markShift = queueShift + blockBits
)

// tile is the working memory for finding what each sample of one tile sees.
type tile struct {
	depth [4][planeSize]float32
	paint [4][planeSize]uint32

	vertices projected
	clipped  [clusterTriangles + lanes.Most]int32
	// visits lists the blocks that triangles may touch, in order, as triangle<<blockBits | block.
	// Those that have been sorted follow, in a list for each kind of daylight.
	visits [unsortedRoom + int(daylights)*sortedRoom]int32
	// For each visit that gave the batch a fragment: the visit, and which samples each pixel won.
	picked     [batchSize + lanes.Most]int32
	pickedBits [(batchSize + 1) * blockPixels]int32
	// pixels lists the batch's fragments from element lanes.Most on, as visit×blockPixels + pixel.
	pixels [batchSize + 2*lanes.Most]int32
	// Each row's pixels from rowStart up to rowEnd are drawn. Both are in quarter pixels.
	rowStart, rowEnd [tileSide]int32

	queue queue

	visitCount, pickedCount int
	sortedCounts            [daylights]int
	multisample             bool
	// bounds is the part of the tile that is drawn, and corner is its top left from the lens's origin.
	bounds           image.Rectangle
	corner           image.Point
	gridOffset       int32 // from a pixel's corner to the grid's origin, in subpixels
	gridReach        int32 // from there to the pixel's last sample
	near, far        float32
	clampLo, clampHi [2]int32 // bounds, with its last pixel included
}

// projected holds one cluster's vertices: in subpixels from the grid's origin, and their depths.
type projected struct {
	x, y [clusterVertices]int32
	z    [clusterVertices]float32
	// beyond has a bit for each side of the tile that the vertex is outside, and one for the near plane.
	beyond [clusterVertices]int32
}

// unprojected is the x of a vertex that is too near, or outside the guard band.
const unprojected = -1 << 30

// queue holds triangles that have passed culling, wound so that their areas are positive.
type queue struct {
	x, y [3][queueRoom]int32
	z    [3][queueRoom]float32
	// source is the triangle's number in its mesh.
	source [queueRoom]int32

	// A sample is inside when a·x + b·y + c >= 0 for each edge.
	a, b, c [3][queueRoom]int32
	// best is c for the sample of a block that is furthest inside.
	best             [3][queueRoom]int32
	zByX, zByY, zAt0 [queueRoom]float32
	// slack is how far behind a sample's depth a triangle may be, and still count as level with it.
	slack [queueRoom]float32
	// blocks is the bounding box, in blocks: left, top, right and bottom, a byte each.
	blocks [queueRoom]int32
	// paint is what the triangle's samples are set to: its id, or its colour if it has only one.
	// The colours of flat triangles in the sun, and then in the shade, follow.
	paint [int(inShade)*queueSize + queueRoom]uint32
	// broad is 1 if the triangle is wide enough for the search of its daylight that is under way.
	broad [queueRoom]int32

	count int
}

// filling says what a solid triangle leaves in the samples that it wins, beside its depth.
type filling int

const (
	ids         filling = iota // to be shaded later
	flatColors                 // from queue.paint, which has ids for the unmarked visits of a draw that takes shadows
	depthsAlone                // for shadows, which always take four samples
)

// corner is a vertex of a triangle on its way to the queue.
type corner struct {
	x, y int32
	z    float32
}

// aim points the tile at the pixels from corner on, of which it draws those in bounds.
func (t *tile) aim(l *lens, corner image.Point, bounds image.Rectangle, multisample bool) {
	t.corner, t.bounds, t.multisample = corner.Sub(l.origin), bounds, multisample
	t.near, t.far = float32(l.near), float32(l.far)
	t.clampLo, t.clampHi = [2]int32{int32(bounds.Min.X), int32(bounds.Min.Y)}, [2]int32{int32(bounds.Max.X - 1), int32(bounds.Max.Y - 1)}
	t.gridOffset, t.gridReach = subpixels/2, 0
	if multisample {
		t.gridOffset, t.gridReach = subpixels/8, 3*subpixels/4
	}
}

// blockRows returns the first row of blocks that is drawn, and the one after the last.
func (t *tile) blockRows() (first, end int) {
	return t.bounds.Min.Y / blockSide, (t.bounds.Max.Y + blockSide - 1) / blockSide
}
