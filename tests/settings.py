"""The real settings, kept away from the developer's own data and services."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="uno-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("UNO_") or name == "EMAIL_URL"]:
    del os.environ[_name]
os.environ.update(
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
    UNO_DATA_DIR=_data_dir,
    UNO_RATE_LIMITS="off",
)

from uno_api.settings import *  # noqa: E402, F403
from uno_api.settings import DATABASES, MIDDLEWARE  # noqa: E402

_database = DATABASES["default"]
if "sqlite" in _database["ENGINE"]:
    # A file, because a database in memory locks in another way than the one that users run.
    _database["TEST"] = {"NAME": os.path.join(_data_dir, "test.sqlite3")}  # noqa: PTH118
else:
    _database["TEST"] = {"NAME": f"uno_test_{os.getpid()}"}
    # Races run more threads than a server does.
    _database["OPTIONS"]["pool"]["max_size"] = 25
MIDDLEWARE.append("tests.support.downloads.whole_downloads")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A busy machine must not make Redis seem down, or a limit would be counted in two places.
REDIS_TUNING = {"socket_timeout": 10, "socket_connect_timeout": 10}
