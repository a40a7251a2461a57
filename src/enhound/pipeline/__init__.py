"""From a samplesheet to a plan, and running that plan on one machine."""

COMMANDS = {
    "run": "Find the enhancers of every sample in a samplesheet.",
    "check": "Check a samplesheet and print what a run would do.",
    "demo": "Run on a small simulated cohort.",
}
# A run in parts, for engines whose tasks share no file system.
FAN_OUT = {
    "list-files": "Check a pipeline's parameters and list its files.",
    "inspect-file": "Identify files and take their checksums.",
    "plan-jobs": "Turn the inspected files into jobs.",
    "run-jobs": "Run several jobs in one task.",
}
