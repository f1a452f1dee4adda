package footage

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/splitframe/splitframe/internal/frames"
)

var testReel = reel{names: []string{"ada", "bob"}, size: image.Pt(200, 100), count: 5, first: 1, rate: frames.Rate{Num: 10, Den: 1}}

func TestEveryFormOfPositionsMeansTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"rows":              "frame,name,u,v\n0,a,0.1,0.5\n0,b,0.9,0.2\n4,a,0.5,0.5\n4,b,0.9,0.6\n",
		"file numbers":      "frame,name,u,v\n1,a,0.1,0.5\n1,b,0.9,0.2\n5,a,0.5,0.5\n5,b,0.9,0.6\n",
		"named after clips": "frame,name,u,v\n4,Bob,0.9,0.6\n0,bob,0.9,0.2\n4,ada,0.5,0.5\n0,ada,0.1,0.5\n",
		"numbered":          "time,player,x,y\n0,P2,0.9,0.2\n0,P1,0.1,0.5\n0.4,P1,0.5,0.5\n0.4,P2,0.9,0.6\n",
		"columns":           "frame,p1_u,p1_v,p2_u,p2_v\n0,0.1,0.5,0.9,0.2\n4,0.5,0.5,0.9,0.6\n",
		"pixels":            "Time (ms),bob_x,bob_y,ada_x,ada_y\n0,180,20,20,50\n400,180,60,100,50\n",
		"a row a frame":     "x1,y1,x2,y2\n20,50,180,20\n40,50,180,30\n60,50,180,40\n80,50,180,50\n100,50,180,60\n",
		"beside the world":  "frame,name,x,y,z,screen_x,screen_y\n0,a,7,7,7,20,50\n0,b,7,7,7,180,20\n4,a,7,7,7,100,50\n4,b,7,7,7,180,60\n",
		"spreadsheet":       "\ufeffTake 3\r\n\r\nFRAME;P1 U;P1 V;P2 U;P2 V\r\n0;0,1;0,5;0,9;0,2\r\n;;;;\r\n4;0,5;0,5;0,9;0,6\r\n",
	} {
		tracks, err := testReel.readPositions("p.csv", []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		one, two := tracks[0].at(1).at, tracks[1].at(1).at
		if math.Hypot(one.X-0.2, one.Y-0.5)+math.Hypot(two.X-0.9, two.Y-0.3) > 1e-9 {
			t.Errorf("%s: frame 1 has the players at %v and %v", name, one, two)
		}
	}
}

func TestBadPositions(t *testing.T) {
	for text, want := range map[string]string{
		"frame,name,u,v\n0,a,0.1,0.5\n0,b,NaN,0.2\n":       "p.csv:3",
		"frame,name,u,v\n0,a,0.1,0.5\n0,b,0.9\n":           "p.csv:3",
		"frame,name,u,v\n0,a,0,0\n0,,0,0\n":                "p.csv:3: name is missing",
		"frame,name,u,v\n0,a,0,0\n0,b,0,0\n0,c,0,0\n":      "p.csv:4: \"c\" is one player more",
		"frame,name,u,v\n0,a,0,0\n0,b,0,0\n0,a,1,0\n":      "p.csv:4: a is somewhere else at the same moment on line 2",
		"frame,u,v\n0,0,0\n":                               "1 of the players",
		"time,name,x,y,z\n0,a,0,0,0\n0,b,9,0,0\n":          "places in the world",
		"u1,v1,u2,v2,split\n0,0,1,1,3\n":                   "p.csv:2: split is 3",
		"u1,v1,u2,v2\n0,0,1,1e300\n":                       "p.csv:2",
		"frame,u1,v1,u2,v2,split\n0,0,0,1,1,1\n1,0,0,1,1,": "p.csv:3",
	} {
		if _, err := testReel.readPositions("p.csv", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTracksHoldAtCutsAndEnds(t *testing.T) {
	tracks, err := testReel.readPositions("p.csv", []byte("time,u1,v1,u2,v2,cut,split\n0.1,0.2,0,1,1,,false\n0.3003,0.8,0,1,1,yes,true\n"))
	if err != nil {
		t.Fatal(err)
	}
	for frame, want := range [][2]float64{{0.2, 0}, {0.2, 0}, {0.2, 0}, {0.8, 1}, {0.8, 1}} {
		if got := tracks[0].at(frame); [2]float64{got.at.X, got.split} != want {
			t.Errorf("frame %d: got %+v, want u and split %v", frame, got, want)
		}
	}
}

func FuzzPositions(f *testing.F) {
	f.Add("time,name,u,v,split,cut\n0,a,0.1,0.5,1,\n0,b,0.9,0.2,0,1\n")
	f.Add("frame;p1_x;p1_y;p2_x;p2_y\n0;1;5;90;2\n3;1;5;9;20\n")
	f.Fuzz(func(t *testing.T, text string) {
		tracks, _ := testReel.readPositions("p.csv", []byte(text))
		for _, tr := range tracks {
			if s := tr.at(2); !(math.Abs(s.at.X) <= farthest && math.Abs(s.at.Y) <= farthest && s.split >= 0 && s.split <= 1) {
				t.Errorf("got %+v", s)
			}
		}
	})
}
