package frames

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// ParseSize reads a frame's size, such as "1920x1080".
func ParseSize(text string) (image.Point, error) {
	before, after, _ := strings.Cut(strings.ToLower(strings.Replace(text, "×", "x", 1)), "x")
	width, widthErr := strconv.Atoi(before)
	height, heightErr := strconv.Atoi(after)
	if widthErr != nil || heightErr != nil || width < 1 || height < 1 {
		return image.Point{}, fmt.Errorf("%q is not a width and a height above 0, such as 1920x1080", text)
	}
	return image.Pt(width, height), nil
}
