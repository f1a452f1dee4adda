package camera

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fogleman/fauxgl"
)

// Error is a setting that cannot be used.
type Error struct {
	// Key is the path to it within the screen section, such as "merge.split_distance" or "insets.0.height".
	// It is empty if the fault lies with a change or a player as a whole.
	Key string
	// Problem completes a sentence that starts with the key.
	Problem string
	// Change counts the script's changes from 1. It is 0 for the screen that the script starts with.
	Change int
}

func (e *Error) Error() string { return strings.TrimSpace(e.Key + " " + e.Problem) }

const (
	maxLength    = 1e9
	maxSmoothing = 10
	maxSeconds   = 3600
	maxPixels    = 1e4
	minLength    = 1e-6
)

// checker keeps the first fault that it is told of.
type checker struct {
	prefix string
	err    *Error
}

func (c *checker) require(ok bool, key, format string, args ...any) {
	if !ok && c.err == nil {
		c.err = &Error{Key: c.prefix + key, Problem: fmt.Sprintf(format, args...)}
	}
}

func (c *checker) between(key string, v, lo, hi float64) {
	c.require(v >= lo && v <= hi, key, "must be from %g to %g, not %g", lo, hi, v)
}

func (c *checker) positive(key string, v float64) {
	c.require(v > 0, key, "must be above 0, not %g", v)
	c.between(key, v, minLength, maxLength)
}

func (c *checker) point(key string, v fauxgl.Vector) {
	c.require(v.Length() <= maxLength, key, "must be three numbers, within %g of the origin", maxLength)
}

func (c *checker) offset(key string, v fauxgl.Vector, s *Settings) {
	c.point(key, v)
	c.require(v.Length() > s.Near, key, "must be longer than near (%g), or the camera is inside what it looks at", s.Near)
	c.require(v.Length() < s.Far, key, "must be shorter than far (%g), or the players are not drawn", s.Far)
}

func (c *checker) fov(v float64) { c.between("fov", v, 0.1, 170) }

func choice[T interface {
	~string
	Choices() []string
}](c *checker, key string, v T) {
	c.require(slices.Contains(v.Choices(), string(v)), key, "must be one of %s, not %q", strings.Join(v.Choices(), ", "), v)
}

// Validate returns an *Error for the first setting that is out of range or contradicts another.
func (s Settings) Validate() error {
	if err := s.check(nil); err != nil {
		return err
	}
	return nil
}

// check skips the free camera if it is the very list that is known to be good.
func (s *Settings) check(good []Key) *Error {
	c := &checker{}
	choice(c, "preset", s.Preset)
	choice(c, "layout", s.Layout)
	choice(c, "force", s.Force)
	choice(c, "distance", s.Distance)
	choice(c, "framing", s.Framing)
	choice(c, "projection", s.Projection)
	choice(c, "split_line_angle", s.SplitLineAngle)
	c.require(len(s.Players) <= MaxPlayers, "players", "names %d players, and the most is %d", len(s.Players), MaxPlayers)
	c.require(s.Force != ForceSplit || s.Layout != Shared && s.Layout != Free, "force", "cannot split the %s layout, which has one view", s.Layout)
	c.require(s.Layout != Free || len(s.FreeCamera) > 0, "layout", "is free, so free_camera needs at least one key")
	c.positive("max_separation", s.MaxSeparation)
	c.between("centroid_ease", s.CentroidEase, 0, 1)
	c.between("smoothing", s.Smoothing, 0, maxSmoothing)
	c.fov(s.FOV)
	c.positive("pixels_per_unit", s.PixelsPerUnit)
	c.positive("near", s.Near)
	c.positive("far", s.Far)
	c.require(s.Far > s.Near, "far", "must be above near (%g), not %g", s.Near, s.Far)
	c.offset("camera_offset", s.CameraOffset, s)
	c.between("occlusion_fade", s.OcclusionFade, 0, 1)
	c.between("split_line_thickness", s.SplitLineThickness, 0, maxPixels)
	c.between("split_line_growth", s.SplitLineGrowth, 0, maxPixels)
	c.between("split_line_from", s.SplitLineFrom, 0, maxLength)
	c.between("join_time", s.JoinTime, 0, maxSeconds)

	c.prefix = "grid."
	c.positive("distance", s.Grid.Distance)
	c.between("height", s.Grid.Height, -maxLength, maxLength)
	if reach := math.Hypot(s.Grid.Distance, s.Grid.Height); s.Layout == GridLayout {
		c.require(reach > s.Near && reach < s.Far, "distance", "and height must put the camera between near (%g) and far (%g)", s.Near, s.Far)
	}
	s.Merge.check(c)
	c.prefix = ""
	c.require(len(s.Insets) <= MaxInsets, "insets", "has %d views, and the most is %d", len(s.Insets), MaxInsets)
	for i, inset := range s.Insets {
		c.prefix = fmt.Sprintf("insets.%d.", i)
		inset.check(c, s)
	}
	if sameKeys(s.FreeCamera, good) {
		return c.err
	}
	for i, key := range s.FreeCamera {
		c.prefix = fmt.Sprintf("free_camera.%d.", i)
		key.check(c)
		if i > 0 {
			c.require(key.At > s.FreeCamera[i-1].At, "at", "must be later than the key before (%g); for a jump use ease: cut", s.FreeCamera[i-1].At)
		}
	}
	return c.err
}

func (m Merge) check(c *checker) {
	c.prefix = "merge."
	choice(c, "style", m.Style)
	c.between("merge_distance", m.MergeDistance, 0, maxLength)
	c.between("split_distance", m.SplitDistance, 0, maxLength)
	// Blame the key that the user is likelier to have written.
	if m.MergeDistance == Defaults().Merge.MergeDistance {
		c.require(m.MergeDistance <= m.SplitDistance, "split_distance", "must not be below merge_distance (%g), but is %g", m.MergeDistance, m.SplitDistance)
	}
	c.require(m.MergeDistance <= m.SplitDistance, "merge_distance", "must not be above split_distance (%g), but is %g", m.SplitDistance, m.MergeDistance)
	c.between("dwell", m.Dwell, 0, maxSeconds)
	c.between("duration", m.Duration, 0, maxSeconds)
}

func (in Inset) check(c *checker, s *Settings) {
	if in.Corner != "" {
		choice(c, "corner", in.Corner)
	}
	c.between("height", in.Height, 0, 0.9)
	c.between("aspect", in.Aspect, 0, 100)
	c.between("shift", in.Shift, 0, 10*maxPixels)
	c.between("span", in.Span, 0, maxLength)
	if in.CameraOffset != (fauxgl.Vector{}) {
		c.offset("camera_offset", in.CameraOffset, s)
	}
	if in.FOV != 0 {
		c.fov(in.FOV)
		c.require(!in.Minimap && in.Span == 0, "fov", "has no meaning with minimap or span, which have no perspective")
	}
}

func (k Key) check(c *checker) {
	c.between("at", k.At, 0, maxLength)
	c.point("position", k.Position)
	c.point("target", k.Target)
	c.require(k.Position.Distance(k.Target) >= minLength, "position", "must differ from target")
	if k.FOV != 0 {
		c.fov(k.FOV)
	}
	if k.Ease != "" {
		choice(c, "ease", k.Ease)
	}
}

// check finds the faults that lie between the parts of a script.
func (s *Script) check() *Error {
	c := &checker{}
	c.require(s.Width > 0 && s.Height > 0, "", "the scene's size must be at least 1 × 1")
	c.require(len(s.Players) <= MaxPlayers, "players", "number %d, and the most is %d", len(s.Players), MaxPlayers)
	c.require(len(s.Players) > 0 || len(s.Screen.FreeCamera) > 0, "",
		"there is no player to follow: give an object \"group: player\", name it in screen.players, or give screen.free_camera a key")
	for _, p := range s.Players {
		c.require(p.Position != nil, "", "player %q has no position", p.Name)
		c.require(p.Body.Size().Length() <= maxLength, "", "player %q has a size that is out of range", p.Name)
		c.require(p.Join >= 0 && (p.Leave == 0 || p.Leave > p.Join), "", "player %q must join at 0 or later, and leave after that", p.Name)
		c.require(slices.IsSorted(p.Cuts), "", "the cuts of player %q are out of order", p.Name)
	}
	if c.err != nil {
		return c.err
	}
	if err := s.checkScreen(&s.Screen, nil); err != nil {
		return err
	}
	var ends []float64
	recastEnds := 0.0
	usesFree := s.Screen.Layout == Free || len(s.Players) == 0
	for i := range s.Changes {
		change := &s.Changes[i]
		ends = append(slices.DeleteFunc(ends, func(end float64) bool { return end <= change.At }), change.At+change.Duration)
		usesFree = usesFree || change.Screen.Layout == Free
		c.err = s.checkScreen(&change.Screen, s.screen(i).FreeCamera)
		c.require(change.At >= 0 && change.Duration >= 0 && change.At+change.Duration <= maxLength, "", "a change needs a time and a duration of 0 or more")
		c.require(i == 0 || change.At >= s.Changes[i-1].At, "", "changes must be in order of time")
		c.require(change.Duration == 0 || len(ends) <= MaxOverlap, "", "at most %d eased changes of the screen may be under way at once", MaxOverlap)
		if s.recasts(i) {
			c.require(change.At >= recastEnds-slack, "players", "cannot start to ease until the change of players before it is over, at %g s", recastEnds)
			recastEnds = change.At + change.Duration
		}
		if c.err != nil {
			c.err.Change = i + 1
			return c.err
		}
	}
	c.require(usesFree || len(s.Screen.FreeCamera) == 0, "free_camera", "is never used: set \"layout: free\", here or on the timeline")
	return c.err
}

func (s *Script) checkScreen(screen *Settings, good []Key) *Error {
	c := &checker{err: screen.check(good)}
	c.require(len(s.Players) > 0 || len(screen.FreeCamera) > 0, "free_camera", "needs a key, since there is no player to follow")
	for _, p := range s.Players {
		reach := p.CameraOffset.Length()
		c.require(reach == 0 || reach > screen.Near && reach < screen.Far, "",
			"the camera_offset of player %q must be longer than near (%g) and shorter than far (%g)", p.Name, screen.Near, screen.Far)
	}
	for i, name := range screen.Players {
		c.require(s.find(name) >= 0, fmt.Sprintf("players.%d", i), "is %q, which is not a player", name)
	}
	for i, inset := range screen.Insets {
		c.require(inset.Follow == "" || s.find(inset.Follow) >= 0, fmt.Sprintf("insets.%d.follow", i), "is %q, which is not a player", inset.Follow)
	}
	return c.err
}
