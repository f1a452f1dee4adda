package model

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/world"
)

var drawnMaps = []string{"map_kd", "map_ke", "map_d", "bump"}

func (m *mtl) textureError(t *mtlMap, err error) error {
	return inFile(m.path, &lineError{t.line, fmt.Errorf("texture %w", err)})
}

func (m *mtl) requestImages(src *source) error {
	for _, keyword := range slices.Sorted(maps.Keys(m.maps)) {
		t := m.maps[keyword]
		if src.leftBehind(t.file) {
			delete(m.maps, keyword)
			continue
		}
		switch {
		case slices.Contains(drawnMaps, keyword):
			if err := src.requestFile(m.path, t.file, &t.texture); err != nil {
				return m.textureError(t, err)
			}
		case keyword == "map_ka": // Ambient light uses the diffuse map, which exporters name here too.
		default:
			src.warn("%.40s textures are not drawn", keyword)
		}
	}
	return nil
}

// material converts to the renderer's terms, once the images are decoded.
func (m *mtl) material(images *mtlImages) (*world.Material, error) {
	out := &world.Material{Color: m.color("kd", 1), ColorMap: m.texture("map_kd"), Emissive: m.color("ke", 0), EmissiveMap: m.texture("map_ke")}
	// In Maya and Blender a map replaces the colour, and what they write beside it is black or stale.
	if out.ColorMap != nil && (m.blender || m.values["kd"] == [3]float64{}) {
		out.Color = fauxgl.White
	}
	if out.EmissiveMap != nil && m.values["ke"] == [3]float64{} {
		out.Emissive = fauxgl.White
	}
	m.setHighlights(out)
	if bump := m.maps["bump"]; bump != nil {
		if images.isNormalMap(bump.texture.Image) {
			out.NormalMap, out.NormalScale = &bump.texture, bump.bumpScale
		} else {
			images.warn("bump maps that hold heights are not drawn; bake them to normal maps")
		}
	}
	return out, m.setAlpha(out, images)
}

func (m *mtl) texture(keyword string) *world.Texture {
	if t := m.maps[keyword]; t != nil {
		return &t.texture
	}
	return nil
}

func (m *mtl) color(keyword string, fallback float64) fauxgl.Color {
	v, stated := m.values[keyword]
	if !stated {
		return fauxgl.Gray(fallback)
	}
	for i := range v {
		if v[i] = max(v[i], 0); !m.blender && v[i] < 1 {
			v[i] = srgb.Decode(v[i])
		}
	}
	return fauxgl.Color{R: v[0], G: v[1], B: v[2], A: 1}
}

func (m *mtl) setHighlights(out *world.Material) {
	illum, hasIllum := m.values["illum"]
	roughness, hasRoughness := m.values["pr"]
	metallic, hasMetallic := m.values["pm"]
	if !hasRoughness && !hasMetallic && (m.values["ks"] == [3]float64{} || hasIllum && illum[0] < 2) {
		return
	}
	out.Shading, out.Metallic = world.Physical, clamp01(metallic[0])
	switch shininess := max(m.values["ns"][0], 0); {
	case hasRoughness:
		out.Roughness = clamp01(roughness[0])
	case m.blender:
		out.Roughness = clamp01(1 - math.Sqrt(shininess/1000))
	default: // the roughness whose highlight is as wide as a Blinn-Phong one
		out.Roughness = math.Sqrt(math.Sqrt(2 / (shininess + 2)))
	}
}

func (m *mtl) setAlpha(out *world.Material, images *mtlImages) error {
	if dissolve, stated := m.values["d"]; stated {
		out.Color.A = clamp01(dissolve[0])
	} else if transparency := m.values["tr"][0]; transparency < 1 { // Exporters that write "Tr 1" mean opaque.
		out.Color.A = clamp01(1 - transparency)
	}
	if mask := m.texture("map_d"); mask != nil {
		combined := *mask
		combined.Image = nil
		if out.ColorMap != nil {
			combined = *out.ColorMap
		}
		masked, err := images.mask(combined.Image, mask.Image)
		if err != nil {
			return err
		}
		combined.Image = masked.image
		// These are leaves, hair and fences, which are modelled with one side.
		out.ColorMap, out.Alpha, out.Cutoff, out.DoubleSided = &combined, masked.alpha, 0.5, masked.alpha != world.Opaque
	}
	if out.Color.A < 1 {
		out.Alpha = world.Blend
	}
	return nil
}

// mtlImages studies and combines images once, however many materials use them.
type mtlImages struct {
	*source
	normalMaps map[*image.NRGBA]bool
	masked     map[[2]*image.NRGBA]maskedImage
}

type maskedImage struct {
	image *image.NRGBA
	alpha world.AlphaMode
}

func (m *mtlImages) isNormalMap(img *image.NRGBA) bool {
	if _, known := m.normalMaps[img]; !known {
		m.normalMaps[img] = isNormalMap(img)
	}
	return m.normalMaps[img]
}

func (m *mtlImages) mask(color, mask *image.NRGBA) (maskedImage, error) {
	key := [2]*image.NRGBA{color, mask}
	if out, known := m.masked[key]; known {
		return out, nil
	}
	img := withAlphaFrom(color, mask)
	m.masked[key] = maskedImage{img, alphaMode(img)}
	if img == color {
		return m.masked[key], nil
	}
	return m.masked[key], m.loader.countMade(len(img.Pix) / 4)
}

// isNormalMap tells a tangent-space normal map, which is mostly blue, from a map of heights, which is
// grey or a copy of the colour map. OBJ exporters name both as "bump".
func isNormalMap(img *image.NRGBA) bool {
	var red, green, blue int
	for i := 0; i < len(img.Pix); i += 4 {
		red, green, blue = red+int(img.Pix[i]), green+int(img.Pix[i+1]), blue+int(img.Pix[i+2])
	}
	n := len(img.Pix) / 4
	level := func(sum int) bool { return sum > 96*n && sum < 160*n }
	return level(red) && level(green) && blue > 176*n
}

// alphaMode chooses Mask for an image whose alpha is all or nothing, but for soft edges.
func alphaMode(img *image.NRGBA) world.AlphaMode {
	if img.Opaque() {
		return world.Opaque
	}
	var empty, partial int
	for i := 3; i < len(img.Pix); i += 4 {
		if alpha := img.Pix[i]; alpha < 32 {
			empty++
		} else if alpha < 224 {
			partial++
		}
	}
	if 4*partial < empty {
		return world.Mask
	}
	return world.Blend
}

// withAlphaFrom returns a colour image, white if nil, with the alpha of a mask. A mask with no alpha
// of its own gives its red, unless it is the colour image itself.
func withAlphaFrom(color, mask *image.NRGBA) *image.NRGBA {
	if color == mask {
		return color
	}
	channel := 3
	if mask.Opaque() {
		channel = 0
	}
	if color == nil {
		color = &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	}
	size := color.Rect.Size()
	if len(mask.Pix) > len(color.Pix) {
		size = mask.Rect.Size()
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	texel := func(img *image.NRGBA, x, y int) []byte {
		return img.Pix[img.PixOffset(x*img.Rect.Dx()/size.X, y*img.Rect.Dy()/size.Y):]
	}
	for y := range size.Y {
		for x := range size.X {
			dst := out.Pix[out.PixOffset(x, y):]
			copy(dst[:3], texel(color, x, y))
			dst[3] = texel(mask, x, y)[channel]
		}
	}
	return out
}
