def pytest_configure(config):
    """With -n, a notebook's cells must all go to one worker, since they share a kernel."""
    if getattr(config.option, "dist", None) == "load":
        config.option.dist = "loadscope"


collect_ignore = ["tests/classroom/released"]  # stored files to read, and not for nbval to run
