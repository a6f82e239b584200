# Build from the repository's root: docker build --file docker/Dockerfile --tag skoscope .
FROM python:3.13-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements/ requirements/
RUN pip install --no-deps --requirement requirements/build.txt \
    && python -m venv /opt/skoscope \
    && /opt/skoscope/bin/pip install --no-deps --requirement requirements/run.txt
COPY pyproject.toml README.md LICENSE ./
COPY skoscope/ skoscope/
RUN pip wheel --no-deps --no-build-isolation --wheel-dir dist . \
    && /opt/skoscope/bin/pip install --no-deps dist/*.whl \
    && /opt/skoscope/bin/pip check

FROM python:3.13-slim
# A font for the labels of PNG treemaps.
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-liberation \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --uid 1000 skoscope \
    && install --directory --owner skoscope --group skoscope /workspace /var/cache/numba
COPY --from=build /opt/skoscope /opt/skoscope
ENV PATH=/opt/skoscope/bin:$PATH \
    SKOSCOPE_WORKSPACE=/workspace \
    NUMBA_CACHE_DIR=/var/cache/numba
USER skoscope
WORKDIR /home/skoscope
VOLUME /workspace
EXPOSE 8750
HEALTHCHECK --interval=30s --timeout=20s --start-period=30s \
    CMD ["python", "-c", "import http.client, sys; c = http.client.HTTPConnection('127.0.0.1', 8750); c.request('GET', '/ready'); sys.exit(c.getresponse().status != 200)"]
# On this address the service starts only once the workspace has an access token.
CMD ["skoscope", "serve", "--host", "0.0.0.0", "--port", "8750"]
