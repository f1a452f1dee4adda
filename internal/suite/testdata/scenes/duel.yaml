# Two players on a plain floor, for the layouts and the debug modes. They start merged.
size: [640, 360]
fps: 10
environment: {background: "#5291dd", sun: {shadows: false}}
screen: {max_separation: 6, camera_offset: [0, 5, 7], fov: 50, split_line_thickness: 5}
objects:
  - {shape: plane, scale: [30, 1, 14], color: "#9db884"}
  - {shape: box, position: [-12, 0.5, -4], color: "#e8dcc0", repeat: {count: 9, step: [3, 0, 0.2]}}
  - {name: ada, group: player, shape: capsule, color: "#e0483c", path: [{at: 0, position: [-1, 0, 0]}, {at: 3, position: [-9, 0, 3]}]}
  - {name: bob, group: player, shape: capsule, color: "#3c78e0", path: [{at: 0, position: [1, 0, 0]}, {at: 3, position: [9, 0, -2]}]}
