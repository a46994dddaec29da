version: "2"
run:
  build-tags: [slow]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - lll
    - misspell
    - modernize
    - nilerr
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - usetesting
  settings:
    lll:
      line-length: 120
      tab-width: 4
    gocognit:
      min-complexity: 30
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
