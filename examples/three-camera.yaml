# A shared camera while close, then one that holds each player in the middle of its side.
# An effect covers the side of each player that it is on.
fps: 30
environment:
  sun: {direction: [0.75, -0.9, -0.55], color: "#ffeccb"}
  sky: {zenith: "#3f8fe8", horizon: "#dcecf5"}
screen:
  preset: three-camera
  max_separation: 10
  camera_offset: [0, 12, 8]
  fov: 50
  split_line_thickness: 6
objects:
  - {shape: plane, scale: 90, color: "#8f8aa8"}
  - {shape: plane, position: [-30, 0.01, -21], scale: 2.8, color: "#d8d2e4", repeat: [{count: 21, step: [3, 0, 0]}, {count: 15, step: [0, 0, 3]}]}
  - {shape: box, position: [-18, 0.6, -13], scale: [1.2, 1.2, 5], color: "#e8963c", repeat: [{count: 7, step: [6, 0, 0]}, {count: 2, step: [0, 0, 26]}]}
  - {model: ../demo/models/pine.ply, scatter: {count: 16, seed: 1, area: [44, 22], inner_radius: 4, spacing: 4, scale: [0.4, 0.55], avoid: [[-11, 2, 5], [11, 0, 5], [-7, 8, 4], [7, -7, 4], [-5, 2, 4], [5, 0, 4]]}}
  - name: Red
    group: player
    shape: capsule
    color: "#e0483c"
    spline: true
    path: [{at: 0, position: [-1, 0, 0]}, {at: 2, position: [-11, 0, 0]}, {at: 4, position: [-7, 0, 8]}, {at: 7, position: [-1, 0, 1]}]
  - name: Blue
    group: player
    shape: capsule
    color: "#3c78e0"
    spline: true
    path: [{at: 0, position: [1, 0, 0]}, {at: 2, position: [11, 0, 0]}, {at: 4, position: [7, 0, -8]}, {at: 7, position: [1, 0, -1]}]
timeline:
  - {at: 1.5, until: 4.5, effect: {kind: haze, players: [Red], strength: 0.75}}
  - {at: 3, until: 6.5, effect: {kind: hue_cycle, players: [Blue]}}
  - {at: 5, until: 6.5, effect: {kind: hue_cycle, players: [Red]}}
