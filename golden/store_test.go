package golden

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// recorder is a test that can fail without failing ours.
type recorder struct{ errors string }

func (*recorder) Helper()             {}
func (*recorder) Logf(string, ...any) {}
func (r *recorder) Failed() bool      { return r.errors != "" }
func (r *recorder) Errorf(format string, args ...any) {
	r.errors += fmt.Sprintf(format+"\n", args...)
}

// inScratch moves to an empty folder, whatever the environment asks of real goldens.
func inScratch(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv(UpdateVariable, "")
}

func expect(t *testing.T, r Result, status Status, words ...string) {
	t.Helper()
	if r.Status != status {
		t.Fatalf("got %v, want %s", r, status)
	}
	contains(t, r.Message, words...)
}

func contains(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("no %q in %q", word, text)
		}
	}
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func encoded(img image.Image, level png.CompressionLevel) []byte {
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: level}).Encode(&out, img)
	return out.Bytes()
}

// snapshot returns every file under the working directory.
func snapshot() map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(path); err == nil {
			files[path] = string(data)
		}
		return nil
	})
	return files
}

func seed(t *testing.T, version string, names ...string) {
	t.Helper()
	for _, name := range names {
		expect(t, (&Store{Dir: "g", Version: version, Update: true}).Check(Case{Name: name, Image: divided()}), Added)
	}
}

func TestAssertFromNothingToAFailure(t *testing.T) {
	inScratch(t)
	defaultStore = Store{}
	var missing, updating, failing, mended recorder
	Assert(&missing, "sky", flat(sky))
	contains(t, missing.errors, "missing sky", "GOLDEN_UPDATE=1")
	if files := snapshot(); len(files) > 0 {
		t.Errorf("a missing golden wrote %d files", len(files))
	}

	t.Setenv(UpdateVariable, "1")
	Assert(&updating, "sky", flat(sky))
	t.Setenv(UpdateVariable, "0")

	Assert(&failing, "sky", flat(dullSky))
	contains(t, failing.errors, "800 of 800 pixels", "was #5291dd and is #5291aa", "sky.diff.png")
	for kind, want := range map[string]image.Image{"expected": flat(sky), "actual": flat(dullSky), "diff": flat(color.NRGBA{230, 0, 0, 255})} {
		if got, err := ReadFile("testdata/golden-failures/sky." + kind + ".png"); err != nil || !Compare(want, got, Tolerance{}).Match {
			t.Errorf("the %s picture is wrong: %v", kind, err)
		}
	}

	AssertWithin(&mended, "sky", flat(dullSky), Tolerance{Levels: 0x33})
	if updating.Failed() || mended.Failed() {
		t.Error(updating.errors, mended.errors)
	}
	want := []string{"testdata/golden-failures/.gitignore", "testdata/golden/goldens.json", "testdata/golden/sky.png"}
	if got := slices.Sorted(maps.Keys(snapshot())); !slices.Equal(got, want) {
		t.Errorf("the files are %v, want %v", got, want)
	}
}

func TestEveryKindOfImageEqualsItsOwnGolden(t *testing.T) {
	inScratch(t)
	random := rand.New(rand.NewPCG(1, 2))
	bounds := image.Rect(1, 2, 8, 6)
	gray16, rgba64, alpha, ycbcr := image.NewGray16(bounds), image.NewRGBA64(bounds), image.NewAlpha(bounds), image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
	gray16.Pix[3], alpha.Pix[2], ycbcr.Y[4] = 1, 77, 200
	rgba64.SetRGBA64(2, 3, color.RGBA64{1, 300, 20000, 30001})
	images := []image.Image{gray16, rgba64, alpha, ycbcr}
	for range 20 {
		images = append(images, randomImage(random, image.Pt(17, 3)))
	}
	for i, img := range images {
		c := Case{Name: fmt.Sprint(i), Image: img}
		expect(t, (&Store{Update: true}).Check(c), Added)
		expect(t, new(Store).Check(c), Passed)
		if img != ycbcr { // which image/png stores at 16 bits
			write(t, "testdata/golden/"+c.Name+".png", encoded(img, png.BestSpeed))
			expect(t, new(Store).Check(c), Passed)
		}
	}
}

// withAlpha makes image/png write an alpha channel.
type withAlpha struct{ image.Image }

func (withAlpha) Opaque() bool { return false }

func TestGoldenSavedAgainPassesAndIsLeftAlone(t *testing.T) {
	inScratch(t)
	seed(t, "", "a")
	paletted := image.NewPaletted(divided().Rect, color.Palette{sky, color.Black})
	for y := range 20 {
		paletted.Set(20, y, color.Black)
	}
	for _, file := range [][]byte{
		encoded(divided(), png.NoCompression), encoded(divided(), png.BestCompression),
		encoded(withAlpha{divided()}, png.BestSpeed), encoded(paletted, png.BestSpeed),
	} {
		write(t, "g/a.png", file)
		before := snapshot()
		expect(t, (&Store{Dir: "g"}).Check(Case{Name: "a", Image: divided()}), Passed)
		expect(t, (&Store{Dir: "g", Update: true}).Check(Case{Name: "a", Image: divided()}), Passed)
		if !maps.Equal(before, snapshot()) {
			t.Error("a file changed")
		}
	}
}

func TestFailureAfterAnUpgradeSaysSo(t *testing.T) {
	inScratch(t)
	seed(t, "v1", "a")
	changed := Case{Name: "a", Image: flat(sky)}
	expect(t, (&Store{Dir: "g", Version: "v2"}).Check(changed), Different, "made by v1 and this is v2")

	// An update that finds the picture unchanged clears the new version of blame.
	expect(t, (&Store{Dir: "g", Version: "v2", Update: true}).Check(Case{Name: "a", Image: divided()}), Passed)
	if r := (&Store{Dir: "g", Version: "v2"}).Check(changed); strings.Contains(r.Message, "made by") {
		t.Error(r)
	}
}

func TestOrphans(t *testing.T) {
	inScratch(t)
	seed(t, "", "kept", "old/name", "nested/x")
	for _, foreign := range []string{"g/notes.txt", "g/logo.png", "g/.hidden.png", "g/other/goldens.json", "g/other/y.png"} {
		write(t, foreign, encoded(flat(sky), png.BestSpeed))
	}
	before := snapshot()
	for _, update := range []bool{false, true} {
		store := &Store{Dir: "g", Update: update}
		expect(t, store.Check(Case{Name: "kept", Image: divided()}), Passed)
		expect(t, store.Check(Case{Name: "nested/x", Image: divided()}), Passed)
		unchecked, err := store.Unchecked()
		if got := slices.Sorted(maps.Keys(unchecked)); err != nil || !slices.Equal(got, []string{"logo", "old/name"}) {
			t.Fatalf("unchecked: %v, %v", got, err)
		}
		if update {
			expect(t, store.Retire("old/name"), Removed)
			expect(t, store.Retire("logo"), Kept)
			delete(before, "g/old/name.png")
			before["g/goldens.json"] = "{\n  \"format\": 1,\n  \"goldens\": {\n    \"kept\": {},\n    \"nested/x\": {}\n  }\n}\n"
		} else {
			var test recorder
			store.AssertNoOrphans(&test)
			if !flagSet("test.run") && !flagSet("test.skip") && !testing.Short() {
				contains(t, test.errors, "orphaned logo", "orphaned old/name")
			}
		}
		if !maps.Equal(before, snapshot()) {
			t.Errorf("update %v: the files are %v", update, slices.Sorted(maps.Keys(snapshot())))
		}
	}
}

func TestUpdateMendsItsOwnFilesOnly(t *testing.T) {
	inScratch(t)
	seed(t, "", "mine")
	write(t, "g/mine.png", []byte("version https://git-lfs.github.com/spec/v1\n"))
	write(t, "g/theirs.png", encoded(flat(dullSky), png.BestSpeed))
	before := snapshot()
	expect(t, (&Store{Dir: "g"}).Check(Case{Name: "mine", Image: flat(sky)}), Errored, "git lfs pull")

	store := &Store{Dir: "g", Update: true}
	expect(t, store.Check(Case{Name: "theirs", Image: flat(sky)}), Errored, "in the way")
	for _, name := range []string{"", ".", "../up", "/root", "a//b"} {
		expect(t, store.Check(Case{Name: name, Image: flat(sky)}), Errored, "cannot name")
	}
	expect(t, store.Check(Case{Name: "nil"}), Errored, "no pixels")
	expect(t, store.Check(Case{Name: "empty", Image: image.Rectangle{}}), Errored, "no pixels")
	expect(t, store.Check(Case{Name: "endless", Image: image.White}), Errored, "limit")
	if !maps.Equal(before, snapshot()) {
		t.Error("a file changed")
	}
	expect(t, store.Check(Case{Name: "mine", Image: flat(sky)}), Updated)
	expect(t, store.Check(Case{Name: "mine", Image: flat(sky)}), Passed)
}

func TestIndex(t *testing.T) {
	inScratch(t)
	seed(t, "", "a")
	for index, want := range map[string]string{
		"\ufeff{\"format\": 1,\r\n\"later\": [], \"goldens\": {\"a\": {\"version\": \"v0\", \"more\": 1}}}": "made by v0",

		"{\n<<<<<<< HEAD\n": "goldens.json:2: ",
		`{"format": 2}`:     "newer version",
		`{"mine": true}`:    "not an index",
	} {
		write(t, "g/goldens.json", []byte(index))
		contains(t, (&Store{Dir: "g", Version: "v1"}).Check(Case{Name: "a", Image: flat(sky)}).Message, want)
	}
}

func TestStoresShareAFolder(t *testing.T) {
	inScratch(t)
	one, two := &Store{Dir: "g", Update: true}, &Store{Dir: "g", Update: true}
	err := one.Batch(func() error {
		var group sync.WaitGroup
		for i := range 20 {
			group.Go(func() { []*Store{one, two}[i%2].Check(Case{Name: fmt.Sprint(i), Image: flat(sky)}) })
		}
		group.Wait()
		return nil
	})
	if listed, _ := readIndex("g"); err != nil || len(listed) != 20 {
		t.Errorf("%d of 20 are listed: %v", len(listed), err)
	}
}

func TestCompareFiles(t *testing.T) {
	inScratch(t)
	file := encoded(divided(), png.BestSpeed)
	write(t, "a.png", file)
	write(t, "resaved.png", encoded(withAlpha{divided()}, png.NoCompression))
	write(t, "sky.png", encoded(flat(sky), png.BestSpeed))
	write(t, "cut.png", file[:len(file)/2])
	write(t, "empty.png", nil)
	expect(t, CompareFiles("a.png", "a.png", Tolerance{}), Passed)
	expect(t, CompareFiles("a.png", "resaved.png", Tolerance{}), Passed)
	expect(t, CompareFiles("a.png", "sky.png", Tolerance{}), Different, "20 of 800")
	expect(t, CompareFiles("cut.png", "cut.png", Tolerance{}), Errored, "cut.png: the PNG file is cut short")
	expect(t, CompareFiles("empty.png", "empty.png", Tolerance{}), Errored, "not a picture")
	expect(t, CompareFiles("a.png", ".", Tolerance{}), Errored, "not an ordinary file")
}
