#!/bin/bash
# Times making an MP4 against drawing alone plus ffmpeg alone, on the same frames with the same settings.
#
#     scripts/measure-video.sh RENDER [SCENE] [FLAG...]
#
# The raw frames are kept in a temporary folder: 8 MB each at 1080p.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
seconds() { (TIMEFORMAT=%R && time "$@" >/dev/null) 2>&1; }

# A stand-in for ffmpeg keeps the frames and the arguments that render gives it.
cat >"$work/ffmpeg" <<'END'
#!/bin/sh
printf '%s\0' "$@" >"$0.arguments"
exec cat >"$0.frames"
END
chmod +x "$work/ffmpeg"
PATH="$work:$PATH" "$@" -q -o "$work/out.mp4"
mapfile -d '' arguments <"$work/ffmpeg.arguments"
sync

drawing=$(seconds "$@" -q -o -)
encoding=$(seconds ffmpeg "${arguments[@]}" <"$work/ffmpeg.frames")
both=$(seconds "$@" -q -o "$work/out.mp4")
awk "BEGIN { printf \"drawing %s s, ffmpeg %s s, together %s s: %.2f times the sum\n\", $drawing, $encoding, $both, $both / ($drawing + $encoding) }"
