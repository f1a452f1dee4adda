package scene

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// The images are bare headers, so decoding any of them would give another error.
func TestImagesAreLimitedTogetherBeforeAnyIsDecoded(t *testing.T) {
	files, text := fstest.MapFS{}, watched+"objects:\n"
	add := func(name, data string) { files[name] = &fstest.MapFile{Data: []byte(data)} }
	for i := range 17 {
		const hugeTGA = "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x40\x00\x40\x18\x00" // 16384 × 16384
		add(fmt.Sprintf("%d.tga", i), fmt.Sprint(hugeTGA, i))
		add(fmt.Sprintf("%d.mtl", i), fmt.Sprintf("newmtl m\nmap_Kd %d.tga", i))
		add(fmt.Sprintf("%d.obj", i), fmt.Sprintf("mtllib %d.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", i))
		text += fmt.Sprintf("  - model: %d.obj\n", i)
	}
	_, err := Parse("s.yaml", []byte(text), Options{FS: files})
	const want = "s.yaml:19: objects[16].model: 16.obj: more than 4294967296 pixels in a scene's images"
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q", err, want)
	}
}

// The model is damaged, so loading it would give another error.
func TestLimitsAreMetBeforeAModelIsLoaded(t *testing.T) {
	files := testFiles("bad.obj", "v x\n"+strings.Repeat("f 1 2 3\n", 3000), "far.csv", "t,x,y,z\n0,1e12,0,0",
		"wide.tga", "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x40\x01\x00\x18\x00")
	for text, want := range map[string]string{
		"objects: [{repeat: {count: 400}, children: [&a {model: bad.obj, repeat: {count: 1000}}, *a]}]": "limit of 2000000000 triangles",
		"objects: [{model: bad.obj}, {track: far.csv}]":                                                 "objects[1].track: far.csv:2: x is 1e+12; the limit",
		"objects: [{model: bad.obj}]\noverlays: {logo: wide.tga}":                                       "16384 pixels on a side",
	} {
		if _, err := Parse("s.yaml", []byte(text), Options{FS: files}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
