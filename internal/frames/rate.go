package frames

import (
	"fmt"
	"math/big"
	"strconv"
)

// Rate is Num/Den frames a second. The zero value means that the rate is not known.
type Rate struct{ Num, Den int }

// UnmarshalText reads a number or a ratio, such as "60", "12.5" or "30000/1001".
func (r *Rate) UnmarshalText(text []byte) error {
	ratio, ok := new(big.Rat).SetString(string(text))
	if !ok || ratio.Sign() <= 0 || ratio.Num().BitLen() > 31 || ratio.Denom().BitLen() > 31 {
		return fmt.Errorf("%q is not a frame rate such as 60 or 30000/1001", text)
	}
	*r = Rate{int(ratio.Num().Int64()), int(ratio.Denom().Int64())}
	return nil
}

func (r Rate) String() string {
	if r.Den == 1 {
		return strconv.Itoa(r.Num)
	}
	return fmt.Sprintf("%d/%d", r.Num, r.Den)
}

// PerSecond returns the rate as a number.
func (r Rate) PerSecond() float64 { return float64(r.Num) / float64(r.Den) }

// Time returns the time of a frame, in seconds.
func (r Rate) Time(frame int) float64 { return float64(frame) * float64(r.Den) / float64(r.Num) }
