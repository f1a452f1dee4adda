package pngread

import "encoding/binary"

// AddAlpha fills a row with opaque pixels, red lowest, from three bytes each.
func AddAlpha(row []uint32, rgb []byte) {
	const opaque = 0xff << 24
	x := 0
	for ; x+4 <= len(row); x += 4 {
		from, to := rgb[3*x:3*x+12:3*x+12], row[x:x+4:x+4]
		head, tail := binary.LittleEndian.Uint64(from), binary.LittleEndian.Uint64(from[4:])
		to[0], to[1], to[2], to[3] = uint32(head)|opaque, uint32(head>>24)|opaque, uint32(tail>>16)|opaque, uint32(tail>>40)|opaque
	}
	for ; x < len(row); x++ {
		row[x] = uint32(binary.LittleEndian.Uint16(rgb[3*x:])) | uint32(rgb[3*x+2])<<16 | opaque
	}
}
