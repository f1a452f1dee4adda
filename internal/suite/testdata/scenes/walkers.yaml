# Planted feet: through starts, corners and stops, mirrored in a group, turning on the spot, and let go in a walk sideways.
size: [640, 360]
fps: 10
duration: 8
screen:
  layout: free
  free_camera: [{at: 0, position: [0, 1.8, 5.5], target: [0, 0.6, 0], fov: 40}]
define:
  - &walker {model: walker.glb, animation: {walk: Walk}}
objects:
  - {shape: plane, scale: [14, 1, 10], color: "#c8c8c8"}
  - <<: *walker
    color: tomato
    repeat: {count: 2, delay: 0.9, step: [0, 0, -1.5]}
    path: [{at: 0.5, position: [-3, 0, 1]}, {at: 3.2, position: [-1, 0, 1]}, {at: 4.5, position: [-1, 0, 0]}, {at: 7, position: [-1, 0, 1.5], ease: in-out}]
  - children: [{<<: *walker, color: gold, position: [0.3, 0, 0], scale: [-1.1, 1, 0.9]}]
    spline: true
    loop: true
    path: [{at: 0, position: [0, 0, 0]}, {at: 2, position: [1, 0, -2]}, {at: 4, position: [1.2, 0, 1]}, {at: 5, position: [0, 0, 0]}]
  - {<<: *walker, color: skyblue, position: [2.5, 0, 1], path: [{at: 2, rotation: [0, 0, 0]}, {at: 4, rotation: [0, 200, 0]}]}
  - {<<: *walker, color: orchid, rotation: [0, 0, 0], path: [{at: 1, position: [4, 0, -2]}, {at: 6, position: [-1, 0, -3]}]}
