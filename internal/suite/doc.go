// Package suite holds Splitframe's own goldens, and has nothing but tests. After a change that is
// meant to alter pictures, update them all and look at what changed:
//
//	GOLDEN_UPDATE=1 go test ./internal/suite
package suite
