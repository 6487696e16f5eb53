# Copy this to .github/workflows/. It expects Woundlab among the dependencies in package.json.
name: Large run

on:
  workflow_dispatch:
    inputs:
      scenario:
        description: The scenario file
        required: true
      fights:
        description: Fights for each cell
        default: "100,000,000"

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        # Lengthen or shorten this list, and the count of shards follows.
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - name: Run one shard
        env:
          SCENARIO: ${{ inputs.scenario }}
          FIGHTS: ${{ inputs.fights }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: npx --no -- woundlab run "$SCENARIO" --fights "$FIGHTS" --shard "$SHARD" --out shards
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: shards/
          if-no-files-found: error
          overwrite: true

  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - name: Merge the shards
        run: npx --no -- woundlab merge shards --out reports
      - uses: actions/upload-artifact@v6
        with:
          name: report
          path: reports/
