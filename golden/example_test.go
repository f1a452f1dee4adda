package golden_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/splitframe/splitframe/golden"
)

func ExampleCompare() {
	expected, actual := image.NewGray(image.Rect(0, 0, 10, 10)), image.NewGray(image.Rect(0, 0, 10, 10))
	actual.Set(3, 4, color.Gray{2})

	fmt.Println(golden.Compare(expected, actual, golden.Tolerance{}))
	fmt.Println(golden.Compare(expected, actual, golden.Tolerance{Levels: 2}).Match)
	// Output:
	// 1 of 100 pixels differ (1%), by 2.0 levels on average and 2 at most, within 1×1 at 3,4; the worst, at 3,4, was #000000 and is #020202
	// true
}
