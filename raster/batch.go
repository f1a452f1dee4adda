package raster

import "github.com/splitframe/splitframe/internal/lanes"

// batchSize is the most fragments that are shaded together.
// An eighth as many would stay in the first-level cache, but textured scenes then take a tenth longer.
const batchSize = 2048

// column has one value for each fragment, or each triangle, of a batch, and room for kernels to run over.
type column [batchSize + lanes.Most]float32

type intColumn [batchSize + lanes.Most]int32

// vectors has a vec3 for each fragment.
type vectors struct{ x, y, z column }

// attribute has, for each triangle, a value at its first corner and the changes from there to the other two.
type attribute struct{ first, toSecond, toThird column }

// footprint has, for each fragment, the first of its four texels and its place among them.
type footprint struct {
	texel       intColumn
	right, down column
}

// batch holds fragments of one draw on their way through the shading kernels.
// An engine fills in the first part, and reads the last.
type batch struct {
	// x and y are pixel centres, from the lens's origin.
	x, y column
	// slot says which of triangles a fragment is on. It starts at 0, and rises by 0 or 1.
	slot      intColumn
	triangles intColumn

	// For each triangle. The planes give, from (x, y, 1), the weights of the second and third
	// corners and what both are to be divided by.
	corners                   [3]intColumn
	uPlane, vPlane, divisor   vectors
	side                      column // -1 for a back face
	positions, normals, extra [4]attribute
	// places has the sun's three axes, and then the widest that a texel of a shadow may be.
	places [4]attribute

	// For each fragment.
	u, v, uByX, vByX, uByY, vByY    column
	s, t, level                     column
	footprints                      [2]footprint
	position, normal, texel         vectors
	emissive, metalRough, occlusion vectors
	sunlight                        lookupColumn[float32]
	probe                           probeColumns

	// color is linear with straight alpha. packed is the same in sRGB, and opaque.
	color  vectors
	alpha  column
	packed [batchSize + lanes.Most]uint32

	// streak says which of streakColors a fragment of a flat draw takes.
	streak       intColumn
	streakColors [batchSize + lanes.Most]uint32

	// shadow comes after all other columns, since it does not end on a cache line.
	shadow shadowColumns

	count, triangleCount int
	fading               int  // fragments that also read the next level of shadows
	trilinear            bool // some fragment lies between two levels
}

// fragment is what kernels need to interpolate one fragment's attributes.
type fragment struct {
	firstSlot int
	slot      int32
	u, v      float32
}

// ramp is an attribute of one triangle.
type ramp struct{ first, toSecond, toThird float32 }
