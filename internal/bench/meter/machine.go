package meter

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/lanes"
)

// ThisMachine describes the computer and the running program.
func ThisMachine() record.Machine {
	return record.Machine{
		CPU:   cmp.Or(strings.TrimSpace(cpuid.CPU.BrandName), "unknown CPU"),
		Cores: runtime.GOMAXPROCS(0), Kernels: lanes.Active.String(),
		Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH,
		Version: splitframe.Version, PictureVersion: splitframe.PictureVersion, Revision: revision(),
	}
}

// revision returns the commit that the program was built from, if Go recorded it.
func revision() (commit string) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	edited := ""
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value[:min(12, len(setting.Value))]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			edited = "+edits"
		}
	}
	return commit + edited
}
