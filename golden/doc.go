// Package golden tests pictures against stored ones. It takes any image.Image.
//
//	func TestChart(t *testing.T) {
//		golden.Assert(t, "chart", drawChart())
//	}
//
// GOLDEN_UPDATE=1 go test ./... stores the picture as testdata/golden/chart.png. From then on the
// test fails if any decoded pixel differs, says how many, by how much and where, and writes the
// expected, actual and difference pictures to testdata/golden-failures.
//
// A [Tolerance] loosens the comparison, a [Store] chooses the folders and finds orphans,
// [Compare] and [CompareFiles] need no store, and a [Report] is written as HTML, JUnit XML or JSON.
// Everything here is safe for concurrent use.
package golden

//go:generate go run ../internal/lanes/lanegen
