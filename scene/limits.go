package scene

// Limits on what a scene may ask for. docs/scene.md lists them.
const (
	mostSceneBytes = 16 << 20
	mostTrackBytes = 200 << 20
	mostFontBytes  = 64 << 20
	mostValues     = 2_000_000 // see countValues
	mostListed     = 200_000   // items in a list, and objects in all lists
	mostDepth      = 64        // of lists and mappings
	mostAliased    = 4_000_000 // values that YAML aliases add, where a mapping counts as mappingWeight
	mappingWeight  = 8
	mostNumber     = 1e9
	mostTrackTime  = 1e15 // a date in milliseconds is far less
	mostTrackNames = 100_000
	mostActs       = 1_000_000
	mostFPS        = 1000
	mostSeconds    = 86_400
	mostFrames     = 10_000_000
	mostObjects    = 1_000_000 // with groups and copies
	mostInstances  = 1_000_000
	mostTriangles  = 2_000_000_000
	mostCuts       = 1_000_000
	mostAvoided    = 1000      // discs in one scatter
	mostTries      = 4_000_000 // places tried by all scatters, where each discsPerTry discs to avoid count as one more
	discsPerTry    = 50
	mostWarnings   = 50
)
