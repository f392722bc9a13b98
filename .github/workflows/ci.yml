name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0
  JAVA: 25
  # The oldest that rust/Cargo.toml allows. A newer Clippy brings new warnings.
  RUSTUP_TOOLCHAIN: '1.95'

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      ORG_GRADLE_PROJECT_loom: false
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: '${{ env.JAVA }}' }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - name: Let the loader's tests mount folders of their own
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test

  game:
    name: Loom and the Fabric game test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: '${{ env.JAVA }}' }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/toolchain gradle -Ploom=true :jar :runGameTest

  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      ORG_GRADLE_PROJECT_loom: true
      ORG_GRADLE_PROJECT_projectUrl: ${{ github.server_url }}/${{ github.repository }}
    outputs:
      matrix: ${{ steps.targets.outputs.matrix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: '${{ env.JAVA }}' }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - id: targets
        run: echo "matrix=$(scripts/release --matrix)" >>"$GITHUB_OUTPUT"
      - run: scripts/release
      - if: github.ref_type == 'tag'
        run: scripts/release --programs all programs
      - run: CORBEL_REPOSITORY=dist/maven scripts/test-release consumer
      - name: Give the embedded server the released core
        run: |
          scripts/toolchain gradle :minestom:installDist
          cp -R java/minestom/build/install/corbel-server/lib server
          cp dist/maven/dev/corbel/corbel-core/*/corbel-core-*[0-9].jar server
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist }
      - uses: actions/upload-artifact@v4
        with: { name: server, path: server }

  platform:
    name: ${{ matrix.target }}
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.release.outputs.matrix) }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
      - if: endsWith(matrix.target, '-musl')
        run: sudo apt-get update && sudo apt-get install -y musl
      - name: Replay the recording, and compare the hash with the build machine's
        run: |
          mv dist/natives/linux-x86_64/replayed-* expected
          scripts/release --targets "$TARGET" replay
          diff expected "dist/natives/$TARGET"/replayed-*
      - if: ${{ !endsWith(matrix.target, '-musl') }}
        uses: actions/setup-java@v5
        with: { distribution: zulu, java-version: '${{ env.JAVA }}' }
      - name: Play the demo on the released library
        run: |
          java=(java)
          [[ $TARGET != *-musl ]] || java=(docker run --rm -v "$PWD:/corbel" -w /corbel "eclipse-temurin:$JAVA-jre-alpine" java)
          jars=(server/*.jar)
          [[ $TARGET == windows-* ]] && IFS=';' || IFS=:
          "${java[@]}" --enable-native-access=ALL-UNNAMED -cp "${jars[*]}" dev.corbel.minestom.server.EmbeddedServer --demo --lockstep
