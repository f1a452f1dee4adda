module github.com/splitframe/splitframe/yardstick

go 1.26

require (
	github.com/fogleman/fauxgl v0.0.0-20250110135958-abf826acbbbd
	github.com/goccy/go-yaml v1.19.2
)

require github.com/fogleman/simplify v0.0.0-20170216171241-d32f302d5046 // indirect
