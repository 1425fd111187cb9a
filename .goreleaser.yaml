version: 2
project_name: tilik

before:
  hooks:
    - sh .ci/release-files

builds:
  - &program
    id: tilik
    binary: tilik
    main: .
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X tilik/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: tilik-agent
    binary: tilik-agent
    main: ./cmd/tilik-agent

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - SECURITY.md
      - docs/*.md
      - src: build/THIRD_PARTY_LICENSES.txt
        strip_parent: true
      - src: build/completions/*
        dst: completions

checksum:
  name_template: checksums.txt

signs:
  - cmd: cosign
    artifacts: checksum
    signature: ${artifact}.sigstore.json
    args: [sign-blob, --yes, "--bundle=${signature}", "${artifact}"]
