package scene

import (
	"bytes"
	"fmt"
	"math/big"

	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/unfused"
)

// Rate is a number of frames a second, as the exact ratio Num / Den in lowest terms.
type Rate struct{ Num, Den int }

// UnmarshalText reads a number, such as 60 or 29.97, or a ratio, such as 30000/1001.
func (r *Rate) UnmarshalText(text []byte) error {
	var parsed frames.Rate
	if err := parsed.UnmarshalText(bytes.ReplaceAll(text, []byte(" "), nil)); err != nil {
		return err
	}
	if parsed.PerSecond() > mostFPS {
		return fmt.Errorf("%s is too large; the limit is %d", text, mostFPS)
	}
	*r = Rate(parsed)
	return nil
}

// String returns "60" or "30000/1001".
func (r Rate) String() string { return frames.Rate(r).String() }

// Seconds returns the time into the video at which a frame shows. It is the exact ratio rounded
// once, so equal moments at different rates give equal results.
func (r Rate) Seconds(frame float64) float64 { return frame * float64(r.Den) / float64(r.Num) }

// count returns round(seconds × rate), taking seconds as the decimal that was typed.
func (r Rate) count(seconds float64) int64 {
	exact, _ := new(big.Rat).SetString(plain(seconds))
	exact.Mul(exact, big.NewRat(int64(r.Num), int64(r.Den))).Add(exact, big.NewRat(1, 2))
	return max(1, new(big.Int).Quo(exact.Num(), exact.Denom()).Int64())
}

// clock maps the video's time to the scene's. It is empty unless the timeline changes speed.
type clock []tempo

// tempo is a stretch in which the scene runs at one speed, given by its start on both clocks.
type tempo struct{ video, scene, speed float64 }

// rampSteps is how many even stretches stand for a gradual change of speed.
const rampSteps = 64

// change moves to a speed over some seconds of scene time. Changes come in order of time.
func (c *clock) change(at, over, speed float64) {
	from := c.atScene(at).speed
	*c = (*c)[:lastAtOrBefore(*c, at, func(t *tempo) float64 { return t.scene })+1]
	add := func(at, speed float64) { *c = append(*c, tempo{c.videoTime(at), at, speed}) }
	for i := 0.0; i < rampSteps && over > 0; i++ {
		add(at+over*i/rampSteps, unfused.Lerp(from, speed, unfused.Smoothstep((i+0.5)/rampSteps)))
	}
	add(at+over, speed)
}

func (c clock) atScene(scene float64) tempo {
	if i := lastAtOrBefore(c, scene, func(t *tempo) float64 { return t.scene }); i >= 0 {
		return c[i]
	}
	return tempo{speed: 1}
}

func (c clock) videoTime(scene float64) float64 {
	t := c.atScene(scene)
	return t.video + (scene-t.scene)/t.speed
}

func (c clock) sceneTime(video float64) float64 {
	i := lastAtOrBefore(c, video, func(t *tempo) float64 { return t.video })
	if i < 0 {
		return video
	}
	return c[i].scene + float64((video-c[i].video)*c[i].speed)
}
