"""The load benchmark: simulated groups against a real `forca run` on a real redis-server.

    python -m benchmarks.load

Run it from the project's folder, on Linux, with the development tools installed. The figures and
what they mean are in docs/performance.md.
"""
