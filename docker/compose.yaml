# KINESIC_TOKEN=some-secret docker compose -f docker/compose.yaml up --build

x-kinesic: &kinesic
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    KINESIC_TOKEN: ${KINESIC_TOKEN:?set KINESIC_TOKEN to a secret that clients will present}
  restart: unless-stopped
  cap_drop: [ALL]

services:
  service:
    <<: *kinesic
    ports: ["8765:8765"]

  # Stands in for the Windows machine: it replays the synthesised performer as the stream "demo".
  forwarder:
    <<: *kinesic
    command: [forward, "ws://service:8765", --source, demo, --loop, --stream, demo]
    healthcheck:
      disable: true
    depends_on:
      service:
        condition: service_healthy
