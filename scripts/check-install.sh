#!/bin/sh
# Checks that the last commit installs, as programs and as a library that another module fetches with git.
# It changes nothing outside a temporary folder but Go's caches.
set -eu

cd "$(dirname "$0")/.."
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone -q . "$work/clone"

echo "== the programs, from another folder"
GOBIN="$work/bin" go install -C "$work/clone" ./cmd/...
mkdir "$work/elsewhere"
cd "$work/elsewhere"
"$work/bin/render" --version
"$work/bin/render" --size 320x180 --frames 0 -o still.png

echo "== the library, from a git URL"
mkdir "$work/user"
cd "$work/user"
cat >frame_test.go <<END
package user

import (
	"testing"

	"$module"
	"$module/composite"
	"$module/golden"
)

func TestFrame(t *testing.T) {
	demo, err := splitframe.Demo()
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := splitframe.New(demo, splitframe.Options{Width: 320, Height: 180})
	if err != nil {
		t.Fatal(err)
	}
	frame, err := renderer.Frame(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	composite.Draw(frame, &composite.Frame{})
	golden.Assert(t, "still", frame)
}
END
# The library must draw what the program drew.
mkdir -p testdata/golden
cp "$work/elsewhere/still.png" testdata/golden
export GOPRIVATE="$module" GOFLAGS=-mod=mod GIT_ALLOW_PROTOCOL=file
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/clone.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
go mod init example.com/user
go get "$module@$(git -C "$work/clone" rev-parse HEAD)"
go test .
