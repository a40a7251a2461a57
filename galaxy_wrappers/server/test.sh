#!/usr/bin/env bash
# Test tools or workflows on the Galaxy that serve.py has started: test.sh REPORT PATH...
set -euo pipefail
report=$1
shift
exec planemo test --engine external_galaxy --galaxy_url "$GALAXY_URL" --no_shed_install \
    --galaxy_admin_key "$GALAXY_ADMIN_KEY" --galaxy_user_key "$GALAXY_USER_KEY" \
    --test_output "$report.html" --test_output_json "$report.json" "$@"
