"""Django's settings. What an operator can change comes from the environment."""

import gc
from pathlib import Path
from urllib.parse import urlsplit

from uno_api import __version__
from uno_api.config import environment, integrations, web_headers
from uno_api.config.redis_url import redis_address

# Python collects garbage after every 700 new objects, which makes a start a quarter slower.
gc.set_threshold(20_000)

REDIS_URL, REDIS_TLS, REDIS_TUNING = redis_address()
PUBLIC_URL = environment.url("UNO_PUBLIC_URL", "http", "https").rstrip("/")
RATE_LIMITS = environment.switch("UNO_RATE_LIMITS", default=True)
TRUSTED_PROXIES = environment.trusted_proxies()
PRIVATE_RECEIVERS = environment.switch("UNO_PRIVATE_RECEIVERS", default=False)
RESERVED_NAMES = environment.words(
    "UNO_RESERVED_NAMES", "admin,administrator,moderator,official,operator,staff,support,system,uno"
)
REFUSED_WORDS = environment.words("UNO_REFUSED_WORDS")
OPEN_SIGN_UP = environment.switch("UNO_OPEN_SIGN_UP", default=True)
OIDC_PROVIDERS = integrations.oidc_providers(open_sign_up=OPEN_SIGN_UP)
APNS = integrations.apns()
FCM = integrations.fcm()
MATCH_LINK = integrations.match_link()
DEFAULT_FROM_EMAIL = environment.mail_sender(PUBLIC_URL)
globals().update(environment.mail_server())

# Five threads leave some free beside a few slow requests. More would only wait for the GIL.
REQUEST_THREADS = 5
STREAM_THREADS = 2
DOWNLOAD_THREADS = 2
# Each of Celery's queues has this many threads in every worker. `uno` is for bots and timeouts.
QUEUE_THREADS = {
    "uno": 4,
    "unattended": 1,
    "mail": 4,
    "deliveries": 8,
    "retries": 4,
    "reviews": 1,
    "chores": 1,
    "tournaments": 1,
}
# This many more threads may wait for a receiver's answer, which takes no database connection.
QUEUE_WAITERS = {"deliveries": 100, "retries": 100}
# Each thread, the sweep and the heartbeat can have a connection, so that none waits for the pool.
_THREADS = REQUEST_THREADS + STREAM_THREADS + DOWNLOAD_THREADS + sum(QUEUE_THREADS.values()) + 2
DATABASES = {"default": environment.database(pool_size=_THREADS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

HTTPS = PUBLIC_URL.startswith("https:")
_PRODUCTION = HTTPS or bool(REDIS_URL) or "postgresql" in DATABASES["default"]["ENGINE"]
SECRET_KEY = environment.secret_key(must_be_strong=_PRODUCTION)
METRICS_TOKEN = environment.text("UNO_METRICS_TOKEN")
REQUEST_LOG = environment.switch("UNO_REQUEST_LOG", default=True)

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "uno_api",
    "players",
    "games",
    "games.tournaments",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "uno_api.server.middleware.admin_or_api",
    "uno_api.server.middleware.DatabaseTrouble",
    "uno_api.server.middleware.AdminSessions",
    "django.middleware.csrf.CsrfViewMiddleware",
    "uno_api.server.middleware.AdminAuthentication",
    "uno_api.server.middleware.AdminMessages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "uno_api.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = web_headers.WEB_ROOT
WHITENOISE_INDEX_FILE = True
WHITENOISE_ADD_HEADERS_FUNCTION = web_headers.add_headers

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
# Installing the project compiles each catalogue of `translations/` into this folder.
LOCALE_PATHS = [Path(__file__).parent / "locale"]
_LOCALES = ["en", *sorted(folder.name for folder in LOCALE_PATHS[0].glob("*"))]
LANGUAGES = [(locale.lower().replace("_", "-"), locale) for locale in _LOCALES]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

if HTTPS:
    # A request counts as HTTPS unless the proxy says otherwise, so health checks can come direct.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    CSRF_TRUSTED_ORIGINS = [f"https://{SECURE_SSL_HOST}"]
    SECURE_HSTS_SECONDS = 365 * 86_400 if environment.switch("UNO_HSTS", default=True) else 0
    # These two ask for HSTS on all subdomains and in browsers' preload lists. Both are hard to undo
    # and bind hosts other than this one, so they are left to the domain's owner.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Only the admin uses these.
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = "/admin"
SESSION_COOKIE_AGE = 12 * 3600
LOGIN_REDIRECT_URL = "/admin/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]

# No cookie carries authority in the API, and a Host header shapes only its own request's answer.
ALLOWED_HOSTS = ["*"]
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^(?!/admin(/|$))"
CORS_ALLOW_HEADERS = [
    "authorization",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "prefer",
    "x-request-id",
]
CORS_EXPOSE_HEADERS = [
    "Allow",
    "Content-Disposition",
    "Date",
    "ETag",
    "Location",
    "Preference-Applied",
    "Retry-After",
    "WWW-Authenticate",
    "X-Request-ID",
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.auth.callers.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["uno_api.api.limits.WriteLimit"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.renderer.HidingRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "uno_api.api.negotiation.NoNegotiation",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "uno_api.api.published_schema.SchemaWithDeleteBodies",
    "EXCEPTION_HANDLER": "uno_api.api.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "uno-api",
    "DESCRIPTION": "UNO matches over HTTP. Version 1 may gain fields, event types, enum values"
    " and error codes, so clients must put up with ones that they do not know.",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["uno_api.api.openapi.add_components", "games.schema.refine"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING_CONFIG = "uno_api.monitoring.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"class": "uno_api.monitoring.logs.JsonFormatter"},
        "plain": {"class": "uno_api.monitoring.logs.PlainFormatter"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": environment.log_format(production=_PRODUCTION),
        }
    },
    "root": {"handlers": ["console"], "level": "INFO"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "celery": {"level": "WARNING"},
        # It would log each URL, and those of APNs hold a device's token.
        "httpx": {"level": "WARNING"},
    },
}
