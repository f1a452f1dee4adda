package scene

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"
)

var white = color.NRGBA{255, 255, 255, 255}

// parseColor reads #rgb, #rgba, #rrggbb, #rrggbbaa, a CSS colour name or "transparent".
func parseColor(text string) (color.NRGBA, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if c, ok := colornames.Map[word]; ok || word == "transparent" {
		return color.NRGBA(c), nil
	}
	digits := strings.TrimPrefix(word, "#")
	if len(digits) <= 4 && digits != word {
		short := digits
		digits = ""
		for _, digit := range short {
			digits += string(digit) + string(digit)
		}
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	if b, err := hex.DecodeString(digits); err == nil && len(b) == 4 {
		return color.NRGBA{b[0], b[1], b[2], b[3]}, nil
	}
	hint := `write one like "#e0483c", or a CSS name`
	if near := nearest(word, colornames.Names); near != "" {
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	return color.NRGBA{}, fmt.Errorf("%.40q is not a colour; %s", text, hint)
}
