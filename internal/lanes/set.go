package lanes

import "golang.org/x/sys/cpu"

// Set names one compilation of the kernels.
type Set int

// The kernel sets, slowest first.
const (
	Portable Set = iota
	AVX2
	AVX512
)

// Active is the set that kernels run on. Only tests change it, and never to one above Best.
var Active = Best()

// Best returns the fastest set that this CPU runs.
// It tests single flags because GODEBUG=cpu.avx512f=off leaves HasAVX512 true.
func Best() Set {
	switch x86 := cpu.X86; {
	case !x86.HasAVX2 || !x86.HasBMI2 || !x86.HasPOPCNT:
		return Portable
	case x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ && x86.HasAVX512VL:
		return AVX512
	default:
		return AVX2
	}
}

func (s Set) String() string { return [...]string{"portable", "avx2", "avx512"}[s] }
