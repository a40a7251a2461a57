"""From a samplesheet to a plan, and running that plan on one machine."""
