"""What a machine adds: files, settings, the NYT, threads, processes, Dask."""
