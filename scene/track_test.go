package scene

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func tryTrack(csv, track string) (*Scene, error) {
	return Parse("s.yaml", []byte("objects:\n- {name: ada, group: player, shape: box, track: "+track+"}"), Options{FS: testFiles("a.csv", csv)})
}

func loadTrack(t *testing.T, csv, track string) *Scene {
	t.Helper()
	s, err := tryTrack(csv, track)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestVariantsOfATrackAreEqual(t *testing.T) {
	clean := loadTrack(t, "time,x,y,z\n0,0,0,0\n0.5,1.25,0,-2\n2,3,0.5,1\n", "a.csv")
	for name, csv := range map[string]string{
		"spreadsheet":  "\ufeffRun 4;;;\r\nTIME;X;Y;Z\r\n0;0;0;0\r\n0,5;1,25;0;-2\r\n2;3;0,5;1\r\n;;;\r\n",
		"reordered":    "z,note,Pos X,y,Time (s)\n1,end,3,0.5,2\n0,,0,0,0\n-2,,1.25,0,0.5",
		"milliseconds": "time [ms],x,y,z\n0,0,0,0\n500,1.25,0,-2\n2000,3,0.5,1\n",
		"several":      "time,name,x,y,z\n0,Ada,0,0,0\n0,bob,9,9,9\n0.5,Ada.,1.25,0,-2\n2,ADA,3,0.5,1\n7,bob,1,1,1\n",
		"repeated row": "time,x,y,z\n0,0,0,0\n0.5,1.25,0,-2\n0.5,1.25,0,-2\n2,3,0.5,1\n",
	} {
		s := loadTrack(t, csv, "a.csv")
		for at := 0.0; at < 3; at += 0.1 {
			if s.Frames != 120 || !reflect.DeepEqual(instancesAt(s, at), instancesAt(clean, at)) {
				t.Fatalf("%s differs at %v", name, at)
			}
		}
	}
}

func TestRowsThatNobodyFollowsAreNamed(t *testing.T) {
	s := loadTrack(t, "time,name,x,y,z\n0,ada,0,0,0\n1,adda,1,0,0\n", "a.csv")
	if want := `a.csv:3: no object follows the rows named ["adda"]`; !slices.Equal(s.Warnings, []string{want}) {
		t.Errorf("got %q", s.Warnings)
	}
}

func TestTrackErrorsGiveFileAndRow(t *testing.T) {
	for rows, want := range map[string]string{
		"0,0,0,0\n1,NaN,0,0":   `s.yaml:2: objects[0].track: a.csv:3: x is "NaN"`,
		"0,0,0,0\n\n1,2,,0":    "a.csv:4: y is missing",
		"0,0,0":                "a.csv:2: z is missing",
		"0,1e30,0,0":           "a.csv:2: x is 1e+30; the limit is",
		"0,0,0,0\n0,5,0,0":     "a.csv:3: an earlier row has the same time",
		"0,0,0,0\n0,5,1,5,0,0": "a.csv:3: the row has 6 values",
	} {
		if _, err := tryTrack("time,x,y,z\n"+rows, "a.csv"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTrackYawTakesTheShortWay(t *testing.T) {
	const csv = "time,x,y,z,yaw\n0,0,0,0,350\n1,9,0,0,30\n"
	wantNear(t, "yaw", yawOf(instancesAt(loadTrack(t, csv, "a.csv"), 0.5)[0]), 10)
	mirrored := instancesAt(loadTrack(t, csv, "{file: a.csv, scale: [0.5, 1, -1], start: 0.25}"), 0.25)[0]
	wantNear(t, "mirrored yaw", yawOf(mirrored), 170)
	wantAt(t, "position", originOf(mirrored), 2.25, 0, 0)
}

func TestTrackCuts(t *testing.T) {
	for _, s := range []*Scene{
		loadTrack(t, "time,x,y,z,cut\n0,0,0,0,\n1,1,0,0,0\n2,500,0,0,TRUE\n3,501,0,0,", "a.csv"),
		loadTrack(t, "time,x,y,z\n0,0,0,0\n1,1,0,0\n2,500,0,0\n3,501,0,0", "{file: a.csv, cut_distance: 10}"),
	} {
		at := s.Script.Players[0].Position
		if at(1.999).X != 1 || at(2).X != 500 || !slices.Equal(s.Cuts(), []float64{2}) {
			t.Errorf("x goes from %v to %v, with cuts %v", at(1.999).X, at(2).X, s.Cuts())
		}
	}
}

func TestNoiseInATrackDoesNotTurnThePlayer(t *testing.T) {
	csv := "time,x,y,z\n"
	for i := range 300 {
		csv += fmt.Sprintf("%g,%g,0,%g\n", float64(i)/100, float64(min(i, 100))/20+0.004*math.Sin(float64(i*i)), 0.004*math.Cos(float64(7*i)))
	}
	s := loadTrack(t, csv, "a.csv")
	for at := 0.0; at < 3; at += 0.05 {
		if yaw := yawOf(instancesAt(s, at)[0]); math.Abs(yaw-90) > 10 {
			t.Fatalf("at %v the yaw is %v", at, yaw)
		}
	}
}

func TestUnitsAfterAnUnderscore(t *testing.T) {
	r, err := readRecording("a.csv", []byte("time_ms,pos.x,pos.y,pos.z,yaw_rad\n1500,0,0,0,3.14159265\n"))
	if err != nil {
		t.Fatal(err)
	}
	wantNear(t, "the time", r.samples[0].at, 1.5)
	wantNear(t, "the yaw", r.samples[0].yaw, 180)
}

func TestTrackLimits(t *testing.T) {
	names := "time,x,y,z,name\n" + lines(mostTrackNames+1, func(i float64) string { return fmt.Sprint("0,0,0,0,", i) })
	// The rows at one time would be refused while making the motion.
	for csv, want := range map[string]string{names: "more names than the limit", "t,x,y,z\n9e4,0,0,0\n9e4,1,0,0": "the limit is 86400"} {
		if _, err := tryTrack(csv, "a.csv"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, shorter := range []string{"duration: 1", "timeline: {at: 0, speed: 10}"} {
		text := shorter + "\nobjects: {group: player, track: a.csv}"
		if _, err := Parse("s.yaml", []byte(text), Options{FS: testFiles("a.csv", "t,x,y,z\n0,0,0,0\n9e4,1,0,0")}); err != nil {
			t.Error(err)
		}
	}
}
