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
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # Printing to a terminal or a buffer has no useful failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # These small games tell of several messages in one comment.
      - path: internal/flaws/
        linters: [revive]
        text: "comment on exported type"
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
