# One object is the whole level, and its wall hides the first player.
screen: {camera_offset: [0, 6, 7]}
objects:
  - {group: player, shape: capsule, color: red, position: [-2, 0, 0]}
  - {group: player, shape: capsule, color: blue, position: [3, 0, 1]}
  - shape: plane
    scale: 20
    color: "#9fbf90"
    children:
      - {shape: box, position: [-0.17, 0.1, 0.09], scale: [0.4, 0.2, 0.03], color: "#c0b0a0"}
      - {shape: box, position: [0, 0.1, -0.2], scale: [0.8, 0.2, 0.03], color: "#a0b0c0"}
