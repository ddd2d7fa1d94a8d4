"""The kernels, and the one way in which they are declared, built and loaded. See docs/architecture.md."""
