"""One module for each file of worked cases: run(case) gives what the case should expect."""
