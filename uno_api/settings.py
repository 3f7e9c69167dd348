"""Django's settings. What an operator can change comes from the environment."""

from uno_api import __version__, environment, web_headers

SECRET_KEY = environment.secret_key()
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
PUBLIC_URL = environment.url("UNO_PUBLIC_URL", "http", "https").rstrip("/")
RATE_LIMITS = environment.switch("UNO_RATE_LIMITS", default=True)
TRUSTED_PROXIES = environment.trusted_proxies()
PRIVATE_RECEIVERS = environment.switch("UNO_PRIVATE_RECEIVERS", default=False)
DEFAULT_FROM_EMAIL = environment.mail_sender(PUBLIC_URL)
globals().update(environment.mail_server())

REQUEST_THREADS = 8
STREAM_THREADS = 2
DOWNLOAD_THREADS = 2
# Celery's queues, each with so many threads in every worker. `uno` is for bots and timeouts.
QUEUE_THREADS = {"uno": 4, "mail": 4, "deliveries": 8, "retries": 4, "reviews": 1}
# One connection for each thread, the sweep and the heartbeat, so that none waits for the pool.
_THREADS = REQUEST_THREADS + STREAM_THREADS + DOWNLOAD_THREADS + sum(QUEUE_THREADS.values()) + 2
DATABASES = {"default": environment.database(pool_size=_THREADS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "uno_api",
    "players",
    "games",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "uno_api.middleware.conventions",
]
# Named here because `players` may not import `games`.
DESCRIBE_NOTIFICATIONS = "games.selectors.notices.describe"
ROOT_URLCONF = "uno_api.urls"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = web_headers.WEB_ROOT
WHITENOISE_INDEX_FILE = True
WHITENOISE_ADD_HEADERS_FUNCTION = web_headers.add_headers

TIME_ZONE = "UTC"
USE_I18N = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# No cookie carries authority, and the Host header shapes only the answer to its own request.
ALLOWED_HOSTS = ["*"]
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = [
    "authorization",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
    "prefer",
]
CORS_EXPOSE_HEADERS = ["Date", "ETag", "Location", "Preference-Applied", "Retry-After"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "uno_api.middleware.NoNegotiation",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "uno_api.problems.handle_exception",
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
    "POSTPROCESSING_HOOKS": ["uno_api.openapi.add_components"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "INFO"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "celery": {"level": "WARNING"},
    },
}
