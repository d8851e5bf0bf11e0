"""One module per notebook that puts its results into words, so the page is true for any input."""
