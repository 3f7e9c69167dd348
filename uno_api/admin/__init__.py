"""The operator's pages under /admin, which alone use cookies. Apps add theirs in `admin.py`."""
