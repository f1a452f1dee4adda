package inflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"testing"
)

func deflate(data []byte, level int) []byte {
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, level)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

// sample mixes literals, skewed enough for codes of every width, with matches of every distance and length.
func sample(random *rand.Rand, size int) []byte {
	spread := []float64{0.5, 3, 20, 500}[random.IntN(4)]
	var data []byte
	for len(data) < size {
		for range random.IntN(40) {
			data = append(data, byte(int(random.ExpFloat64()*spread)))
		}
		if back := 1 + random.IntN(1<<random.IntN(16)); back <= len(data) {
			for range random.IntN(1 << random.IntN(10)) {
				data = append(data, data[len(data)-back])
			}
		}
	}
	return data[:size]
}

var levels = []int{flate.HuffmanOnly, flate.NoCompression, flate.BestSpeed, 6}

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var d Decoder
	var out []byte
	for range 100 {
		want := sample(random, random.IntN(1<<random.IntN(19)))
		for _, level := range levels {
			var err error
			if out, err = d.Decode(out, deflate(want, level), len(want)); err != nil || !bytes.Equal(out, want) {
				t.Fatalf("%d bytes at level %d came back wrong: %v", len(want), level, err)
			}
		}
	}
}

func TestWrongSizeIsRefused(t *testing.T) {
	data := sample(rand.New(rand.NewPCG(3, 4)), 5000)
	for _, level := range levels {
		stream := deflate(data, level)
		for _, size := range []int{0, 100, 4999, 5001} {
			if _, err := new(Decoder).Decode(nil, stream, size); err == nil {
				t.Errorf("level %d: 5000 bytes passed for %d", level, size)
			}
		}
		for n := range stream {
			if _, err := new(Decoder).Decode(nil, stream[:n], len(data)); err == nil {
				t.Fatalf("level %d: %d of %d bytes were enough", level, n, len(stream))
			}
		}
	}
}

// agree holds the decoder against compress/flate, and watches the memory on both sides of its buffer.
func agree(t *testing.T, stream []byte) {
	want, wantErr := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(stream)), 1<<24))
	if len(want) == 1<<24 {
		return
	}
	const fence = 1024
	memory := bytes.Repeat([]byte{0xa5}, fence+len(want)+Slack+fence)
	got, err := new(Decoder).Decode(memory[fence:fence:len(memory)-fence], bytes.Clone(stream), len(want))
	if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
		t.Fatalf("got error %v, and compress/flate %v, for %x", err, wantErr, stream)
	}
	if bytes.Count(memory[:fence], []byte{0xa5})+bytes.Count(memory[len(memory)-fence:], []byte{0xa5}) != 2*fence {
		t.Fatalf("wrote outside the buffer for %x", stream)
	}
}

func TestDamagedStreams(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 200 {
		stream := deflate(sample(random, random.IntN(3000)), levels[i%len(levels)])
		for range 15 {
			damaged := bytes.Clone(stream)
			damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
			agree(t, damaged)
		}
	}
}

func TestFixedCodes(t *testing.T) {
	got, err := new(Decoder).Decode(nil, []byte{0x4b, 0x4c, 0x4a, 0x4e, 0x44, 0x45, 0x00}, 18) // from zlib
	if err != nil || string(got) != "abcabcabcabcabcabc" {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzDecode(f *testing.F) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, level := range levels {
		f.Add(deflate(sample(random, 600), level))
	}
	f.Add([]byte{0x4b, 0x4c, 0x4a, 0x4e, 0x44, 0x45, 0x00})
	f.Fuzz(agree)
}
