def pytest_configure(config):
    """With -n, a notebook's cells must all go to one worker, since they share a kernel."""
    if getattr(config.option, "dist", None) == "load":
        config.option.dist = "loadscope"
