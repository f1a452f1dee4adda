package raster

import (
	"image"

	"github.com/splitframe/splitframe/internal/lanes"
)

// binEntry is one cluster of one draw.
type binEntry struct{ draw, cluster int32 }

// sighting says where on screen the clusters of a group may show, in pixels from the lens's origin.
type sighting struct {
	left, top, right, bottom [lanes.Most]int32
	state                    [lanes.Most]int32
}

// The states of a sighted cluster.
const (
	hidden     = iota
	inView     // within its rectangle
	straddling // partly behind the near plane, so it has no rectangle
)

// eachCluster visits the clusters of a draw that may show within bounds, with the part of bounds that they may cover.
func (d *draw) eachCluster(l *lens, bounds image.Rectangle, visit func(cluster int, covered image.Rectangle, straddles bool)) {
	var seen sighting
	for g := range d.mesh.groups {
		first := g * lanes.Most
		count := min(lanes.Most, len(d.mesh.clusters)-first)
		sight(&seen, d, &d.mesh.groups[g], count, float32(l.near), float32(l.far))
		for i, state := range seen.state[:count] {
			switch state {
			case inView:
				r := image.Rectangle{image.Pt(int(seen.left[i]), int(seen.top[i])), image.Pt(int(seen.right[i]), int(seen.bottom[i]))}
				if r = r.Add(l.origin).Intersect(bounds); !r.Empty() {
					visit(first+i, r, false)
				}
			case straddling:
				visit(first+i, bounds, true)
			}
		}
	}
}

// bins holds, for each tile of a view, the clusters that may touch it.
type bins struct {
	tiles image.Rectangle // in tiles
	lists [][]binEntry
}

// tilesOver returns the tiles that r touches. Tiles are fixed to the frame, so a view's pixels do not depend on its region.
func tilesOver(r image.Rectangle) image.Rectangle {
	return image.Rectangle{
		image.Pt(r.Min.X>>tileShift, r.Min.Y>>tileShift), image.Pt((r.Max.X-1)>>tileShift+1, (r.Max.Y-1)>>tileShift+1),
	}
}

func tileBounds(x, y int) image.Rectangle {
	return image.Rect(x*tileSide, y*tileSide, (x+1)*tileSide, (y+1)*tileSide)
}

func (b *bins) list(x, y int) *[]binEntry {
	return &b.lists[(y-b.tiles.Min.Y)*b.tiles.Dx()+x-b.tiles.Min.X]
}

func (b *bins) sort(list *drawList, bounds image.Rectangle) {
	b.tiles = tilesOver(bounds)
	b.lists = resized(b.lists, b.tiles.Dx()*b.tiles.Dy())
	for i := range b.lists {
		b.lists[i] = b.lists[i][:0]
	}
	for number := range list.draws {
		d := &list.draws[number]
		d.eachCluster(&list.lens, bounds, func(cluster int, covered image.Rectangle, straddles bool) {
			tiles := tilesOver(covered)
			for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
				for x := tiles.Min.X; x < tiles.Max.X; x++ {
					if list.showsIn(d, image.Pt(x, y)) && (!straddles || d.clusterReaches(cluster, &list.lens, tileBounds(x, y))) {
						entries := b.list(x, y)
						*entries = append(*entries, binEntry{int32(number), int32(cluster)})
					}
				}
			}
		})
	}
}

func (d *draw) clusterReaches(cluster int, l *lens, r image.Rectangle) bool {
	bounds := d.mesh.clusterBounds(cluster)
	bounds = bounds.moved(&d.item.WorldFromModel)
	frustum := l.frustum(r)
	return bounds.reaches(frustum[:])
}
