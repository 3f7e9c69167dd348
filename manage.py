#!/usr/bin/env python
"""The same command line as `uno-api`."""

from uno_api.cli import main

if __name__ == "__main__":
    main()
