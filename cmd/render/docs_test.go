package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEveryCommandAndFlagIsInTheDocs(t *testing.T) {
	pagesOf := map[string][]string{"composite": {"compositing.md"}, "check": {"golden.md"}, "diff": {"golden.md"}, "encode": {"video.md"}}
	reference := read(t, "../../docs/render.md")
	for _, command := range newParser(t.Context()).Model.Children {
		if !strings.Contains(reference, "render "+command.Name) {
			t.Errorf("render.md lacks the command %s", command.Name)
		}
		pages := reference
		for _, page := range pagesOf[command.Name] {
			pages += read(t, "../../docs/"+page)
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

// shellExamples returns a page's sh blocks, its indented render commands, and those in the README's table.
func shellExamples(name, page string) (scripts []string) {
	pattern := "(?ms)^```sh\n(.*?)^```|^    (render [^\n]*)"
	if name == "README.md" {
		pattern += "|\\| `(render [^`]*)`"
	}
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		if script := strings.Join(match[1:], ""); strings.Contains(script, "render ") && !strings.Contains(script, "--watch") {
			scripts = append(scripts, script+"\n")
		}
	}
	return scripts
}

// smallRender stands in for render. It makes frames small, where an example names no size.
const smallRender = `render() {
	case "$*" in
	composite* | diff* | encode* | inspect* | *--size* | *size=*) command render "$@" ;;
	*) command render "$@" --size 64x36 ;;
	esac
}
`

// props make the files that examples name.
var props = map[string]string{
	"theme.wav": "ffmpeg -f lavfi -i sine=d=1 theme.wav",
	"one.png":   "render trailer.yaml --frames 0 -o one.png; render trailer.yaml --frames 90 -o two.png",
	"ada.mp4":   "render trailer.yaml -o ada.mp4; cp ada.mp4 bob.mp4",
}

// furnish puts in a folder the scenes and models that examples name, and the files that a page lists.
func furnish(t *testing.T, dir, page string) {
	t.Helper()
	files := map[string]string{"trailer.yaml": read(t, "testdata/trailer.yaml")}
	for name, language := range map[string]string{"chase.yaml": "yaml", "titles.yaml": "yaml", "players.csv": "csv"} {
		if listing := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page); listing != nil {
			files[name] = listing[1]
		}
	}
	err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples"))
	err = errors.Join(err, saveModel(filepath.Join(dir, "model.glb")), saveModel(filepath.Join(dir, "knight.glb")))
	err = errors.Join(err, os.CopyFS(filepath.Join(dir, "demo"), os.DirFS("../../demo")))
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func saveModel(path string) error {
	doc := gltf.NewDocument()
	corners := modeler.WritePosition(doc, [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{Attributes: gltf.PrimitiveAttributes{gltf.POSITION: corners}}}}}
	doc.Nodes, doc.Scenes[0].Nodes = []*gltf.Node{{Mesh: new(0)}}, []int{0}
	return gltf.SaveBinary(doc, path)
}

func TestTheShellExamplesRun(t *testing.T) {
	paths, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(paths, "../../README.md") {
		name, page := filepath.Base(path), read(t, path)
		if name == "performance.md" || name == "bench.md" { // Their commands take minutes.
			continue
		}
		scripts := shellExamples(name, page)
		if len(scripts) == 0 && (name == "README.md" || name == "render.md") {
			t.Errorf("%s has no examples", name)
		}
		for _, script := range scripts {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				runExample(t, script, page)
			})
		}
	}
}

func runExample(t *testing.T, script, page string) {
	t.Helper()
	for file, recipe := range props {
		if strings.Contains(script, file) {
			script = recipe + "\n" + script
		}
	}
	if strings.Contains(script, "--shard") { // Shards together must equal one run.
		script += "render trailer.yaml -o whole\nrender diff whole frames\n"
	}
	for program, sign := range map[string]string{"sh": "", "parallel": "parallel", "ffmpeg": `\.(mp4|mov|webm|mkv)`} {
		if _, err := exec.LookPath(program); err != nil && regexp.MustCompile(sign).MatchString(script) {
			t.Skip("needs " + program)
		}
	}
	// An example may end in a failure that it announces.
	if before, last, fails := strings.Cut(script, "with exit status 1.\n"); fails {
		script = before + "\nstatus=0\n" + strings.TrimSpace(last) + " || status=$?\ntest $status = 1\n"
	}
	shell := exec.Command("sh", "-ec", smallRender+script)
	shell.Dir = t.TempDir()
	furnish(t, shell.Dir, page)
	if said, err := shell.CombinedOutput(); err != nil {
		t.Errorf("%s%v\n%s", script, err, said)
	}
}
