package whole

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func names(t *testing.T, dir string) (found []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	return found
}

func start(t *testing.T, path, text string) *File {
	t.Helper()
	file, err := Create(path)
	if err == nil {
		_, err = file.WriteString(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func requireText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Fatalf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestTheEarlierFileStaysUntilCommit(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	path := filepath.Join(dir, "out")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	start(t, path, "abandoned").Discard()
	file := start(t, path, "new")
	requireText(t, path, "old")
	if err := file.Commit(); err != nil {
		t.Fatal(err)
	}
	file.Discard()
	requireText(t, path, "new")
	if got := names(t, dir); len(got) != 1 {
		t.Errorf("the folder holds %v", got)
	}
}

func TestALinkIsWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("target", "link"); err != nil {
		t.Skip(err)
	}
	if err := WriteFile("link", []byte("new")); err != nil {
		t.Fatal(err)
	}
	requireText(t, "target", "new")
}

func TestSweepTakesOnlyTheDraftsAskedFor(t *testing.T) {
	t.Chdir(t.TempDir())
	start(t, "mine", "").Close()
	theirs := start(t, "theirs", "")
	defer theirs.Close()
	for _, name := range []string{".mine.partial", "mine"} {
		if err := WriteFile(name, nil); err != nil {
			t.Fatal(err)
		}
	}
	Sweep(".", func(name string) bool { return name == "mine" })
	if got, want := names(t, "."), []string{".mine.partial", theirs.Name(), "mine"}; !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestAReplacedFileKeepsItsPermissionsAndAReadOnlyOneItsText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "private")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	if err := WriteFile(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode was %v and is %v", before.Mode(), after.Mode())
	}
	if err := os.Chmod(path, 0o400); err != nil {
		t.Fatal(err)
	}
	if WriteFile(path, []byte("newer")) == nil {
		t.Error("no error for a read-only file")
	}
	requireText(t, path, "new")
}

func TestAChainOfLinksIsWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	if os.Symlink("second", "first") != nil || os.Symlink("file", "second") != nil {
		t.Skip("needs links")
	}
	if err := WriteFile("first", []byte("text")); err != nil {
		t.Fatal(err)
	}
	requireText(t, "file", "text")
}
