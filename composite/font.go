package composite

import (
	"fmt"
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
)

// Font is a typeface. It remembers the texts that it drew last.
type Font struct {
	face   *sfnt.Font
	recent recentTexts
}

// ParseFont reads a TrueType or OpenType font, or the first of a collection. It keeps data, which must not change.
func ParseFont(data []byte) (*Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, fmt.Errorf("not a TrueType or OpenType font: %w", err)
	}
	face, err := collection.Font(0)
	if err != nil {
		return nil, fmt.Errorf("not a TrueType or OpenType font: %w", err)
	}
	return &Font{face: face}, nil
}

var defaultFont = sync.OnceValue(func() *Font {
	f, err := ParseFont(gobold.TTF)
	if err != nil {
		panic(err)
	}
	return f
})

// recentTexts is a cache in two generations: when the newer one is full, the older one is dropped.
type recentTexts struct {
	mu           sync.Mutex
	newer, older map[Text]*Graphic
	bytes        int
}

const generationBytes = 32 << 20

func (r *recentTexts) get(t Text) *Graphic {
	r.mu.Lock()
	defer r.mu.Unlock()
	g := r.newer[t]
	if g == nil && r.older[t] != nil {
		g = r.older[t]
		r.add(t, g)
	}
	return g
}

func (r *recentTexts) put(t Text, g *Graphic) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(t, g)
}

func (r *recentTexts) add(t Text, g *Graphic) {
	const entryBytes = 256
	if r.newer == nil || r.bytes > generationBytes {
		r.newer, r.older, r.bytes = map[Text]*Graphic{}, r.newer, 0
	}
	r.newer[t] = g
	r.bytes += len(g.pixels.Pix) + len(t.Content) + entryBytes
}
