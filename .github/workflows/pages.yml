# Publishes the book. In the repository's settings, choose Pages > Source > GitHub Actions first.
name: pages

on:
  push:
    branches: [main]
    paths-ignore: ["homework/**"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    # A student's copy has no site to publish.
    if: github.event.repository.has_pages || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build the site
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends doxygen doxygen-awesome-css
          make deps docs -j4 BACKEND=sim
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/docs

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
