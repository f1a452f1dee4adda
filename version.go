package splitframe

// Version is the product's version.
const Version = "0.5.0"

// PictureVersion rises whenever the same scene and options give different pixels. Goldens and
// resume records store it, so that they can tell an upgrade from a change in the scene.
const PictureVersion = 5
