# KINESIC_TOKEN=some-secret docker compose -f docker/compose.yaml up --build

x-kinesic: &kinesic
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment: &environment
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

  # With `--profile cluster`: two more nodes, on ports 8766 and 8767, that share their streams.
  nats:
    image: nats:2.10-alpine
    profiles: [cluster]
    restart: unless-stopped

  node-a: &node
    <<: *kinesic
    profiles: [cluster]
    environment:
      <<: *environment
      KINESIC_NATS: nats://nats:4222
    ports: ["8766:8765"]
    depends_on: [nats]

  node-b:
    <<: *node
    ports: ["8767:8765"]
