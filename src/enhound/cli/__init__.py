"""The command line, derived from the steps' signatures."""
