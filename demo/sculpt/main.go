// Sculpt makes the models of the demo, and the pictures of the 2D example.
// Run it from the repository's root, with go generate.
package main

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"os"
)

func main() {
	for name, sculpt := range map[string]func(*mesh){
		"island": island, "mountain": mountain, "cloud": cloud,
		"pine": pine, "trunk": trunk, "crown": crown, "rock": rock, "tuft": tuft, "petals": petals, "mushroom": mushroom,
		"windmill": windmill, "sails": sails, "cottage": cottage, "lighthouse": lighthouse,
		"boat": boat, "balloon": balloon, "fence": fence,
	} {
		m := newMesh()
		sculpt(m)
		file, err := m.ply()
		save("demo/models/"+name+".ply", file, err)
	}
	for name, picture := range map[string]image.Image{"map": worldMap(), "sprite": sprite()} {
		var file bytes.Buffer
		err := png.Encode(&file, picture)
		save("examples/"+name+".png", file.Bytes(), err)
	}
}

func save(path string, data []byte, err error) {
	if err == nil {
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
