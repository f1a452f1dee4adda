# Two players part over 120 small frames. Every script starts with a copy of this file.
size: [64, 36]
duration: 2
environment: {background: "#102030"}
screen: {keep_on_screen: false, split_line_thickness: 1}
objects:
  - {shape: plane, scale: [200, 1, 12], color: "#28c83c", unlit: true}
  - {name: ada, group: player, shape: capsule, color: "#ff0000", path: [{at: 0, position: [-6, 0, 0]}, {at: 2, position: [-24, 0, 0]}]}
  - {name: bob, group: player, shape: capsule, color: "#0000ff", path: [{at: 0, position: [6, 0, 0]}, {at: 2, position: [24, 0, 0]}]}
