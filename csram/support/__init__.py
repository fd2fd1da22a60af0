"""What every layer uses: errors, the cache, tools, files, records and parallel tasks."""
