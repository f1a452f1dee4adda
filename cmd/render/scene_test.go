package main

import (
	"os"
	"testing"

	"github.com/splitframe/splitframe"
)

func TestFramesAreNeverStampedWithASceneThatWasSavedAfterLoading(t *testing.T) {
	t.Chdir(t.TempDir())
	save := func(shape string) {
		t.Helper()
		if err := os.WriteFile("scene.yaml", []byte("objects: [{group: player, shape: "+shape+"}]"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	load := func() loaded {
		t.Helper()
		save("box")
		l, err := sceneArg{"scene.yaml"}.load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return l
	}

	l := load()
	before, _ := l.digest()
	save("cone")
	if after, err := l.digest(); after != before || err != nil {
		t.Errorf("a later layer's digest is %s, %v; want %s", after, err, before)
	}
	l = load()
	save("cone")
	if _, err := l.digest(); err == nil {
		t.Error("no error for a scene that was saved before its digest was made")
	}
}

func TestTheDemoIsKnownByItsFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", splitframe.DemoFiles()); err != nil {
		t.Fatal(err)
	}
	digest := func(path string) string {
		t.Helper()
		l, err := sceneArg{path}.load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		sum, err := l.digest()
		if err != nil {
			t.Fatal(err)
		}
		return sum
	}
	if builtIn, copied := digest(""), digest("demo/demo.yaml"); builtIn != copied {
		t.Errorf("the demo's digest is %s, and that of its files on disk %s", builtIn, copied)
	}
}
