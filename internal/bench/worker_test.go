package bench

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

// The text is written out, since programs of other versions send and expect exactly these names.
func TestWorkerSpeaksFormatOne(t *testing.T) {
	var out bytes.Buffer
	err := Serve(t.Context(), strings.NewReader(`
		{"step": "pass"}
		{"step": "load", "case": {"scene": "fill", "size": "32x18", "samples": 1, "engine": "tiled", "workers": 1, "players": 2,
			"angle": 0, "split": "whole", "frames": "0-1", "set": ["fps=30"], "debug": "show-colors"}}
		{"step": "warm", "passes": 1}
		{"step": "pass"}
		{"step": "breakdown"}
		{"step": "load", "case": {"scene": "fill", "from_a_later_version": true}}`), &out)
	if err == nil || !strings.Contains(err.Error(), "from_a_later_version") {
		t.Errorf("an unknown setting gave %v", err)
	}
	replies := json.NewDecoder(&out)
	for _, wants := range [][]string{
		{`"format":1`, `"machine":{"cpu":`},
		{`"error":"the step`},
		{`{}`},
		{`"facts":{"width":32,"height":18,`, `"frames":[0,1],"pixel_hash":`, `"views":4`},
		{`"pass":{"frames":[`, `"cpu":`, `"pace":`, `"allocations":`, `"allocated":`},
		{`"breakdown":{"stages":[{"name":"pose","wall":`, `"overlay-show-colors"`, `"encode":{"wall":`, `"png_bytes":`},
	} {
		var got json.RawMessage
		if err := replies.Decode(&got); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(string(got), want) {
				t.Errorf("%s lacks %s", got, want)
			}
		}
	}
}
