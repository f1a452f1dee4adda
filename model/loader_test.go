package model

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestLoaderSharesWhatItReads(t *testing.T) {
	const obj = "mtllib m.mtl\nusemtl m\n" + squareOBJ
	loader := &Loader{FS: files("art/a.obj", obj, "art/b.obj", obj, "art/m.mtl", "newmtl m\nmap_Kd ../t.png", "t.png", pngOf(red), "bad.obj", "v")}
	paths := []string{"art/a.obj", "./art/../art/a.obj", "art/b.obj"}
	models := make([]*Model, len(paths))
	var group sync.WaitGroup
	for i, path := range paths {
		group.Go(func() { models[i], _ = loader.Model(path) })
	}
	group.Wait()
	img, err := loader.Image("t.png")
	if err != nil || slices.Contains(models, nil) {
		t.Fatal(err, models)
	}
	if models[0] != models[1] || models[0].Materials()[0].ColorMap.Image != img || models[2].Materials()[0].ColorMap.Image != img {
		t.Error("a model or an image was read twice")
	}
	if got := models[2].Files(); !slices.Equal(got, []string{"art/b.obj", "art/m.mtl", "t.png"}) {
		t.Errorf("the model's files are %q", got)
	}
	_, err = loader.Model("bad.obj")
	if got := loader.Files(); err == nil || !slices.Equal(got, []string{"art/a.obj", "art/b.obj", "art/m.mtl", "bad.obj", "t.png"}) {
		t.Errorf("the loader's files are %q", got)
	}
}

func TestIsModelFile(t *testing.T) {
	for path, want := range map[string]bool{"a.glb": true, "b/A.GLTF": true, "a.Obj": true, "a.STL": true, "a.ply": true, "a.yaml": false, "obj": false} {
		if IsModelFile(path) != want {
			t.Errorf("IsModelFile(%q) is %v", path, !want)
		}
	}
}

func TestLoadFromDisk(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files("a.obj", "mtllib A.MTL\nusemtl m\n"+squareOBJ, "a.mtl", "newmtl m\nmap_Kd "+filepath.Join(dir, "far", "t.png"),
		"far/t.png", pngOf(red), "folder.obj/x", "", "huge.glb", "")); err != nil {
		t.Fatal(err)
	}
	if m, err := Load(filepath.Join(dir, "a.obj")); err != nil || len(m.Files()) != 3 {
		t.Fatal(err)
	}

	_, err := Load(filepath.Join(dir, "gone.glb"))
	if !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "gone.glb") != 1 {
		t.Errorf("a missing file gives %v", err)
	}
	_, err = Load(filepath.Join(dir, "folder.obj"))
	wantError(t, err, "not a regular file")
	_, err = Load(filepath.Join(dir, "a.fbx"))
	wantError(t, err, "export it as .glb")
	if err := os.Truncate(filepath.Join(dir, "huge.glb"), maxFileBytes+1); err != nil {
		t.Skip(err)
	}
	_, err = Load(filepath.Join(dir, "huge.glb"))
	wantError(t, err, "over the limit of 2048 MB")
}

func TestTexturesThatAConverterLeftBehindOnlyWarn(t *testing.T) {
	for _, m := range []*Model{
		load(t, "a.obj", "mtllib a.mtl\nusemtl m\n"+squareOBJ, "a.mtl", "newmtl m\nmap_Kd *0"),
		load(t, "a.ply", "ply\ncomment TextureFile *0\n"+texturedPLY[len("ply\n"):]),
	} {
		if w := m.Warnings(); len(w) != 1 || !strings.Contains(w[0], `"*0"`) || m.Materials()[0].ColorMap != nil {
			t.Errorf("warnings are %q, and the material %+v", w, m.Materials()[0])
		}
	}
}
