# Bound by fill: a few large triangles in flat colours, which overlap.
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
  - {shape: plane, scale: [600, 1, 600], color: "#b8bcc4"}
  - shape: box
    position: [0, 1, 0]
    scale: [5, 2, 1.5]
    scatter: {count: 300, seed: 1, radius: 70, scale: [0.6, 1.5], colors: ["#e8b86d", "#8fc1a9", "#d98d8d", "#8fa8d8"]}
