//go:build unix

package model

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// Nothing writes to the pipe, so opening it would block for ever.
func TestSideFilesAreNeverPipes(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
		t.Skip(err)
	}
	models := files(
		"library.obj", "mtllib pipe\n"+squareOBJ,
		"folder.obj", "mtllib m.mtl\nusemtl m\n"+squareOBJ, "m.mtl", "newmtl m\nmap_Kd pipe/a.png",
		"buffer.gltf", newTriangle().json(`"uri":"pipe",`, oneNode+","+triangleMesh))
	if err := os.CopyFS(dir, models); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"library.obj": "not a regular file", "buffer.gltf": "not a regular file", "folder.obj": "does not exist"} {
		_, err := Load(filepath.Join(dir, name))
		wantError(t, err, want)
	}
}
