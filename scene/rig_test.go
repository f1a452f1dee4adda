package scene

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"math"
)

type rigBuild int

const (
	withKnees rigBuild = iota
	// withoutKnees moves each leg as one piece.
	withoutKnees
	// looseShins hangs the shins from the body, and has the clips carry them along with the knees.
	looseShins
)

// rigGLTF is a skinned biped 2 high, with hips at 1, thighs and shins of 0.46, and ankles at 0.1.
// Its nodes have no names. In Walk each foot is down for 60% of 1 s and goes back 0.6, and in Run
// for 30% of 0.6 s and 0.7. Wave stands with the feet forward, Float has them 0.1 above
// the ground, and Dangle 0.4 below it.
func rigGLTF(build rigBuild) string {
	type object = map[string]any
	var data []byte
	var accessors []object
	add := func(kind string, width, componentType int, values any, count int) int {
		accessors = append(accessors, object{"bufferView": 0, "byteOffset": len(data), "componentType": componentType, "count": count / width, "type": kind})
		data, _ = binary.Append(data, binary.LittleEndian, values)
		return len(accessors) - 1
	}
	floats := func(kind string, width int, v []float32) int { return add(kind, width, 5126, v, len(v)) }

	const bone, ankleHeight = 0.46, 0.1
	nodes := []object{{"translation": []float64{0, 2*bone + ankleHeight, 0}, "children": []int{1, 4}}}
	var positions, weights, unbind []float32
	var joints []uint16
	// slab gives a joint at a height two triangles: a level plate if it has a length, or else an upright one.
	slab := func(x, y, low, high, back, front float32) {
		for _, c := range [][3]float32{{-0.06, low, back}, {0.06, low, back}, {0.06, high, front}, {-0.06, low, back}, {0.06, high, front}, {-0.06, high, front}} {
			positions, weights = append(positions, x+c[0], c[1], c[2]), append(weights, 1, 0, 0, 0)
			joints = append(joints, uint16(len(unbind)/16), 0, 0, 0)
		}
		unbind = append(unbind, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, 0, 1)
	}
	slab(0, 2*bone+ankleHeight, 1, 2, 0, 0)
	for _, x := range []float32{0.15, -0.15} {
		nodes = append(nodes, object{"translation": []float32{x, 0, 0}, "children": []int{len(nodes) + 1}},
			object{"translation": []float64{0, -bone, 0}, "children": []int{len(nodes) + 2}}, object{"translation": []float64{0, -bone, 0}})
		slab(x, 2*bone+ankleHeight, bone+ankleHeight, 1, 0, 0)
		slab(x, bone+ankleHeight, ankleHeight, bone+ankleHeight, 0, 0)
		slab(x, ankleHeight, 0, 0, -0.06, 0.16)
	}

	if build == looseShins {
		nodes[0]["children"], nodes[1]["children"], nodes[4]["children"] = []int{1, 2, 4, 5}, []int{}, []int{}
	}

	// clip takes the height of the hips, and where an ankle is at each share of its cycle.
	clip := func(name string, seconds, hips float64, ankle func(share float64) (forward, up float64)) object {
		const keys = 60
		var times, heights []float32
		var turns [6][]float32
		var knees [2][]float32
		for i := range keys + 1 {
			times, heights = append(times, float32(seconds*float64(i)/keys)), append(heights, 0, float32(hips), 0)
			for leg := range 2 {
				forward, up := ankle(math.Mod(float64(i)/keys+0.5*float64(leg), 1))
				drop := hips - ankleHeight - up
				lean, bend := math.Atan2(forward, drop), math.Acos(math.Hypot(forward, drop)/(2*bone))
				angles := []float64{-lean - bend, 2 * bend, lean - bend}
				if build == withoutKnees { // the body sinks to stay on the leg that pushes
					angles = []float64{-lean, 0, 0}
					if up == 0 {
						heights[3*i+1] = float32((2*bone+ankleHeight)*math.Cos(lean) + max(0.06*math.Sin(lean), -0.16*math.Sin(lean)))
					}
				}
				if build == looseShins {
					angles[1] += angles[0]
					knees[leg] = append(knees[leg], 0.15-0.3*float32(leg), float32(-bone*math.Cos(angles[0])), float32(-bone*math.Sin(angles[0])))
				}
				for j, angle := range angles {
					turns[3*leg+j] = append(turns[3*leg+j], float32(math.Sin(angle/2)), 0, 0, float32(math.Cos(angle/2)))
				}
			}
		}
		input := floats("SCALAR", 1, times)
		samplers := []object{{"input": input, "output": floats("VEC3", 3, heights)}}
		channels := []object{{"sampler": 0, "target": object{"node": 0, "path": "translation"}}}
		for j, turn := range turns {
			samplers = append(samplers, object{"input": input, "output": floats("VEC4", 4, turn)})
			channels = append(channels, object{"sampler": j + 1, "target": object{"node": j + 1, "path": "rotation"}})
		}
		for leg, knee := range knees {
			if knee != nil {
				channels = append(channels, object{"sampler": len(samplers), "target": object{"node": 2 + 3*leg, "path": "translation"}})
				samplers = append(samplers, object{"input": input, "output": floats("VEC3", 3, knee)})
			}
		}
		return object{"name": name, "samplers": samplers, "channels": channels}
	}
	stride := func(down, length, lift float64) func(float64) (float64, float64) {
		return func(share float64) (float64, float64) {
			if share <= down {
				return length * (0.5 - share/down), 0
			}
			// It leaves and meets the ground at the ground's speed.
			u := (share - down) / (1 - down)
			return length * (u*u*(3-2*u) - 0.5 - (1-down)/down*u*(1-u)*(1-2*u)), lift * math.Sin(math.Pi*u)
		}
	}
	clips := []object{
		clip("Idle", 1, 1, func(float64) (float64, float64) { return 0, 0 }),
		clip("Wave", 1, 0.9, func(float64) (float64, float64) { return 0.2, 0 }),
		clip("Float", 1, 1.1, func(float64) (float64, float64) { return 0, 0.1 }),
		clip("Dangle", 1, 0.6, func(float64) (float64, float64) { return 0, -0.4 }),
		clip("Walk", 1, 0.94, stride(0.6, 0.6, 0.12)),
		clip("Run", 0.6, 0.85, stride(0.3, 0.7, 0.3)),
	}
	attributes := object{"POSITION": floats("VEC3", 3, positions), "WEIGHTS_0": floats("VEC4", 4, weights), "JOINTS_0": add("VEC4", 4, 5123, joints, len(joints))}
	skin := object{"joints": []int{0, 1, 2, 3, 4, 5, 6}, "inverseBindMatrices": floats("MAT4", 16, unbind)}
	text, _ := json.Marshal(object{
		"asset": object{"version": "2.0"}, "scenes": []object{{"nodes": []int{0, 7}}}, "nodes": append(nodes, object{"mesh": 0, "skin": 0}),
		"meshes": []object{{"primitives": []object{{"attributes": attributes}}}}, "skins": []object{skin}, "animations": clips, "accessors": accessors,
		"bufferViews": []object{{"buffer": 0, "byteLength": len(data)}},
		"buffers":     []object{{"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)}},
	})
	return string(text)
}
