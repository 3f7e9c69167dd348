FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/uno-api UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# Dependencies come first, so that a change to the source reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 1000 uno && install -d -o uno -g uno -m 700 /data
COPY --from=build /opt/uno-api /opt/uno-api
ENV PATH=/opt/uno-api/bin:$PATH PYTHONUNBUFFERED=1 UNO_DATA_DIR=/data
USER uno
WORKDIR /home/uno
EXPOSE 8000
CMD ["uno-api", "serve", "--host", "0.0.0.0"]
