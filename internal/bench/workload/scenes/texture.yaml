# Bound by textures: every pixel filters a 1024 x 1024 image, near and far.
duration: 4
environment:
  sun: {shadows: false}
screen:
  max_separation: 14
  occlusion_fade: 0
objects:
  # The players circle each other, so the line takes every angle.
  - &player
    group: player
    shape: capsule
    color: "#e0483c"
    spline: true
    path: [{at: 0, position: [-20, 0, 0]}, {at: 1, position: [0, 0, 20]}, {at: 2, position: [20, 0, 0]}, {at: 3, position: [0, 0, -20]}, {at: 4, position: [-20, 0, 0]}]
  - <<: *player
    color: "#3c78e0"
    path: [{at: 0, position: [20, 0, 0]}, {at: 1, position: [0, 0, -20]}, {at: 2, position: [-20, 0, 0]}, {at: 3, position: [0, 0, 20]}, {at: 4, position: [20, 0, 0]}]
  - {shape: plane, scale: [600, 1, 600], color: "#c8d8a8", texture: paving.png, texture_repeat: 40}
  - shape: box
    position: [0, 1.2, 0]
    scale: 2.4
    texture: paving.png
    scatter: {count: 400, seed: 1, radius: 70, scale: [0.6, 1.4], colors: ["#f0c890", "#ffffff", "#e8a898"]}
