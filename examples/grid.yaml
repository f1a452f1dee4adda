# Four players with a cell each. The cells fuse into one view when they gather, and part again.
fps: 30
environment:
  sun: {direction: [0.75, -0.9, -0.55], color: "#ffeccb"}
  sky: {zenith: "#3f8fe8", horizon: "#dcecf5"}
screen:
  layout: grid
  fov: 55
  grid: {distance: 7, height: 3.5}
  merge: {enabled: true, merge_distance: 5, split_distance: 11, duration: 0.6}
objects:
  - {model: ../demo/models/island.ply, cast_shadow: false}
  - {model: ../demo/models/pine.ply, position: [0, 0, -4], scatter: {count: 30, seed: 2, radius: 19, inner_radius: 12, spacing: 2.5, avoid: [[0, 10, 20]]}}
  - name: Red
    group: player
    shape: capsule
    color: "#e0483c"
    ease: in-out
    path: [{at: 0.5, position: [-10, 0, -4]}, {at: 2.5, position: [-2, 0, -0.4]}, {at: 4, position: [-2, 0, -0.4]}, {at: 6, position: [-10, 0, -4]}]
  - name: Blue
    group: player
    shape: capsule
    color: "#3c78e0"
    ease: in-out
    path: [{at: 0.5, position: [5, 0, -10]}, {at: 2.5, position: [0.7, 0, -1.2]}, {at: 4, position: [0.7, 0, -1.2]}, {at: 6, position: [5, 0, -10]}]
  - name: Gold
    group: player
    shape: capsule
    color: "#f5b82e"
    ease: in-out
    path: [{at: 0.5, position: [-5, 0, 10]}, {at: 2.5, position: [-0.7, 0, 1.2]}, {at: 4, position: [-0.7, 0, 1.2]}, {at: 6, position: [-5, 0, 10]}]
  - name: Violet
    group: player
    shape: capsule
    color: "#9a5be0"
    ease: in-out
    path: [{at: 0.5, position: [10, 0, 4]}, {at: 2.5, position: [2, 0, 0.4]}, {at: 4, position: [2, 0, 0.4]}, {at: 6, position: [10, 0, 4]}]
