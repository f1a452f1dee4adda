package scene

import (
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// builder turns decoded keys into a Scene.
type builder struct {
	doc     *document
	keys    *sceneKeys
	assets  *assets
	scene   *Scene
	outside []string // Options.Players

	all   []*template // in the order of the file
	named map[string][]*template
	// players has the order of Scene.Players.
	players []placedPlayer
	// screens holds where the screen section, and then each of the script's changes, was written.
	screens []origin

	totals                            totals
	nextObject, acts, tries, warnings int
	// lastKey is the time of the last key of a path or a track, and lastEvent that of anything else.
	lastKey, lastEvent float64

	// What equal objects share.
	palette   *palette
	outfits   map[outfit][]world.Instance
	trimmed   map[trimmed]*model.Model
	tracks    map[trackUse]*motion
	gaits     gaits
	restStore model.Store
}

func newBuilder(doc *document, keys *sceneKeys, files *assets, outside []string) *builder {
	s := &Scene{Width: keys.Size[0], Height: keys.Size[1], Samples: keys.Samples, Rate: keys.FPS, plans: new(plans)}
	if blur := keys.MotionBlur; blur != nil && blur.Shutter > 0 && blur.Samples > 1 {
		s.MotionBlur = MotionBlur{blur.Shutter, blur.Samples}
	}
	return &builder{
		doc: doc, keys: keys, assets: files, scene: s, outside: outside,
		named: map[string][]*template{}, palette: newPalette(), outfits: map[outfit][]world.Instance{},
		trimmed: map[trimmed]*model.Model{}, tracks: map[trackUse]*motion{},
	}
}

func (b *builder) build() (err error) {
	if b.scene.environment, err = b.keys.Environment.environment(); err != nil {
		return err
	}
	steps := []func() error{
		b.countStatedFrames, b.orderTimeline, b.readScreens,
		b.readObjects, b.countLoaded, b.changeAnimations, b.layOut, b.placeObjects,
		b.readOverlays, b.readEvents, b.countFrames, b.finishScript,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	b.scene.Files = b.assets.loader.Files()
	b.scene.Warnings = append(b.assets.warnings(), b.scene.Warnings...)
	return nil
}

func (b *builder) warn(err error) {
	if b.warnings++; b.warnings > mostWarnings {
		return
	}
	if text := b.doc.locate(err).Error(); !slices.Contains(b.scene.Warnings, text) {
		b.scene.Warnings = append(b.scene.Warnings, text)
	}
}

func (b *builder) readObjects() error {
	if err := b.assets.prefetch(b.keys); err != nil {
		return err
	}
	return b.templates(b.keys.Objects, nil)
}

func (b *builder) placeObjects() error {
	cast, err := b.choosePlayers()
	if err != nil {
		return err
	}
	s := b.scene
	s.static = make([]world.Instance, 0, int(b.totals.instances)+1)
	actors := 0
	for _, t := range b.all {
		if t.isActor() {
			actors += t.placings
		}
	}
	s.actors = make([]actor, 0, actors)
	if b.keys.Map != nil {
		if err := b.placeMap(b.keys.Map); err != nil {
			return err
		}
	}
	for _, t := range b.all {
		if t.parent == nil {
			b.place(t, &site{actor: -1, object: -1, actorFromParent: fauxgl.Identity()})
		}
	}
	s.Static, s.mostInstances = len(s.static), cap(s.static)
	return b.listPlayers(cast)
}

// defaultDuration is the seconds that a scene lasts if nothing in it follows a path.
const defaultDuration = 5

// countStatedFrames refuses too long a scene before anything is loaded.
func (b *builder) countStatedFrames() error { return b.lastFor(optionalOf(b.keys.Duration).value) }

// reach refuses a track that makes the scene too long, before its motion is worked out.
func (b *builder) reach(lastKey float64) error {
	if b.keys.Duration != nil || slices.ContainsFunc(b.keys.Timeline, func(e eventKeys) bool { return e.has("speed") }) {
		return nil
	}
	return b.lastFor(max(lastKey, 0))
}

func (b *builder) lastFor(seconds float64) error {
	s := b.scene
	if seconds > mostSeconds {
		return b.keys.errorf("duration", "the scene lasts %s seconds, and the limit is %d; set duration, or the start of a track", plain(seconds), mostSeconds)
	}
	frames := s.Rate.count(seconds)
	if frames > mostFrames {
		return b.keys.errorf("duration", "the scene has %d frames, and the limit is %d; lower duration or fps", frames, mostFrames)
	}
	s.Frames = int(frames)
	return nil
}

func (b *builder) countFrames() error {
	s := b.scene
	if b.lastKey <= 0 {
		b.lastKey = defaultDuration
	}
	if err := b.lastFor(optionalOf(b.keys.Duration).or(s.clock.videoTime(max(b.lastKey, b.lastEvent)))); err != nil {
		return err
	}
	for i := range b.keys.Timeline {
		if e := &b.keys.Timeline[i]; e.At > s.Time(float64(s.Frames)) {
			b.warn(e.errorf("at", "this and any later events are after the end of the scene"))
			break
		}
	}
	return nil
}
