package raster

import (
	"image"
	"time"
)

// Stats says what one call of Draw did. The counts are the same on every run.
type Stats struct {
	// TrianglesIn counts the world's triangles, once for each view.
	TrianglesIn int
	// TrianglesDrawn counts those that reached the rasterizer. The tiled engine counts one for each tile.
	TrianglesDrawn int
	// Fragments counts the times that the shading formula ran.
	Fragments int

	// The time spent in each stage, summed over workers. They are zero unless Options.Timed is set.
	Cull, Geometry, Raster, Shade time.Duration
	// Tiles has the time spent on each part of the frame, if Options.Timed is set and the engine is tiled.
	Tiles []TileCost
}

// TileCost is the time that one rectangle of a view took.
type TileCost struct {
	Bounds image.Rectangle
	Time   time.Duration
}

// Add adds other to s.
func (s *Stats) Add(other Stats) {
	s.TrianglesIn += other.TrianglesIn
	s.TrianglesDrawn += other.TrianglesDrawn
	s.Fragments += other.Fragments
	s.Cull += other.Cull
	s.Geometry += other.Geometry
	s.Raster += other.Raster
	s.Shade += other.Shade
	s.Tiles = append(s.Tiles, other.Tiles...)
}
