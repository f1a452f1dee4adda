package scene

import (
	"errors"
	"reflect"
	"strings"

	"github.com/splitframe/splitframe/camera"
)

// readScreens decodes the screen section and each change of it, every one over the one before.
func (b *builder) readScreens() (err error) {
	script := &b.scene.Script
	script.Width, script.Height = b.scene.Width, b.scene.Height
	if script.Screen, err = b.screenOver(camera.Defaults(), b.keys.Screen); err != nil {
		return err
	}
	b.screens = append(b.screens, b.keys.Screen.origin)
	settings := script.Screen
	for i := range b.keys.Timeline {
		e := &b.keys.Timeline[i]
		if e.Screen == nil {
			continue
		}
		if settings, err = b.screenOver(settings, *e.Screen); err != nil {
			return err
		}
		script.Changes = append(script.Changes, camera.Change{At: e.At, Duration: e.over(0), Screen: settings})
		b.screens = append(b.screens, e.Screen.origin)
	}
	return nil
}

// screenOver lays keys over some settings. A preset goes under the keys that are beside it.
func (b *builder) screenOver(before camera.Settings, k screenKeys) (camera.Settings, error) {
	after := before
	if k.node == nil {
		return after, nil
	}
	err := decode(k.node, reflect.ValueOf(&after).Elem(), nil)
	if err == nil && k.has("preset") {
		after = before.WithPreset(after.Preset, b.scene.Width, b.scene.Height)
		err = decode(k.node, reflect.ValueOf(&after).Elem(), nil)
	}
	if err != nil {
		return after, err
	}
	for _, key := range after.FreeCamera {
		b.lastKey = max(b.lastKey, key.At)
	}
	return after, screenFault(after.Validate(), k.origin)
}

// everyScreen returns the script's settings in the order of b.screens.
func (b *builder) everyScreen() []*camera.Settings {
	script := &b.scene.Script
	all := []*camera.Settings{&script.Screen}
	for i := range script.Changes {
		all = append(all, &script.Changes[i].Screen)
	}
	return all
}

// screenFault puts a *camera.Error at the key that it is about.
func screenFault(err error, screen origin) error {
	fault, ok := errors.AsType[*camera.Error](err)
	if !ok {
		return err
	}
	// The key may have its value from a default or an earlier change, and then the message must name it.
	last := strings.LastIndex(fault.Key, ".")
	if fault.Key != "" && screen.in(fault.Key) == screen.in(fault.Key[:max(last, 0)]) {
		return screen.errorf(fault.Key, "%w", fault)
	}
	return screen.errorf(fault.Key, "%s", fault.Problem)
}

// finishScript gives the cameras their players, and has them check the whole.
func (b *builder) finishScript() error {
	s := b.scene
	if b.outside != nil {
		return nil
	}
	for i, p := range b.players {
		followed, err := b.followed(p, s.Players[i].Name, s.Time(float64(s.Frames)))
		if err != nil {
			return err
		}
		s.Script.Players = append(s.Script.Players, followed)
	}
	s.cuts = sortedSet(s.cuts)
	_, err := camera.New(s.Script)
	if fault, ok := errors.AsType[*camera.Error](err); ok {
		if len(s.Players) == 0 && fault.Key == "" && fault.Change == 0 {
			return b.keys.errorf("objects", "%w", fault)
		}
		return screenFault(err, b.screens[fault.Change])
	}
	return err
}
