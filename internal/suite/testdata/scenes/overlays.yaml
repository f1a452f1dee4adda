# Text, a logo, each effect, a fade, and a wall that fades because it hides a player.
size: [640, 360]
fps: 10
duration: 4
environment: {sun: {shadows: false}}
screen: {max_separation: 6, camera_offset: [0, 5, 7], fov: 50, smoothing: 0.2, split_line_color: "#ffffff"}
objects:
  - {shape: plane, scale: [40, 1, 30], texture: tiles.png, texture_repeat: 4}
  - {shape: box, position: [-6.6, 1, 3], scale: [1.5, 2, 0.3], color: "#101010"}
  - {name: Ada, group: player, shape: capsule, color: "#e0483c", position: [-7, 0, 2]}
  - {name: Bob, group: player, shape: capsule, color: "#3c78e0", path: [{at: 0, position: [7, 0, -1]}, {at: 4, position: [5, 0, -6]}]}
timeline:
  - {at: 1, until: 2, effect: {kind: haze, players: [Ada]}}
  - {at: 1, until: 2, effect: {kind: hue_cycle, players: [Bob]}}
  - {at: 2, until: 3, effect: {kind: tint, players: [Ada], color: "#2040ff", strength: 0.6}}
  - {at: 2.3, until: 3, effect: {kind: flash, players: [Bob]}}
  - {at: 3, over: 1, fade_to: "#301050"}
overlays:
  labels: [{player: Ada, size: 36}, {player: Bob, place: corner, size: 36}]
  titles: [{text: "Splitframe Ågé&", until: 1, size: 64, outline: 4, shadow: 6}]
  captions: [{text: "Two lines\nof a caption", at: 2, size: 32}]
  logo: {image: ring.png, height: 70}
