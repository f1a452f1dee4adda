version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    misspell:
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Kernels have no switch.
      - {path: _lanes\.go, linters: [gocritic, staticcheck], text: ifElseChain|QF1003}
      # Their test needs the generated code, which the build tag "lanes" leaves out.
      - {path: lanetest/, linters: [unused]}
formatters:
  enable:
    - gofmt
