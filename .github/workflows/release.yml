# A tag such as v0.1.0 releases that version: to GitHub, and to nuget.org if the secret NUGET_API_KEY is set.
name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-latest
    # What is built here needs glibc 2.34. Ubuntu 22.04 would link a GLib with another PCRE than NOTICE.md names.
    container: debian:12
    defaults:
      run:
        shell: bash
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl git libicu72 make python3-jsonschema
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: |
            8.0.x
            11.0.x
      - run: make package
      - name: Check that every package has the tag's version
        run: |
          for package in build/packages/*; do
            [[ $package == *[.-]"${GITHUB_REF_NAME#v}"[.-]* ]] || { echo "$package is not $GITHUB_REF_NAME"; exit 1; }
          done
      - name: Install the packages, and run them on the example
        run: /usr/bin/python3 -m unittest discover --start-directory tests/e2e --pattern test_install.py
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Release on GitHub
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.nupkg *.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
      - name: Push to nuget.org
        env:
          NUGET_API_KEY: ${{ secrets.NUGET_API_KEY }}
        run: |
          if [[ $NUGET_API_KEY ]]; then
            dotnet nuget push '*.nupkg' --api-key "$NUGET_API_KEY" --source nuget.org --skip-duplicate
          fi
