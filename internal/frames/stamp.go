package frames

import (
	"encoding/json"
)

// StampKey is the keyword of the PNG text chunk that holds a frame's Stamp.
const StampKey = "Splitframe"

// Stamp says what a frame was made from. Each file carries its own, so that shards share no state
// and a frame cannot part from its record. It is stored as JSON: add fields, and never rename one.
type Stamp struct {
	// Inputs is a digest of all that decides the pixels, the frame's number aside.
	Inputs string `json:"inputs"`
	Frame  int    `json:"frame"`
	// Count is the length of the whole scene, in frames.
	Count int `json:"count"`
	// Rate is the frame rate, as Rate.UnmarshalText reads it.
	Rate        string `json:"fps"`
	Transparent bool   `json:"transparent,omitempty"`
}

// ParseStamp reads what String wrote. Any other text gives the zero Stamp.
func ParseStamp(text string) Stamp {
	var stamp Stamp
	if json.Unmarshal([]byte(text), &stamp) != nil {
		return Stamp{}
	}
	return stamp
}

func (s Stamp) String() string {
	text, _ := json.Marshal(s) // Strings and integers cannot fail.
	return string(text)
}
