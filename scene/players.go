package scene

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/camera"
)

// placedPlayer is one copy of a player's template.
type placedPlayer struct {
	template      *template
	actor, object int
	color         optional[color.NRGBA]
}

// playerColors label the players that have no colour of their own.
var playerColors = [camera.MaxPlayers]color.NRGBA{
	{255, 110, 96, 255}, {104, 168, 255, 255}, {120, 220, 110, 255}, {255, 214, 80, 255},
	{206, 140, 255, 255}, {90, 222, 222, 255}, {255, 160, 70, 255}, {255, 150, 200, 255},
}

// cast is the players' templates in order. The first few are those whom a screen follows unless it names others.
type cast struct {
	templates []*template
	usual     int
}

// choosePlayers finds the players by name, else by slot, else by group.
func (b *builder) choosePlayers() (c cast, err error) {
	if b.outside != nil {
		return c, nil
	}
	if len(b.scene.Script.Screen.Players) == 0 {
		if c.templates, err = b.playersBySlotAndGroup(); err != nil {
			return c, err
		}
	}
	c.usual = len(c.templates)
	for i, screen := range b.everyScreen() {
		for j, name := range screen.Players {
			found, at := b.named[name], b.screens[i].in("players."+strconv.Itoa(j))
			switch {
			case len(found) == 0:
				return c, at.errorf("", "no object is named %q; %s", name, suggest(name, b.names()))
			case len(found) > 1:
				return c, found[1].keys.errorf("name", "two objects are named %q, and it is a player's name; rename one", name)
			case slices.Contains(screen.Players[:j], name):
				return c, at.errorf("", "%q is named twice", name)
			case !slices.Contains(c.templates, found[0]):
				c.templates = append(c.templates, found[0])
			}
		}
	}
	count := 0
	for _, t := range c.templates {
		if count += t.placings; count > camera.MaxPlayers {
			return c, tooManyPlayers(t)
		}
		t.isPlayer = true
	}
	return c, nil
}

func (b *builder) names() []string { return slices.Sorted(maps.Keys(b.named)) }

// playersBySlotAndGroup gives each slot its object, and fills the other places from group "player".
func (b *builder) playersBySlotAndGroup() ([]*template, error) {
	places := make([]*template, camera.MaxPlayers)
	for _, t := range b.all {
		if slot := t.keys.Slot; slot > 0 {
			if places[slot-1] != nil {
				return nil, t.keys.errorf("slot", "another object has slot %d; give each its own", slot)
			}
			places[slot-1] = t
		}
	}
	for _, t := range b.all {
		if t.keys.Slot == 0 && strings.EqualFold(strings.TrimSpace(t.keys.Group), "player") {
			free := slices.Index(places, nil)
			if free < 0 {
				return nil, tooManyPlayers(t)
			}
			places[free] = t
		} else if t.keys.Slot == 0 && t.keys.Group != "" && nearest(t.keys.Group, []string{"player"}) != "" {
			b.warn(t.keys.errorf("group", `does not make a player; did you mean "player"?`))
		}
	}
	return slices.DeleteFunc(places, func(t *template) bool { return t == nil }), nil
}

func tooManyPlayers(t *template) error {
	return t.keys.errorf(t.keys.firstOf("repeat", "scatter", "group", "name"),
		"this makes more players than the limit of %d; choose some with screen.players", camera.MaxPlayers)
}

// listPlayers names the placed players, and gives them to the scene.
func (b *builder) listPlayers(c cast) error {
	s := b.scene
	for i, name := range b.outside {
		s.Players = append(s.Players, Player{name, -1, playerColors[i%len(playerColors)]})
	}
	var usual []string
	for i, t := range c.templates {
		for copyNumber, p := range t.players {
			n := len(s.Players)
			name := cmp.Or(t.keys.Name, fmt.Sprintf("P%d", n+1))
			if len(t.players) > 1 && t.keys.Name != "" {
				name += strconv.Itoa(copyNumber + 1)
			}
			if slices.ContainsFunc(s.Players, func(other Player) bool { return other.Name == name }) {
				return t.keys.errorf("name", "two players are named %q; rename one", name)
			}
			if i < c.usual {
				usual = append(usual, name)
			}
			s.Players, b.players = append(s.Players, Player{name, p.object, p.color.or(playerColors[n])}), append(b.players, p)
		}
	}
	// To the cameras, no names means every player, and that would include those whom only the timeline names.
	for _, screen := range b.everyScreen() {
		if len(screen.Players) == 0 && len(usual) < len(b.players) {
			screen.Players = usual
		}
	}
	return nil
}

// player finds a player by name or by number.
func (b *builder) player(at origin, word string) (int, error) {
	var names []string
	for _, p := range b.scene.Players {
		names = append(names, p.Name)
	}
	if i := slices.Index(names, word); i >= 0 {
		return i, nil
	}
	if n, err := strconv.Atoi(word); err == nil && n >= 1 && n <= len(names) {
		return n - 1, nil
	}
	return 0, at.errorf("", "no player is named or numbered %q; %s", word, suggest(word, names))
}

// followed describes a player to the cameras, from the start of the scene to the time end.
func (b *builder) followed(p placedPlayer, name string, end float64) (camera.Player, error) {
	// Position outlives the load, so it must not hold p, and through that the YAML.
	s, keys, actor := b.scene, p.template.keys, p.actor
	out := camera.Player{
		Name: name, Body: p.template.body(), CameraOffset: optionalOf(keys.CameraOffset).value, Leave: math.Inf(1),
		Position: func(t float64) fauxgl.Vector {
			m := s.worldFromActor(actor, t)
			return translation(&m)
		},
	}
	for i := actor; i >= 0; i = s.actors[i].parent {
		a := &s.actors[i]
		out.Join, out.Leave = max(out.Join, a.join+a.delay), min(out.Leave, a.leave+a.delay)
		add := func(t float64) bool {
			out.Cuts = append(out.Cuts, delayed(t, a.delay))
			return len(out.Cuts) <= mostCuts
		}
		if a.motion != nil && !a.motion.cuts(-a.delay, end-a.delay, add) {
			return out, keys.errorf("loop", "the player has more cuts than the limit of %d; end a looped path where it starts", mostCuts)
		}
	}
	out.Cuts = slices.DeleteFunc(sortedSet(out.Cuts), func(t float64) bool { return t < 0 })
	s.cuts = append(s.cuts, out.Cuts...)
	if out.Leave <= out.Join {
		return out, keys.errorf("leave", "the player is never in the scene; let it leave after %g", out.Join)
	}
	if math.IsInf(out.Leave, 1) {
		out.Leave = 0
	}
	for _, t := range [...]float64{out.Join, out.Leave} {
		if t > 0 {
			s.cuts = append(s.cuts, t)
		}
	}
	return out, nil
}

// delayed returns t + delay, rounded so that taking the delay off again does not fall short of t.
func delayed(t, delay float64) float64 {
	sum := t + delay
	if sum-delay < t {
		return math.Nextafter(sum, math.Inf(1))
	}
	return sum
}
