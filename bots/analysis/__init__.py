"""Measuring and showing Sigma's play, for `forca bench` and `forca solve`."""
