#!/usr/bin/env bash
# Test tools, workflows and pages on the Galaxy that serve.py has started: test.sh REPORT_FOLDER PATH...
set -euo pipefail
reports=$1
shift
status=0
# One call of planemo cannot take both kinds.
for kind in xml yml; do
    mapfile -t paths < <(printf '%s\n' "$@" | grep "\.$kind$")
    ((${#paths[@]})) || continue
    planemo test --engine external_galaxy --galaxy_url "$GALAXY_URL" --no_shed_install \
        --galaxy_admin_key "$GALAXY_ADMIN_KEY" --galaxy_user_key "$GALAXY_USER_KEY" \
        --test_output "$reports/$kind-tests.html" --test_output_json "$reports/$kind-tests.json" \
        "${paths[@]}" || status=1
done
mapfile -t paths < <(printf '%s\n' "$@" | grep '\.py$')
if ((${#paths[@]})); then
    pytest "${paths[@]}" || status=1
fi
exit $status
