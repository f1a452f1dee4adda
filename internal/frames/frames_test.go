package frames

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for list, want := range map[string]string{
		"": "0-119", "7": "7", "0-0": "0", "0-119": "0-119", "117-": "117-119", "9, 3 - 5,4": "3-5,9",
		"0-20:10": "0,10,20", "0-25x10": "0,10,20", "100-:15": "100,115", "007": "7", "5-9:99999999999999999999": "5",
		"0-:2": "0,2,4,6,8,10,...",
	} {
		if got, err := Parse(list, 120); err != nil || Format(got) != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", list, got, err, want)
		}
	}
	for list, want := range map[string]string{
		"120": "last frame is 119", "0-120": "last frame is 119", "120-": "last frame is 119", "99999999999999999999": "last frame is 119",
		"9-3": "backwards", "0-9:0": "step", "-3": "want numbers", "1,,2": "want numbers", "a": "want numbers", "1.5": "want numbers", "3:2": "want numbers",
	} {
		if _, err := Parse(list, 120); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gave %v, want %q", list, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("0-59,90,100-:7", uint8(119))
	f.Fuzz(func(t *testing.T, list string, last uint8) {
		got, err := Parse(list, int(last)+1)
		if err == nil && (len(got) == 0 || got[0] < 0 || got[len(got)-1] > int(last) || !slices.IsSorted(got)) {
			t.Fatalf("Parse(%q) = %v", list, got)
		}
	})
}

func TestShardsCoverAListOnce(t *testing.T) {
	list, _ := Parse("3-40:3", 50)
	for _, count := range []int{1, 3, 20} {
		var all []int
		for index := range count {
			part := Shard{index, count}.Of(list)
			if len(part) > (len(list)+count-1)/count {
				t.Errorf("shard %d/%d has %d of %d frames", index, count, len(part), len(list))
			}
			all = append(all, part...)
		}
		if slices.Sort(all); !slices.Equal(all, list) {
			t.Errorf("%d shards give %v", count, all)
		}
	}
	for _, text := range []string{"3/3", "-1/3", "0/0", "1", "a/b", "1/2/3"} {
		if new(Shard).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q passed as a shard", text)
		}
	}
}

func TestPatterns(t *testing.T) {
	for path, want := range map[string]string{
		"shot/%04d.png": "shot/0012.png", "%d.png": "12.png", "100%d/a-%03d-b.png": "100%d/a-012-b.png", "50%s-%d.png": "50%s-12.png",
	} {
		p, ok := ParsePattern(path)
		if got := filepath.ToSlash(p.Path(12)); !ok || got != want || filepath.ToSlash(p.String()) != path {
			t.Errorf("%s: frame 12 is %s, and the pattern %s", path, got, p)
		}
		if n, ok := p.Number(filepath.Base(want)); n != 12 || !ok {
			t.Errorf("%s: %s is frame %d", path, want, n)
		}
	}
	for _, name := range []string{"12.png", "-0012.png", "00012", "notes.txt", "000012.png"} {
		if _, ok := InFolder("x").Number(name); ok {
			t.Errorf("%s passed as a frame", name)
		}
	}
}

func TestRates(t *testing.T) {
	for text, want := range map[string]Rate{"60": {60, 1}, "12.5": {25, 2}, "30000/1001": {30000, 1001}, "0": {}, "0/0": {}, "-5": {}, "1e40": {}} {
		var got Rate
		if err := got.UnmarshalText([]byte(text)); got != want || (err == nil) != (want != Rate{}) {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
}

func TestStoredStampsStayReadable(t *testing.T) {
	const stored = `{"inputs":"abc","frame":7,"count":120,"fps":"30000/1001","transparent":true}`
	want := Stamp{Inputs: "abc", Frame: 7, Count: 120, Rate: "30000/1001", Transparent: true}
	if ParseStamp(stored) != want || want.String() != stored || ParseStamp(`{"later":1,`+stored[1:]) != want {
		t.Errorf("got %v", ParseStamp(stored))
	}
}
