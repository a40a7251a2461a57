import json
import re
from pathlib import Path

import enhound
from enhound.pipeline import COMMANDS, FAN_OUT
from enhound.steps.index import STEPS


def flags_in(text):
    return re.findall(r"(?m)^  (--[\w-]+)", text)


def commands_in(text):
    return re.findall(r"(?m)^  ([a-z][a-z-]+)  ", text)


def test_run_lists_every_option_once_with_the_usual_ones_first(cli):
    _, *parts = re.split(r"(?m)^([A-Z].*):$", cli("run", "--help-all").output)
    flags = list(map(flags_in, parts[1::2]))
    under = dict(zip(parts[::2], flags, strict=True))
    assert {"--input", "--outdir", "--annotation"} <= set(flags[0]) and len(flags[0]) <= 10
    assert "--gep-cutoff" in under["GEP, from peaks (settings)"] and "--quiet" in flags[-1]
    listed = [flag for own in flags for flag in own]
    assert len(set(listed)) == len(listed)
    assert set(listed) >= {each.flag for each in enhound.run.parameters}


def test_the_short_help_has_the_usual_options_and_counts_the_rest(cli):
    short = cli("run", "--help").output
    usual, every = flags_in(short), flags_in(cli("run", "--help-all").output)
    assert {"--input", "--contrast", "--hub", "--help-all"} <= set(usual) and len(usual) <= 25
    assert f"List {len(every) - len(usual)} more options" in short and "(settings)" not in short


def test_the_launch_form_shows_the_options_of_the_short_help(cli):
    schema = json.loads((Path(__file__).parents[1] / "nextflow_schema.json").read_text())
    entries = {k: v for group in schema["$defs"].values() for k, v in group["properties"].items()}
    usual = flags_in(cli("run", "--help").output)
    for each in enhound.run.parameters:
        if each.keyword in entries:
            assert entries[each.keyword].get("hidden", False) == (each.flag not in usual)


def test_a_single_step_lists_its_own_settings(cli):
    assert "--gep-cutoff" in flags_in(cli("gep-predict", "--help").output)


def test_the_usual_commands_are_listed_and_all_on_request(cli):
    usual = commands_in(cli("--help").output)
    assert usual[:3] == list(COMMANDS) and {"download", "plot"} <= set(usual) and len(usual) <= 10
    assert commands_in(cli("--help-all").output) == [*COMMANDS, *STEPS, *FAN_OUT]


def test_an_option_that_is_not_listed_works(cli, test_data):
    given = ["check", "--file", "a", "H3K27ac", test_data / "heart/heart_H3K27ac.bam"]
    cli(*given, "--gep-cutoff", 0.7)
    assert "--gep-cutoff" in cli(*given, "--gep-cutoff", 7, code=2).stderr
