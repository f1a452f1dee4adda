# The dynamic split for five. Players who are close share a view, and the fifth joins late.
fps: 30
environment:
  sun: {direction: [0.75, -0.9, -0.55], color: "#ffeccb"}
  sky: {zenith: "#3f8fe8", horizon: "#dcecf5"}
screen:
  max_separation: 8
  split_line_thickness: 5
  split_line_color: white
  camera_offset: [0, 12, 9]
  fov: 55
objects:
  - {model: ../demo/models/island.ply, scale: [1.5, 1, 1.5], cast_shadow: false}
  - {model: ../demo/models/pine.ply, scatter: {count: 90, seed: 1, radius: 35, inner_radius: 21, spacing: 2.5}}
  - {model: ../demo/models/rock.ply, color: "#b9b4b4", scatter: {count: 60, seed: 2, radius: 30, inner_radius: 5}}
  - name: Red
    <<: &player {group: player, shape: capsule, ease: in-out}
    color: "#e0483c"
    path: [{at: 0, position: [-1.5, 0, -1]}, {at: 3, position: [-14, 0, -9]}, {at: 5, position: [-16, 0, 0]}, {at: 8, position: [-2, 0, -1]}]
  - name: Blue
    <<: *player
    color: "#3c78e0"
    path: [{at: 0, position: [1.5, 0, -1]}, {at: 3, position: [14, 0, -9]}, {at: 5, position: [5, 0, -16]}, {at: 8, position: [2, 0, -1]}]
  - name: Gold
    <<: *player
    color: "#f5b82e"
    path: [{at: 0, position: [-2.5, 0, 2]}, {at: 3, position: [-12, 0, 11]}, {at: 5, position: [-14, 0, 4]}, {at: 8, position: [-3, 0, 2]}]
  - name: Violet
    <<: *player
    color: "#9a5be0"
    path: [{at: 0, position: [2.5, 0, 2]}, {at: 3, position: [13, 0, 10]}, {at: 5, position: [17, 0, 1]}, {at: 8, position: [3, 0, 2]}]
  - name: Teal
    <<: *player
    color: "#1fa89a"
    join: 3.5
    path: [{at: 3.5, position: [-2, 0, 17]}, {at: 5, position: [2, 0, 16]}, {at: 8, position: [0, 0, 3]}]
overlays:
  labels: [{player: all, size: 44, color: white}]
