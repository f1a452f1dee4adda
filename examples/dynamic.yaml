# The dynamic split for two: one view while they are close, and a line that turns with them once they part.
fps: 30
environment:
  sun: {direction: [0.75, -0.9, -0.55], color: "#ffeccb"}
  sky: {zenith: "#3f8fe8", horizon: "#dcecf5"}
screen:
  max_separation: 12
  camera_offset: [0, 9, 10]
  fov: 55
  split_line_thickness: 4
objects:
  - {model: ../demo/models/island.ply, cast_shadow: false}
  - {model: ../demo/models/pine.ply, scatter: {count: 50, seed: 1, radius: 23, inner_radius: 14, spacing: 2.5}}
  - model: ../demo/models/windmill.ply # fades when it hides a player
    position: [-3, 0, 4.5]
    scale: 0.7
    children: [{model: ../demo/models/sails.ply, position: [0, 4.9, 2], spin: [0, 0, -40]}]
  - name: Red
    group: player
    shape: capsule
    color: "#e0483c"
    spline: true
    path:
      - {at: 0, position: [-1, 0, 0]}
      - {at: 2, position: [-11, 0, 0]}
      - {at: 3.5, position: [-6, 0, -9]}
      - {at: 5, position: [7, 0, -8]}
      - {at: 7, position: [1, 0, 0]}
  - name: Blue
    group: player
    shape: capsule
    color: "#3c78e0"
    spline: true
    path:
      - {at: 0, position: [1, 0, 0]}
      - {at: 2, position: [11, 0, 0]}
      - {at: 3.5, position: [6, 0, 9]}
      - {at: 5, position: [-7, 0, 8]}
      - {at: 7, position: [-1, 0, 0]}
