name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: publish

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build from a fresh checkout, with no cache
        env:
          CUSTOM_URL: ${{ vars.SITE_URL }}
          REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}
        run: |
          default="https://$GITHUB_REPOSITORY_OWNER.github.io/${GITHUB_REPOSITORY#*/}/"
          SITE_URL="${CUSTOM_URL:-$default}" make build
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: site
          retention-days: 1

  # A branch, since Colab opens notebooks only from a repository. No page's code runs here.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: site
          path: site
      - run: make publish
