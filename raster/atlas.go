package raster

import (
	"math"
	"slices"
	"sync"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/spare"
)

const (
	// mostPages is the number of pages, of 145 KB each, from which an engine reuses old ones.
	// A 1080p frame needs about a third as many.
	mostPages = 400
	// mostHeld is the number of pages from which a worker gives its own back.
	mostHeld = 200
)

// atlas holds an engine's shadow pages. Frames that are drawn at the same time may need different
// versions of one page, and share those in which nothing has moved.
type atlas struct {
	mutex    sync.Mutex
	versions map[pageKey][]*shadowPage
	pages    []*shadowPage
	clock    uint64
	painters spare.List[pagePainter]
}

// pageState is what an atlas knows of a page.
type pageState struct {
	contents        uint64 // a hash of the sun and the casters
	holders         int
	lastUsed        uint64
	drawn, surveyed sync.Once
}

// hold returns the page with the given contents, which may be still to draw or to bring up to date.
func (a *atlas) hold(key pageKey, contents uint64) *shadowPage {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	var page *shadowPage
	if i := slices.IndexFunc(a.versions[key], func(p *shadowPage) bool { return p.contents == contents }); i >= 0 {
		page = a.versions[key][i]
	} else {
		page = a.vacate(key)
		page.pageState = pageState{contents: contents}
	}
	a.clock++
	page.holders, page.lastUsed = page.holders+1, a.clock
	return page
}

// vacate returns a page to draw on: an outdated version, a new page, or the one that has gone longest unused.
func (a *atlas) vacate(key pageKey) *shadowPage {
	page := oldestFree(a.versions[key])
	if page != nil {
		return page
	}
	if len(a.pages) >= mostPages {
		page = oldestFree(a.pages)
	}
	if page == nil {
		page = new(shadowPage)
		a.pages = append(a.pages, page)
	} else if rest := slices.DeleteFunc(a.versions[page.pageKey], func(p *shadowPage) bool { return p == page }); len(rest) > 0 {
		a.versions[page.pageKey] = rest
	} else {
		delete(a.versions, page.pageKey)
	}
	if a.versions == nil {
		a.versions = map[pageKey][]*shadowPage{}
	}
	page.pageKey, a.versions[key] = key, append(a.versions[key], page)
	return page
}

func oldestFree(pages []*shadowPage) (oldest *shadowPage) {
	for _, page := range pages {
		if page.holders == 0 && (oldest == nil || page.lastUsed < oldest.lastUsed) {
			oldest = page
		}
	}
	return oldest
}

// heldPages are the pages that one worker uses for one stage.
type heldPages struct {
	pages map[pageKey]*shadowPage
	// recent spares the map. Neighbouring pages and levels have different places in it.
	recent  [64]heldPage
	casters []int32
}

// heldPage has a copy of a page's key, since the page itself is seldom in a near cache.
type heldPage struct {
	key  pageKey
	page *shadowPage
}

// get returns a page as the stage's sun sees it.
func (h *heldPages) get(s *stage, at site, from *anchor) *heldPage {
	held := &h.recent[at.x&3|at.y&3<<2|at.level&3<<4]
	if held.page == nil || held.key.site != at || held.key.anchor != *from {
		key := pageKey{at, *from}
		page := h.pages[key]
		if page == nil {
			page = h.fetch(s, key)
		}
		*held = heldPage{key, page}
	}
	return held
}

// isFull reports whether the pages that get has returned may be given back by its next call.
func (h *heldPages) isFull() bool { return len(h.pages) >= mostHeld }

func (h *heldPages) fetch(s *stage, key pageKey) *shadowPage {
	shared, sun := &s.assets.atlas, &s.sun
	if h.pages == nil {
		h.pages = map[pageKey]*shadowPage{}
	} else if h.isFull() {
		h.release(shared)
	}
	left, top := key.corner()
	edge := func(corner, texels float64) float32 { return float32(corner + math.Ldexp(texels, int(key.level))) }
	h.casters = resized(h.casters, len(s.items)+lanes.Most)
	h.casters = h.casters[:overlapping(h.casters, &sun.items, edge(left, -1), edge(top, -1), edge(left, tileSide+1), edge(top, tileSide+1))]
	contents := sun.hash
	for _, i := range h.casters {
		contents = stir(contents, sun.hashes[i])
	}
	page := shared.hold(key, contents)
	page.drawn.Do(func() {
		painter := shared.painters.Take()
		defer shared.painters.Put(painter)
		painter.draw(s, page, h.casters)
	})
	h.pages[key] = page
	return page
}

func (h *heldPages) release(shared *atlas) {
	shared.mutex.Lock()
	defer shared.mutex.Unlock()
	for _, page := range h.pages {
		page.holders--
	}
	clear(h.pages)
	clear(h.recent[:])
}
