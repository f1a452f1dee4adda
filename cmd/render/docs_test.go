package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readDocs(t *testing.T, glob string) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("../../docs", glob))
	var all strings.Builder
	for _, path := range paths {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(page)
	}
	return all.String()
}

func TestEveryCommandAndFlagIsInTheDocs(t *testing.T) {
	pagesOf := map[string][]string{"composite": {"compositing.md"}, "check": {"golden.md"}, "diff": {"golden.md"}, "encode": {"video.md"}}
	reference := readDocs(t, "render.md")
	for _, command := range newParser(t.Context()).Model.Children {
		if !strings.Contains(reference, "render "+command.Name) {
			t.Errorf("render.md lacks the command %s", command.Name)
		}
		pages := reference
		for _, page := range pagesOf[command.Name] {
			pages += readDocs(t, page)
		}
		for _, group := range command.AllFlags(false) {
			for _, flag := range group {
				if !regexp.MustCompile("--" + flag.Name + `[^\w-]`).MatchString(pages) {
					t.Errorf("the docs lack %s --%s", command.Name, flag.Name)
				}
			}
		}
	}
}

// TestTheShellExamplesRun runs each example in a folder of its own, beside a small scene and a tune.
func TestTheShellExamplesRun(t *testing.T) {
	scene, err := os.ReadFile("testdata/trailer.yaml")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(readDocs(t, "render.md")+readDocs(t, "video.md"), -1)
	if len(examples) == 0 {
		t.Fatal("no examples")
	}
	for _, example := range examples {
		script := example[1]
		if strings.Contains(script, "theme.wav") {
			script = "ffmpeg -f lavfi -i sine=d=1 theme.wav\n" + script
		}
		if strings.Contains(script, "--shard") { // Shards together must equal one run.
			script += "render trailer.yaml -o whole\nrender diff whole frames\n"
		}
		t.Run("", func(t *testing.T) {
			t.Parallel()
			for program, sign := range map[string]string{"sh": "", "parallel": "parallel", "ffmpeg": `\.(mp4|mov|webm|mkv)`} {
				if _, err := exec.LookPath(program); err != nil && regexp.MustCompile(sign).MatchString(script) {
					t.Skip("needs " + program)
				}
			}
			shell := exec.Command("sh", "-ec", script)
			shell.Dir = t.TempDir()
			if err := os.WriteFile(filepath.Join(shell.Dir, "trailer.yaml"), scene, 0o666); err != nil {
				t.Fatal(err)
			}
			if said, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%s%v\n%s", script, err, said)
			}
		})
	}
}
