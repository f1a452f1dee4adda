package main

import (
	"image"
	"image/color"
	"math"
)

// palette gives each letter of the pixel art its colour. A space is transparent.
var palette = map[byte]string{
	'.': "8fc653", ',': "7ab549", 's': "ecd49c", ':': "dcc085", 'w': "3ba9d2", '~': "8fe0e6",
	'g': "2c7a55", 'G': "47a062", 'b': "7a5236", 'f': "fff3dc", 'r': "f2604c",
	'#': "2a2438", 'W': "ffffff", 'o': "c4c4cc",
}

const tileSide = 8

type art [tileSide]string

var (
	grassTile  = art{"........", "..,.....", ".,.,....", "........", "........", "......,.", ".....,.,", "........"}
	flowerTile = art{"........", "..f.....", ".frf....", "..f.....", "..,...f.", ".....frf", "......f.", "......,."}
	treeTile   = art{"...GG...", "..GGGg..", ".GGGGgg.", ".GGGggg.", "GGGggggg", ".gggggg.", "..,bb,..", "..,bb,,."}
	sandTile   = art{"ssssssss", "s:ssssss", "ssssssss", "sssss:ss", "ssssssss", "ssssssss", "ss:sssss", "ssssssss"}
	waterTile  = art{"wwwwwwww", "w~~wwwww", "wwwwwwww", "wwwwwwww", "wwwwwwww", "wwwww~~w", "wwwwwwww", "wwwwwwww"}
	heroArt    = art{"  ####  ", " #WWWW# ", "#W#WW#W#", "#W#WW#W#", "#WWWWWW#", "#oWWWWo#", " #o##o# ", " ##  ## "}
)

// worldMap is a tiled country of lakes and woods, with an oval road and one across it.
func worldMap() image.Image {
	const columns, rows = 96, 64
	picture := newPicture(columns, rows)
	m := newMesh()
	for row := range rows {
		for column := range columns {
			x, y := float64(column)-columns/2+0.5, float64(row)-rows/2+0.5
			oval := math.Hypot(x/22, y/14)
			land := math.Sin(x/4.1+1.3*math.Sin(y/5.3)) + math.Sin(y/3.3+1.7*math.Sin(x/6.7)+1)
			tile := &grassTile
			switch {
			case math.Abs(oval-1) < 0.06 || math.Abs(y) < 1 && oval < 1:
				tile = &sandTile
			case land < -1.05:
				tile = &waterTile
			case land+m.jitter(0.7) > 1:
				tile = &treeTile
			case m.jitter(1) > 0.88:
				tile = &flowerTile
			}
			paint(picture, column, row, tile)
		}
	}
	return picture
}

// sprite is white, for the scene to colour.
func sprite() image.Image {
	picture := newPicture(1, 1)
	paint(picture, 0, 0, &heroArt)
	return picture
}

func newPicture(columns, rows int) *image.Paletted {
	colors := color.Palette{color.Transparent}
	for letter := range byte(128) {
		if code, used := palette[letter]; used {
			colors = append(colors, hex(code).NRGBA())
		}
	}
	return image.NewPaletted(image.Rect(0, 0, columns*tileSide, rows*tileSide), colors)
}

func paint(picture *image.Paletted, column, row int, tile *art) {
	for y, line := range tile {
		for x, letter := range []byte(line) {
			if letter != ' ' {
				picture.Set(column*tileSide+x, row*tileSide+y, hex(palette[letter]).NRGBA())
			}
		}
	}
}
