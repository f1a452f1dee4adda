# Copy to .github/workflows/goldens.yml in the repository that holds your scenes.
name: Goldens
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: splitframe/splitframe
          ref: main # Put a commit here, so that you choose when to upgrade.
          path: .splitframe
      - uses: actions/setup-go@v5
        with:
          go-version-file: .splitframe/go.mod
          cache-dependency-path: .splitframe/go.sum
      - run: go install -C .splitframe ./cmd/render
      - run: >-
          render check scenes/*.yaml --golden goldens --size 640x360 --complete
          --report goldens-failures/report.html --report goldens-failures/junit.xml
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: golden-failures
          path: goldens-failures
