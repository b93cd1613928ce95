collect_ignore = ["examples"]  # programs, which the search for doctests would run
