name: Build and test

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # Keeps the runner's paths out of the packages.
  GOFLAGS: -trimpath

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: go vet ./...
      - if: runner.os != 'Linux'
        run: go test ./...

  # An old Ubuntu, because the Linux packages need a C library as new as the builder's.
  package:
    runs-on: ubuntu-22.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make package FORMATS="deb rpm tar windows"
      - run: make cross
      - name: Install, run and remove
        run: |
          sudo apt-get install -y --no-install-recommends ./dist/catchword_*.deb
          catchword extract assets/samples
          sudo apt-get remove -y catchword
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            dist/*.deb
            dist/*.rpm
            dist/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: |
            dist/*-setup.exe
            dist/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: headless
          path: dist/catchword-headless-*

  install-on-windows:
    needs: package
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist
      - name: Install, run and remove
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:LOCALAPPDATA\Programs\Catchword"
          Start-Process -Wait (Get-Item dist\*-setup.exe).FullName /S
          & "$folder\catchword.exe" import assets\samples
          if (-not (& "$folder\catchword.exe" search bees | Select-String 'green roofs')) { throw 'nothing was found' }
          Start-Process -Wait "$folder\uninstall.exe" /S
          if (Test-Path "$folder\catchword.exe") { throw 'it was not removed' }

  package-for-mac:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make package
      - name: Check and run the bundle
        run: |
          plutil -lint dist/Catchword.app/Contents/Info.plist
          codesign --verify --strict dist/Catchword.app
          dist/Catchword.app/Contents/MacOS/catchword extract assets/samples
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*.dmg
