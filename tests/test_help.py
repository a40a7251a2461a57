import re

import enhound


def test_run_lists_every_option_once_with_the_usual_ones_first(cli):
    _, *parts = re.split(r"(?m)^([A-Z].*):$", cli("run", "--help").output)
    flags = [re.findall(r"(?m)^  (--[\w-]+)", text) for text in parts[1::2]]
    under = dict(zip(parts[::2], flags, strict=True))
    assert {"--input", "--outdir", "--annotation"} <= set(flags[0]) and len(flags[0]) <= 10
    assert "--gep-cutoff" in under["GEP, from peaks (settings)"] and "--quiet" in flags[-1]
    listed = [flag for own in flags for flag in own]
    assert len(set(listed)) == len(listed)
    assert set(listed) >= {each.flag for each in enhound.run.parameters}
