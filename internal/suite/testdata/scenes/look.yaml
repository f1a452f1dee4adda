# Textures, shadows, materials, translucency, the sky, fog and tone mapping.
size: [640, 360]
fps: 10
duration: 1
environment:
  sun: {direction: [0.7, -0.8, -0.4], intensity: 1.6}
  sky: {}
  fog: {start: 7, end: 30}
  tone_map: true
screen:
  layout: free
  free_camera: [{at: 0, position: [0.4, 2.4, 5.5], target: [0, 0.6, 0], fov: 50}]
objects:
  - {shape: plane, scale: [80, 1, 80], rotation: [0, 20, 0], texture: tiles.png, texture_repeat: 30}
  - {shape: sphere, position: [-2.6, 0.7, 0], scale: 1.4, color: "#f2c14e", metallic: 1, roughness: 0.3}
  - {shape: box, position: [-0.7, 0.6, -1], scale: 1.2, spin: [0, 200, 0], texture: tiles.png, pixelated: true}
  - {shape: cone, position: [3, 0.7, -0.5], scale: [-1, 1.4, 1], color: "#402060", emissive: "#c04010"}
  - {shape: cylinder, position: [-6, 1.5, -6], scale: [1, 3, 1], color: "#c84848", repeat: {count: 5, step: [4, 0, -4]}}
  - {shape: sphere, position: [0.8, 0.7, 1], scale: 1.4, color: "#40c0ff", opacity: 0.5, roughness: 0.2}
  - {shape: box, position: [1.6, 0.5, 1.6], rotation: [0, 35, 0], color: "#ff40a0", opacity: 0.4, double_sided: true}
  - {shape: plane, position: [-1.2, 0.6, 2], rotation: [80, 0, 0], texture: ring.png, unlit: true}
