#!/bin/sh
# Builds the release archives and their checksums, and tries the one for this machine.
#
#     scripts/release.sh [FOLDER [OS/ARCH...]]
#
# FOLDER is dist by default. Needs Go, git, tar, zip and shasum.
set -eu

mkdir -p "${1:-dist}"
out=$(cd "${1:-dist}" && pwd)
[ $# -eq 0 ] || shift
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
cd "$(dirname "$0")/.."
version=$(sed -n 's/^const Version = "\(.*\)"$/\1/p' version.go)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The programs hold code of Go and of these modules, whose licences ask to go with it.
copy_licences() {
	mkdir -p "$1/go"
	cp "$(go env GOROOT)/LICENSE" "$1/go"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u |
		while read -r module folder; do
			mkdir -p "$1/$module"
			find "$folder" -maxdepth 1 \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -name 'NOTICE*' \) -exec cp {} "$1/$module" \;
		done
	cp "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README" "$1/golang.org/x/image/LICENSE-fonts"
	chmod -R u+w "$1"
}

archives=
for target in "$@"; do
	name=splitframe-$version-${target%/*}-${target#*/}
	mkdir "$work/$name"
	(
		export GOOS="${target%/*}" GOARCH="${target#*/}" CGO_ENABLED=0
		go build -trimpath -ldflags='-s -w' -o "$work/$name/" ./cmd/...
		copy_licences "$work/$name/licences"
	)
	git ls-files LICENSE README.md CHANGELOG.md docs examples demo scripts/slurm.sh | grep -v '\.go$' |
		tar -cf - -T - | tar -xf - -C "$work/$name"
	case $target in
	windows/*)
		archive=$name.zip
		rm -f "$out/$archive"
		(cd "$work" && zip -qr "$out/$archive" "$name")
		;;
	*)
		archive=$name.tar.gz
		tar -czf "$out/$archive" -C "$work" "$name"
		;;
	esac
	archives="$archives $archive"

	if [ "$target" = "$(go env GOHOSTOS)/$(go env GOHOSTARCH)" ] && [ "$archive" = "$name.tar.gz" ]; then
		mkdir "$work/unpacked" "$work/empty"
		tar -xzf "$out/$archive" -C "$work/unpacked"
		(cd "$work/empty" && "../unpacked/$name/render" --frames 0-1 && test -s frames/00001.png)
	fi
	echo "$out/$archive"
done

cd "$out"
# shellcheck disable=SC2086 # The names have no spaces.
shasum -a 256 $archives >SHA256SUMS
