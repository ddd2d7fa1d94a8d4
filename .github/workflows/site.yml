# Publishes the site on GitHub Pages each day. docs/site.md says how to turn it on.
name: site

on:
  schedule:
    - cron: "17 12 * * *" # A day has ended everywhere on Earth at 12:00 UTC on the next.
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    if: vars.PUBLISH_SITE == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      FIVEFOLD_HOME: ${{ github.workspace }}/.home_cache
      SOURCE: ${{ vars.HISTORY_SOURCE || 'https://raw.githubusercontent.com/willray73-sys/wordle-words/HEAD/public/used_dated.json' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Bring back the last good history, and the parts
        uses: actions/cache@v5
        with:
          path: .home_cache
          key: site-${{ github.run_id }}
          restore-keys: site-
      - name: Sync, or else keep the last good history
        run: |
          python3 run.py history sync --source "$SOURCE" --replace && exit
          echo "::warning::The sync failed, so the site keeps its last good history."
          # With none to keep, the site that is published stays as it is.
          test -s .home_cache/history.jsonl
      - run: python3 run.py site public
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  # GitHub switches a schedule off after 60 days with no commit. Enabling the workflow starts that count again.
  stay-on:
    if: vars.PUBLISH_SITE == 'true'
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh api --method PUT "repos/$GITHUB_REPOSITORY/actions/workflows/site.yml/enable"
        env:
          GH_TOKEN: ${{ github.token }}
