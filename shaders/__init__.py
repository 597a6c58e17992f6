"""The WGSL, and the one description of the buffers, pipelines and passes that a host must provide."""
