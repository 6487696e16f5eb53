# Copy this to .github/workflows/. It expects Woundlab among the dependencies in package.json.
name: Balance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - name: Check the balance
        run: npx --no -- woundlab check scenarios/ --markdown "$GITHUB_STEP_SUMMARY" --junit reports/junit.xml
      - name: Keep the report of before against after
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: before-and-after
          path: reports/
