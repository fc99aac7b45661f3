# Grades homework/ on every push that changes it. The run fails until all of it has full marks.
name: homework

on:
  push:
    paths: ["homework/**"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build the grader
        run: make deps grade BACKEND=sim
      - name: Grade
        run: |
          assigned=$([ ! -e tests/grader/assignment.txt ] || ./grade --text tests/grader/assignment.txt)
          ./grade --allow-no-sandbox --one-student --budget 900 --json results.json ${assigned:+--only "$assigned"} homework
      - name: Keep the results
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: results
          path: results.json
