name: Tare
description: Shows what a pull request's dependency upgrades do to the project, and holds them to a gate.

inputs:
  fail-on:
    description: The gates, with commas, as for `tare upgrades --fail-on`. Leave it empty to report only.
    default: high,breaking
  base:
    description: The branch to compare with.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  project:
    description: The project's folder in the checkout.
    default: .
  reviews:
    description: The review file, if it is not the project's tare-reviews.toml.
  advisories:
    description: Whether to look advisories up. Only the names of public packages are sent to OSV.
    default: 'false'
  advisories-from:
    description: A folder of OSV files or zips, or a mirror's address, to look advisories up in.
  allow-source:
    description: Further registries that may be asked, one on each line.
  comment:
    description: Whether to keep a comment on the pull request.
    default: 'true'
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

# No step runs in the checkout, where a branch's .npmrc or version file would choose what npm and Node do.
runs:
  using: composite
  steps:
    - name: Identify this version of Tare
      id: sources
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        hash=$(find app build main renderer package.json package-lock.json -type f | LC_ALL=C sort |
          git hash-object --no-filters --stdin-paths | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"

    - name: Restore Tare
      id: program
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/tare-program
        key: tare-program-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}

    - name: Install Tare without Electron
      if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --ignore-scripts --no-audit --no-fund
        npm run build
        npm install --prefix "$RUNNER_TEMP/tare-program" --install-links --legacy-peer-deps --ignore-scripts \
          --no-audit --no-fund "$GITHUB_ACTION_PATH"

    # At once, and not at the end of the job, by when the branch's own code may have run.
    - name: Save Tare
      if: steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/tare-program
        key: ${{ steps.program.outputs.cache-primary-key }}

    - name: Restore downloads and results
      id: data
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/tare-data/cache
        key: tare-data-${{ runner.os }}-${{ inputs.project }}-${{ github.sha }}
        restore-keys: tare-data-${{ runner.os }}-${{ inputs.project }}-

    - name: Check the upgrades
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node "$RUNNER_TEMP/tare-program/node_modules/tare/dist/node/action.cjs"
      env:
        TARE_HOME: ${{ runner.temp }}/tare-data
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_REVIEWS: ${{ inputs.reviews }}
        INPUT_ADVISORIES: ${{ inputs.advisories }}
        INPUT_ADVISORIES_FROM: ${{ inputs.advisories-from }}
        INPUT_ALLOW_SOURCE: ${{ inputs.allow-source }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}

    # Only that pull request can read its cache. A fork could read a branch's, and with it any private package.
    - name: Save downloads and results
      if: always() && github.event_name == 'pull_request' && steps.data.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/tare-data/cache
        key: ${{ steps.data.outputs.cache-primary-key }}
