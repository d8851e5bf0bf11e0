"""The code behind the notebooks. Data flows one way: reader, model, figure, notebook, report."""
