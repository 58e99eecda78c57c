version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [depguard, errorlint, gocognit, misspell, nilerr, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 40
    depguard:
      rules:
        metrics:
          files: ["**/metrics/**", "!$test"]
          deny:
            - {pkg: scorelens/model, desc: imports run ui → model → metrics}
            - {pkg: scorelens/ui, desc: imports run ui → model → metrics}
            - {pkg: os, desc: metrics does no I/O}
        model:
          files: ["**/model/**"]
          deny:
            - {pkg: scorelens/ui, desc: imports run ui → model → metrics}
            - {pkg: github.com/charmbracelet, desc: the model knows no terminal}
        plain-output:
          files: ["**/ui/report/**", "**/ui/figure/**"]
          deny:
            - {pkg: github.com/charmbracelet, desc: reports and figures know no terminal}
        charts:
          files: ["!**/ui/chart/**"]
          deny:
            - {pkg: github.com/NimbleMarkets/ntcharts, desc: only ui/chart draws with ntcharts}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
