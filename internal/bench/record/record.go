// Package record holds the results of a benchmark, and compares them.
//
// Its types are a stored format: users keep runs as baselines, and two versions of bench exchange
// them over a pipe. Add fields, and never rename one or change its meaning.
package record

import (
	"fmt"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Format is the version of the stored format. It rises only if older programs would misread a file.
const Format = 1

// Run is everything that one call of bench measured.
type Run struct {
	Format  int       `json:"format"`
	Date    time.Time `json:"date"`
	Machine Machine   `json:"machine"`
	Results []Result  `json:"results"`
	// Gate is set if the run was held against another.
	Gate *Gate `json:"gate,omitempty"`
}

// Machine describes a computer and a build of the program.
type Machine struct {
	CPU            string `json:"cpu"`
	Cores          int    `json:"cores"`
	Kernels        string `json:"kernels"`
	Go             string `json:"go"`
	OS             string `json:"os"`
	Arch           string `json:"arch"`
	Version        string `json:"version"`
	PictureVersion int    `json:"picture_version"`
	Revision       string `json:"revision,omitempty"`
}

// Hardware describes what decides the speed of one build.
func (m Machine) Hardware() string {
	cores := "cores"
	if m.Cores == 1 {
		cores = "core"
	}
	return fmt.Sprintf("%s, %d %s, %s kernels", m.CPU, m.Cores, cores, m.Kernels)
}

func (m Machine) String() string {
	version := m.Version
	if m.Revision != "" {
		version += " (" + m.Revision + ")"
	}
	return fmt.Sprintf("Splitframe %s, %s, %s %s/%s", version, m.Hardware(), m.Go, m.OS, m.Arch)
}

// Result is one row. Its figures are nanoseconds an output pixel, with a value for each repeat.
type Result struct {
	// Name matches rows between runs.
	Name string `json:"name"`
	Case Case   `json:"case"`
	Facts
	// Cost is that of drawing a frame. It includes neither loading nor encoding.
	Cost
	// Stages add up to Cost in every repeat.
	Stages []Stage `json:"stages,omitempty"`
	Encode *Cost   `json:"encode,omitempty"`
	// PNGBytes is the mean size of an encoded frame.
	PNGBytes int `json:"png_bytes,omitempty"`
	// Allocations and AllocatedBytes are the mean for a frame, in the repeat that had the fewest.
	Allocations    float64 `json:"allocations"`
	AllocatedBytes float64 `json:"allocated_bytes"`
	// FrameMS has the median wall time of each of Frames.
	FrameMS []float64 `json:"frame_ms"`
	// Slowest has the numbers of the slowest frames, worst first.
	Slowest []int `json:"slowest_frames"`
	// Pace has, for each repeat, the nanoseconds that a fixed piece of arithmetic took just before it.
	Pace []float64 `json:"pace_ns"`
}

// Facts are what is known of a case once it is loaded and warm.
type Facts struct {
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Samples int    `json:"samples,omitempty"`
	Engine  string `json:"engine,omitempty"`
	Workers int    `json:"workers"`
	// Frames are those that each repeat draws.
	Frames []int `json:"frames"`
	// Hash is the first 64 bits of the SHA-256 of their RGBA bytes, in order.
	Hash string `json:"pixel_hash"`
	Counters
	LoadMS float64 `json:"load_ms"`
	// FirstFrameMS includes preparing meshes and textures.
	FirstFrameMS float64 `json:"first_frame_ms"`
	// PeakBytes is the most resident memory of a process that loads the case and draws its frames.
	PeakBytes int64    `json:"peak_bytes"`
	Warnings  []string `json:"warnings,omitempty"`
}

// Counters are sums over the frames, and the same on every run.
type Counters struct {
	Views          int64 `json:"views"`
	TrianglesIn    int64 `json:"triangles_in"`
	TrianglesDrawn int64 `json:"triangles_drawn"`
	Fragments      int64 `json:"fragments"`
}

// Cost is time by the clock, and processor time summed over threads.
type Cost struct {
	Wall Figure `json:"wall_ns_per_pixel"`
	CPU  Figure `json:"cpu_ns_per_pixel"`
}

// Stage is the cost of one part of drawing a frame.
type Stage struct {
	Name string `json:"name"`
	Cost
}

// Milliseconds turns nanoseconds a pixel into milliseconds a frame.
func (f Facts) Milliseconds(nsPerPixel float64) float64 {
	return nsPerPixel * float64(f.Width) * float64(f.Height) / 1e6
}

// PerFrame turns a counter into its mean for a frame.
func (f Facts) PerFrame(sum int64) float64 { return float64(sum) / float64(len(f.Frames)) }

// Find returns the result of a name, or nil. File systems differ in how they spell accents.
func (r *Run) Find(name string) *Result {
	for i := range r.Results {
		if norm.NFC.String(r.Results[i].Name) == norm.NFC.String(name) {
			return &r.Results[i]
		}
	}
	return nil
}
