"""`python -m csram.generate` rewrites the generated files that are committed."""

from csram.build.generate import committed_files
from csram.support.folders import write_files
from csram.support.resources import SOURCE_ROOT

if __name__ == "__main__":
    write_files(SOURCE_ROOT, committed_files())
