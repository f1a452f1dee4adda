package video

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/splitframe/splitframe/internal/frames"
)

// Settings describe a video to write.
type Settings struct {
	Size image.Point
	Rate frames.Rate
	// First is the number of the first frame, which sets where the music starts. Count is the number of frames.
	First, Count int
	// Transparent keeps the alpha channel.
	Transparent bool
	// Music names an audio file, or is empty. It is cut, or padded with silence, to the video's length.
	Music string
}

// A format gives ffmpeg's output options for the picture and for the sound, or refuses the settings.
type format func(Settings) (picture, sound string, err error)

func formatOf(path string) format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".mp4":
		return h264
	case ".mov":
		return proRes
	case ".webm":
		return vp9
	case ".gif":
		return gif
	}
	return nil
}

// Writes reports whether Create knows the format that a file name asks for.
func Writes(path string) bool { return formatOf(path) != nil }

// bt709 converts to Y'CbCr and says so in the file. The tags alone would leave the BT.601 matrix in use.
func bt709(pixels string) string {
	return "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,format=" + pixels +
		",setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv,setsar=1" +
		" -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
}

func h264(s Settings) (picture, sound string, err error) {
	switch {
	case s.Size.X%2 != 0 || s.Size.Y%2 != 0:
		err = fmt.Errorf("H.264 needs an even width and height, not %dx%d: use %dx%d, or write .mov or .webm",
			s.Size.X, s.Size.Y, s.Size.X+s.Size.X%2, s.Size.Y+s.Size.Y%2)
	case s.Transparent:
		err = fmt.Errorf("H.264 cannot hold a transparent background: write .mov, .webm or PNG frames")
	}
	return bt709("yuv420p") + " -c:v libx264 -crf 18 -movflags +faststart -f mp4", "-c:a aac -b:a 256k", err
}

func proRes(s Settings) (picture, sound string, err error) {
	picture = bt709("yuv422p10le") + " -profile:v hq"
	if s.Transparent {
		picture = bt709("yuva444p10le") + " -profile:v 4444"
	}
	return picture + " -c:v prores_ks -vendor apl0 -movflags +write_colr -f mov", "-c:a pcm_s16le", nil
}

func vp9(s Settings) (picture, sound string, err error) {
	picture = bt709("yuv420p")
	if s.Transparent {
		picture = bt709("yuva420p")
	}
	return picture + " -c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 4 -f webm", "-c:a libopus -b:a 192k", nil
}

// gif makes a palette for each frame, since one for the whole video would hold every frame in memory.
func gif(s Settings) (picture, sound string, err error) {
	if s.Music != "" {
		err = fmt.Errorf("a GIF cannot hold music: write .mp4, .mov or .webm")
	}
	// Delays are hundredths of a second, and browsers play a delay of one at a tenth of the speed.
	const fastest = 50
	picture = "-vf "
	if s.Rate.PerSecond() > fastest {
		picture += fmt.Sprintf("fps=%d:eof_action=pass,", fastest)
	}
	return picture + "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -f gif", "", err
}
