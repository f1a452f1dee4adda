# Fixed halves, switched from rows to columns on the timeline. Text is drawn once over the whole frame.
fps: 30
environment:
  sun: {direction: [0.75, -0.9, -0.55], color: "#ffeccb"}
  sky: {zenith: "#3f8fe8", horizon: "#dcecf5"}
screen:
  layout: rows
  camera_offset: [0, 6, 11]
  fov: 55
objects:
  - {model: ../demo/models/island.ply, cast_shadow: false}
  - {model: ../demo/models/rock.ply, color: "#b9b4b4", scatter: {count: 50, seed: 1, radius: 23, inner_radius: 13.5, scale: [1, 3]}}
  - name: Red
    group: player
    shape: capsule
    color: "#e0483c"
    spline: true
    path: [{at: 0, position: [-11, 0, 0]}, {at: 2.5, position: [-8, 0, -8]}, {at: 5, position: [0, 0, -11]}]
  - name: Blue
    group: player
    shape: capsule
    color: "#3c78e0"
    path: [{at: 0, position: [11, 0, 0]}, {at: 5, position: [-2, 0, 0]}]
timeline:
  - {at: 2.2, over: 0.6, screen: {layout: columns}}
overlays:
  labels:
    - {player: Red, text: PLAYER 1, place: corner, size: 56, outline: 4, outline_color: white}
    - {player: Blue, text: PLAYER 2, place: corner, size: 56, outline: 4, outline_color: white}
  captions:
    - {text: No divider cuts this caption, at: 3}
