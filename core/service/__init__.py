"""Events in, outcomes out: one module for each family of commands."""
