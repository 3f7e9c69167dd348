name: uno-api

x-checks: &checks
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 60s

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  # Longer than the server waits for requests that are still running.
  stop_grace_period: 15s
  environment:
    DATABASE_URL: postgres://uno@postgres:5432/uno?prepare_threshold=0
    # Not in the URL, where a `/` or a `#` in it would have to be encoded.
    PGPASSWORD: ${POSTGRES_PASSWORD:-uno}
    REDIS_URL: redis://redis:6379/0
    UNO_DATA_DIR: /data
    # These are passed on when set. With no key given, one is generated in the shared /data.
    UNO_SECRET_KEY:
    UNO_PUBLIC_URL:
    UNO_RATE_LIMITS:
    UNO_RESERVED_NAMES:
    UNO_REFUSED_WORDS:
    UNO_TRUSTED_PROXIES:
    UNO_PRIVATE_RECEIVERS:
    UNO_OPEN_SIGN_UP:
    UNO_OIDC_PROVIDERS:
    UNO_MATCH_LINK:
    # The two files must be mounted too.
    UNO_APNS_KEY_FILE:
    UNO_APNS_KEY_ID:
    UNO_APNS_TEAM_ID:
    UNO_APNS_TOPIC:
    UNO_FCM_CREDENTIALS_FILE:
    UNO_HSTS:
    UNO_LOG_FORMAT:
    UNO_REQUEST_LOG:
    UNO_METRICS_TOKEN:
    UNO_MAIL_FROM:
    EMAIL_URL:
  volumes:
    - data:/data

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    # Otherwise its log would quote each row that it refuses, with any seed or hand in it.
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: uno
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-uno}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *checks
      # Over TCP, since the image's first-run set-up already answers on the Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, uno]

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that has to last.
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *checks
      test: [CMD, redis-cli, ping]

  server:
    <<: *app
    command: [uno-api, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      # Only this machine, and so a proxy on it, can connect. BIND=0.0.0.0 lets any machine in.
      - ${BIND:-127.0.0.1}:${PORT:-8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/readyz", timeout=4)

  worker:
    <<: *app
    command: [uno-api, worker, --alive-file, alive]
    depends_on:
      # The server is the one that migrates.
      server: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, find alive -mmin -1 | grep -q .]

volumes:
  data:
  postgres:
