package video

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"strings"

	"github.com/splitframe/splitframe/internal/frames"
)

// Info describes the picture of a video file, as it is shown: upright and at an even rate.
type Info struct {
	Size  image.Point
	Rate  frames.Rate
	Count int

	path   string
	matrix string
}

// report is the part of ffprobe's output that Probe reads.
type report struct {
	Streams []struct {
		Width, Height int
		BaseRate      string                       `json:"r_frame_rate"`
		MeanRate      string                       `json:"avg_frame_rate"`
		ColorSpace    string                       `json:"color_space"`
		SideData      []struct{ Rotation float64 } `json:"side_data_list"`
	}
	Packets []struct {
		Time  float64 `json:"pts_time,string"`
		Flags string
	}
}

// Probe describes a video file without decoding it.
func Probe(ctx context.Context, path string) (Info, error) {
	text, err := probe(ctx, path, "-select_streams", "V:0", "-of", "json=compact=1", "-show_entries",
		"stream=width,height,r_frame_rate,avg_frame_rate,color_space:stream_side_data=rotation:packet=pts_time,flags")
	if err != nil {
		return Info{}, err
	}
	var found report
	if json.Unmarshal(text, &found) != nil || len(found.Streams) == 0 || len(found.Packets) == 0 || found.Streams[0].Width == 0 {
		return Info{}, fmt.Errorf("%s has no picture in it", path)
	}
	stream := found.Streams[0]
	info := Info{Size: image.Pt(stream.Width, stream.Height), path: path, matrix: "auto"}
	// The base rate of an uneven capture may be just its clock's resolution.
	const fastest = 240
	if info.Rate.UnmarshalText([]byte(stream.BaseRate)) != nil || info.Rate.PerSecond() > fastest {
		if err := info.Rate.UnmarshalText([]byte(stream.MeanRate)); err != nil {
			return Info{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	if (stream.ColorSpace == "" || stream.ColorSpace == "unknown") && stream.Height > 576 {
		info.matrix = "bt709" // Players take untagged HD for BT.709, and ffmpeg for BT.601.
	}
	for _, side := range stream.SideData {
		if math.Mod(math.Abs(side.Rotation), 180) == 90 {
			info.Size = image.Pt(stream.Height, stream.Width)
		}
	}
	info.Count = found.count(info.Rate)
	return info, nil
}

// count returns the length at an even rate, which makes up for frames that a capture dropped.
func (r report) count(rate frames.Rate) int {
	first, last := math.Inf(1), math.Inf(-1)
	for _, packet := range r.Packets {
		if !strings.Contains(packet.Flags, "D") { // An edit list discards it.
			first, last = min(first, packet.Time), max(last, packet.Time)
		}
	}
	if last <= first { // Some containers store no times.
		return len(r.Packets)
	}
	return int(math.Round((last-first)*rate.PerSecond())) + 1
}

func probe(ctx context.Context, path string, args ...string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	}
	ffprobe, err := command(ctx, "ffprobe", append(args, input(path)...)...)
	if err != nil {
		return nil, err
	}
	text, err := ffprobe.Output()
	return text, ffprobe.explain(err)
}
