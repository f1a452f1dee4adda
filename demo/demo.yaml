duration: 5
objects:
  - {shape: plane, scale: [200, 1, 200], color: "#7fb85a"}
  - {shape: cone, scale: [2, 4, 2], position: [0, 2, 0], color: "#2f7a4c", scatter: {count: 100, radius: 50, inner_radius: 5}}
  - {name: Pip, group: player, shape: capsule, color: "#e0483c", path: [{at: 0, position: [-1, 0, 0]}, {at: 2.5, position: [-20, 0, 6]}, {at: 5, position: [-1, 0, 0]}]}
  - {name: Juno, group: player, shape: capsule, color: "#3c78e0", path: [{at: 0, position: [1, 0, 0]}, {at: 2.5, position: [20, 0, -6]}, {at: 5, position: [1, 0, 0]}]}
