# A top-down split over a map image, with sprites. One unit is one pixel, and the map's top left is the origin.
size: [1280, 720]
fps: 30
screen:
  preset: 2d
  split_line_thickness: 4
map: {image: map.png, scale: 6, pixelated: true}
objects:
  - name: Red
    group: player
    sprite: sprite.png
    pixelated: true
    scale: 8
    color: "#ff6a55"
    spline: true
    path:
      - {at: 0, position: [2250, 0, 1536]}
      - {at: 2, position: [1330, 0, 1500]}
      - {at: 3.5, position: [1650, 0, 1010]}
      - {at: 5, position: [2700, 0, 920]}
      - {at: 7, position: [2360, 0, 1536]}
  - name: Blue
    group: player
    sprite: sprite.png
    pixelated: true
    scale: 8
    color: "#6aa8ff"
    spline: true
    path:
      - {at: 0, position: [2360, 0, 1536]}
      - {at: 2, position: [3280, 0, 1570]}
      - {at: 3.5, position: [2960, 0, 2060]}
      - {at: 5, position: [1900, 0, 2150]}
      - {at: 7, position: [2250, 0, 1536]}
