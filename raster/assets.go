package raster

import (
	"image"

	"github.com/splitframe/splitframe/internal/memo"
	"github.com/splitframe/splitframe/world"
)

// assets is what an engine keeps of the meshes, images and shadows that it has drawn.
type assets struct {
	meshes  memo.Map[*world.Mesh, *mesh]
	mipmaps memo.Map[mipmapKey, *mipmaps]
	opaque  memo.Map[*image.NRGBA, bool]
	atlas   atlas
}

func (a *assets) isOpaque(img *image.NRGBA) bool { return a.opaque.Get(img, (*image.NRGBA).Opaque) }
