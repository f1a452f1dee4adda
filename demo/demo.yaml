# The built-in demo: two friends part, circle each other round an island, and meet again.
# The models come from demo/sculpt. The players are made of built-in shapes.
fps: 30
duration: 12

environment:
  sun: {direction: [0.7, -0.95, -0.55], color: "#ffeccb", intensity: 1.05}
  sky: {zenith: "#2f8cf0", horizon: "#c8e8fa", ground: "#c8e0e8", light: 0.75}
  fog: {start: 30, end: 330}

screen:
  max_separation: 9
  camera_offset: [0, 3.5, 9.8]
  fov: 56
  smoothing: 0.12
  split_line_thickness: 5
  split_line_color: "#fffaf0"

# The cameras rise while the players circle, so that neither is behind the other.
timeline:
  - {at: 3.3, over: 1.6, screen: {camera_offset: [0, 8.5, 8]}}
  - {at: 6.3, over: 1.8, screen: {camera_offset: [0, 3.5, 9.8]}}

define:
  # Limbs swing about their tops.
  stride: &stride
    loop: true
    ease: in-out
    path: [{at: 0, rotation: [-42, 0, 0]}, {at: 0.25, rotation: [42, 0, 0]}, {at: 0.5, rotation: [-42, 0, 0]}]
  counter: &counter
    loop: true
    ease: in-out
    path: [{at: 0, rotation: [42, 0, 0]}, {at: 0.25, rotation: [-42, 0, 0]}, {at: 0.5, rotation: [42, 0, 0]}]
  clearings: &clearings [[0, 24, 21], [-12.5, -12, 5], [-5.5, -17, 4], [2, -20, 5.5], [8.5, -16, 4], [12.5, -19, 4], [17.5, -4, 6], [-14.5, -3.5, 3], [14.8, -10, 5]]
  roads: &roads [[0, 0, 3.3], [0, -6.3, 3.3], [-4, 0, 1.7], [-6, 0, 1.7], [-8, 0, 1.7], [4, 0, 1.7], [6, 0, 1.7], [8, 0, 1.7]]
  tree: &tree [{model: models/trunk.ply, color: white}, {model: models/crown.ply}]
  flower: &flower [{model: models/tuft.ply, color: white}, {model: models/petals.ply}]
  blooms: &blooms ["#ffffff", "#ffffff", "#ffd84a", "#ff8fb0", "#b9a0ff"]

objects:
  - name: Ember
    group: player
    color: "#f47a2a"
    spline: true
    path:
      - {at: 0, position: [-0.9, 0, -2]}
      - {at: 0.8, position: [-1.3, 0, -0.3]}
      - {at: 1.7, position: [-4.2, 0, 0.3]}
      - {at: 2.8, position: [-9.8, 0, 1]}
      - {at: 3.8, position: [-9.2, 0, 6]}
      - {at: 4.9, position: [-4, 0, 10.2]}
      - {at: 6.2, position: [4, 0, 10.2]}
      - {at: 7.3, position: [9.2, 0, 6]}
      - {at: 8.3, position: [9.8, 0, 1]}
      - {at: 9.7, position: [4, 0, -0.4]}
      - {at: 11, position: [1.5, 0, 0]}
      - {at: 12, position: [1, 0, 1.4]}
    children:
      - loop: true
        path: [{at: 0, position: [0, -0.02, 0]}, {at: 0.125, position: [0, 0.1, 0], ease: out}, {at: 0.25, position: [0, -0.02, 0], ease: in}]
        children:
          - {shape: sphere, position: [0, 0.85, 0], scale: [0.8, 0.95, 0.72]}
          - {shape: sphere, position: [0, 0.82, 0.12], scale: [0.58, 0.72, 0.56], color: &cream "#ffe9c4"}
          - {shape: sphere, position: [0, 1.62, 0.04], scale: [1.1, 0.9, 0.95]}
          - {shape: sphere, position: [0, 1.49, 0.22], scale: [0.92, 0.56, 0.72], color: *cream}
          - {shape: sphere, position: [0, 1.52, 0.52], scale: [0.36, 0.26, 0.42], color: *cream}
          - {shape: sphere, position: [0, 1.57, 0.73], scale: 0.13, color: &ink "#2a2438"}
          - {shape: sphere, position: [-0.22, 1.75, 0.44], scale: [0.13, 0.19, 0.1], color: *ink, repeat: [{count: 2, step: [0.44, 0, 0]}]}
          - {shape: cone, position: [-0.34, 2.2, 0], rotation: [0, 0, 16], scale: [0.46, 0.6, 0.3]}
          - {shape: cone, position: [0.34, 2.2, 0], rotation: [0, 0, -16], scale: [0.46, 0.6, 0.3]}
          - {shape: cone, position: [-0.33, 2.17, 0.08], rotation: [0, 0, 16], scale: [0.28, 0.42, 0.18], color: *ink}
          - {shape: cone, position: [0.33, 2.17, 0.08], rotation: [0, 0, -16], scale: [0.28, 0.42, 0.18], color: *ink}
          - {shape: sphere, position: [0, 1.2, 0], scale: [0.82, 0.26, 0.78], color: "#1fa89a"}
          - position: [0, 0.62, -0.25]
            loop: true
            ease: in-out
            path: [{at: 0, rotation: [32, -20, 0]}, {at: 0.25, rotation: [32, 20, 0]}, {at: 0.5, rotation: [32, -20, 0]}]
            children:
              - {shape: sphere, position: [0, 0, -0.45], scale: [0.5, 0.5, 1]}
              - {shape: sphere, position: [0, 0, -0.84], scale: [0.36, 0.36, 0.5], color: *cream}
          - {<<: *stride, position: [-0.42, 1.08, 0], children: &paw [{shape: sphere, position: [0, -0.22, 0], scale: [0.22, 0.56, 0.22]}]}
          - {<<: *counter, position: [0.42, 1.08, 0], children: *paw}
          - <<: *counter
            position: [-0.19, 0.55, 0]
            children: &leg
              - {shape: sphere, position: [0, -0.2, 0], scale: [0.26, 0.56, 0.26]}
              - {shape: sphere, position: [0, -0.44, 0.06], scale: [0.28, 0.22, 0.4], color: "#5a3a34"}
          - {<<: *stride, position: [0.19, 0.55, 0], children: *leg}

  - name: Bolt
    group: player
    color: "#3f86f0"
    roughness: 0.4
    spline: true
    path:
      - {at: 0, position: [0.9, 0, -2], rotation: [0, 0, 0]}
      - {at: 0.8, position: [1.3, 0, -0.3], rotation: [0, 10, 0]}
      - {at: 1.7, position: [4.2, 0, 0.2], rotation: [0, 55, 0]}
      - {at: 2.8, position: [9.8, 0, -0.6], rotation: [0, 5, 0]}
      - {at: 3.8, position: [9.2, 0, -6], rotation: [0, -45, 0]}
      - {at: 4.9, position: [4, 0, -10.4], rotation: [0, -45, 0]}
      - {at: 6.2, position: [-4, 0, -10.4], rotation: [0, -20, 0]}
      - {at: 7.3, position: [-9.2, 0, -6], rotation: [0, 15, 0]}
      - {at: 8.3, position: [-9.8, 0, -1], rotation: [0, 45, 0]}
      - {at: 9.7, position: [-4, 0, -0.4], rotation: [0, 65, 0]}
      - {at: 11, position: [-1.5, 0, 0], rotation: [0, 50, 0]}
      - {at: 12, position: [-1, 0, 1.4], rotation: [0, 15, 0]}
    children:
      - loop: true
        ease: in-out
        path: [{at: 0, position: [0, 0.1, 0]}, {at: 0.5, position: [0, 0.3, 0]}, {at: 1, position: [0, 0.1, 0]}]
        children:
          - {shape: sphere, position: [0, 0.72, 0], scale: [0.9, 0.9, 0.8]}
          - {shape: sphere, position: [0, 0.74, 0.24], scale: [0.5, 0.5, 0.4], color: "#ffd04a"}
          - {shape: cone, position: [0, 0.14, 0], rotation: [180, 0, 0], scale: [0.34, 0.4, 0.34], color: &glow "#8ff4ff", unlit: true}
          - {shape: sphere, position: [0, 1.56, 0], scale: [1.2, 0.95, 1], color: "#f4f7ff"}
          - {shape: sphere, position: [0, 1.56, 0.2], scale: [0.96, 0.62, 0.72], color: *ink}
          - {shape: sphere, position: [-0.18, 1.59, 0.51], scale: [0.15, 0.24, 0.1], color: *glow, unlit: true, repeat: [{count: 2, step: [0.36, 0, 0]}]}
          - {shape: cylinder, position: [0, 1.56, 0], rotation: [0, 0, 90], scale: [0.4, 1.32, 0.4]}
          - {shape: cylinder, position: [0, 2.15, 0], scale: [0.05, 0.35, 0.05], color: *ink}
          - {shape: sphere, position: [0, 2.36, 0], scale: 0.2, color: "#ff5a4a"}
          - {<<: *stride, position: [-0.55, 1, 0], color: "#f4f7ff", children: *paw}
          - {<<: *counter, position: [0.55, 1, 0], color: "#f4f7ff", children: *paw}

  # The island and its buildings.
  - {model: models/island.ply, cast_shadow: false}
  - model: models/windmill.ply
    position: [-13, 0, -13.5]
    rotation: [0, 20, 0]
    scale: 0.9
    children: [{model: models/sails.ply, position: [0, 4.9, 2], spin: [0, 0, -30]}]
  - {model: models/cottage.ply, position: [8.5, 0, -16.5], rotation: [0, -28, 0]}
  - {model: models/cottage.ply, position: [-5.5, 0, -17.5], rotation: [0, 20, 0], scale: 0.85}
  - {model: models/cottage.ply, position: [18, 0, -6], rotation: [0, -50, 0], scale: 0.9}
  - {model: models/lighthouse.ply, position: [19, 0, -36]}
  - {rotation: [0, 18, 0], children: [{model: models/fence.ply, position: [0, 0, -13], repeat: [{count: 3, turn: -8.8}, {count: 4, turn: 62}]}]}
  - {model: models/rock.ply, position: [0, 0.01, 0], scale: [0.2, 0.08, 0.2], color: "#d9bd88", cast_shadow: false, scatter: {count: 120, seed: 9, radius: 11.9, inner_radius: 10.1, scale: [0.5, 1.4]}}

  # What grows on it.
  - {model: models/pine.ply, scatter: {count: 34, seed: 3, radius: 22.5, inner_radius: 15.5, spacing: 2.1, scale: [0.6, 1.1], avoid: *clearings}}
  - {children: *tree, scatter: {count: 10, seed: 5, radius: 21, inner_radius: 14.5, spacing: 4, scale: [0.8, 1.1], avoid: *clearings, colors: ["#8fcf4a", "#6fbf4a", "#ffc247"]}}
  - {children: *tree, position: [-14.5, 0, -3.5], color: &blossom "#ffb8cc"}
  - {children: *tree, position: [-5.6, 0, -4.2], scale: 0.75, color: *blossom}
  - {children: *tree, position: [14.8, 0, -10], scale: 0.9, color: "#ffc247"}
  - {model: models/rock.ply, scatter: {count: 40, seed: 1, radius: 23, inner_radius: 13.5, scale: [0.9, 1.8], colors: ["#5fae4a", "#4f9f4f", "#79bd4a"]}}
  - {model: models/rock.ply, scatter: {count: 36, seed: 2, radius: 24, inner_radius: 12.8, scale: [0.3, 1.1]}, color: "#b9b4b4"}
  - {position: [0, 0, -6.3], children: [{model: models/rock.ply, color: "#c4bfbc", scatter: {count: 12, seed: 3, radius: 3.1, inner_radius: 2.8, scale: [0.3, 0.7]}}]}
  - {model: models/mushroom.ply, scatter: {count: 26, seed: 4, radius: 19, inner_radius: 12.7, scale: [0.7, 1.4]}}
  - {model: models/mushroom.ply, position: [4.5, 0, 5], scatter: {count: 3, seed: 4, radius: 0.9, spacing: 0.6, scale: [0.8, 1.7]}}
  - {model: models/mushroom.ply, position: [-7.4, 0, 3.4], scatter: {count: 2, seed: 2, radius: 0.6, spacing: 0.5, scale: [0.7, 1.3]}}
  - {model: models/tuft.ply, scatter: {count: 260, seed: 5, radius: 23, inner_radius: 12.5, scale: [0.8, 1.4]}}
  - {model: models/tuft.ply, scatter: {count: 150, seed: 6, radius: 9.5, scale: [0.7, 1.2], avoid: *roads}}
  - {children: *flower, position: [7.3, 0, 3], scatter: {count: 20, seed: 2, radius: 1.2, spacing: 0.3, scale: [0.8, 1.3], colors: ["#ff8fb0", "#b9a0ff", "#ff6f9a"]}}
  - {children: *flower, position: [-6.3, 0, 5.6], scatter: {count: 22, seed: 1, radius: 1.3, spacing: 0.3, scale: [0.8, 1.3], colors: ["#ffd84a", "#ffb347", "#ffffff"]}}
  - {children: *flower, scatter: {count: 130, seed: 7, radius: 21, inner_radius: 12.5, scale: [0.8, 1.2], colors: *blooms}}
  - {children: *flower, scatter: {count: 120, seed: 8, radius: 9.4, scale: [0.8, 1.2], avoid: *roads, colors: *blooms}}

  # A duck on the pond, a boat on the sea, and the far distance.
  - position: [0, 0, -6.3]
    spin: [0, 25, 0]
    color: "#ffd84a"
    children:
      - {shape: sphere, position: [-1.4, 0.12, 0], scale: [0.5, 0.4, 0.68]}
      - {shape: sphere, position: [-1.4, 0.44, 0.2], scale: 0.34}
      - {shape: sphere, position: [-1.4, 0.42, 0.39], scale: [0.16, 0.07, 0.2], color: "#f47a2a"}
  - {model: models/boat.ply, scale: 1.3, path: [{at: 0, position: [-2, -0.9, -46]}, {at: 12, position: [10, -0.9, -44]}]}
  - {model: models/balloon.ply, scale: 1.3, cast_shadow: false, path: [{at: 0, position: [4, 6.2, -62]}, {at: 12, position: [-1, 7.4, -62]}]}
  - {model: models/mountain.ply, position: [0, -1, -165], scale: [34, 19, 26], cast_shadow: false, scatter: {count: 9, seed: 2, area: [420, 50], spacing: 24, scale: [0.55, 1.2], yaw: [-40, 40]}}
  - {model: models/cloud.ply, position: [0, 0, -110], scale: 4.5, unlit: true, cast_shadow: false, scatter: {count: 12, seed: 6, area: [300, 50], spacing: 18, height: [12, 21], scale: [0.6, 1.2], yaw: [-20, 20]}}
