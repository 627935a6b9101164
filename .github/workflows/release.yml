# A tag such as v0.2.0 releases the npm tarball, the image, and the built Action under the tag action-v0.2.0.
name: Release
on:
  push:
    tags: ["v[0-9]*"]

permissions: {}

jobs:
  release:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - name: Test
        run: npm test
      - name: Pack the tarball and the Action
        run: |
          mkdir "$RUNNER_TEMP/assets"
          npm pack --pack-destination "$RUNNER_TEMP/assets"
          node scripts/pack-action.js "$RUNNER_TEMP/action"
      - name: Pack the image
        run: |
          docker build --tag "pr-verification-agent:$GITHUB_REF_NAME" .
          docker run --rm "pr-verification-agent:$GITHUB_REF_NAME" --version
          docker save "pr-verification-agent:$GITHUB_REF_NAME" | gzip > "$RUNNER_TEMP/assets/image.tar.gz"
      - name: Tag the Action
        working-directory: ${{ runner.temp }}/action
        run: |
          gh auth setup-git
          git init --quiet
          git add --all --force
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message "Build the Action from $GITHUB_SHA"
          git push "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git" "HEAD:refs/tags/action-$GITHUB_REF_NAME"
      - name: Publish the release
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." "$RUNNER_TEMP"/assets/*
