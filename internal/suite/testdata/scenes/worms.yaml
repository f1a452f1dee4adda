# Skinning, morph targets, a normal map and a cross-fade, with their shadows.
size: [640, 360]
fps: 10
duration: 2
screen:
  layout: free
  free_camera: [{at: 0, position: [0, 2.2, 5], target: [0, 0.9, 0], fov: 45}]
objects:
  - {shape: plane, scale: [12, 1, 8], color: "#c8c8c8"}
  - {model: worm.glb, position: [-2, 0, 0], animation: Bend}
  - {model: worm.glb, position: [-0.7, 0, 0], animation: Swell}
  - {model: worm.glb, position: [0.9, 0, 0], scale: [-1, 1, 1], animation: Both}
  - {name: changing, model: worm.glb, position: [2.7, 0, 0], animation: Bend}
timeline:
  - {at: 0.4, over: 1, object: changing, animation: Swell}
