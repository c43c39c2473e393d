# Build from the repository's root: docker build -f docker/Dockerfile -t kinesic .
# The full image has a compiler, which dtaidistance needs on arm64, where it has no wheel.
FROM python:3.12-bookworm AS build
COPY docker/requirements.txt /src/
RUN python -m venv /opt/kinesic
RUN /opt/kinesic/bin/pip install --quiet --no-cache-dir --no-deps -r /src/requirements.txt
COPY pyproject.toml README.md LICENSE /src/
COPY sensors /src/sensors
COPY models /src/models
COPY service /src/service
RUN /opt/kinesic/bin/pip install --quiet --no-cache-dir --no-deps /src && /opt/kinesic/bin/pip check

FROM python:3.12-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists
RUN useradd --create-home --uid 10001 kinesic
COPY --from=build /opt/kinesic /opt/kinesic
USER 10001
ENV KINESIC_HOST=0.0.0.0 KINESIC_PORT=8765
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s CMD ["/opt/kinesic/bin/python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['KINESIC_PORT'])); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["/opt/kinesic/bin/kinesic"]
CMD ["serve"]
