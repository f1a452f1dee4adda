package alpha

import (
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
)

func TestEveryLevelAndAlphaWithEveryKernelSet(t *testing.T) {
	defer func() { lanes.Active = lanes.Best() }()
	for lanes.Active = lanes.Portable; lanes.Active <= lanes.Best(); lanes.Active++ {
		for a := range uint32(256) {
			pixels := make([]uint32, 256)
			for level := range uint32(256) {
				pixels[level] = level*0x010101 | a<<24
			}
			Straighten(pixels, pixels)
			for level := range uint32(256) {
				var want uint32
				if a > 0 {
					want = min((level*255+a/2)/a, 255)*0x010101 | a<<24
				}
				if pixels[level] != want {
					t.Fatalf("%v: level %d at alpha %d gives %08x, want %08x", lanes.Active, level, a, pixels[level], want)
				}
			}
		}
	}
}
