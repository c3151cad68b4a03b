# docker compose up                    one server on localhost:50051
# docker compose run --rm reload       has every server read ./dictionaries again
# docker compose --profile scale up    also replicas behind nginx on localhost:50052,
#                                      and Prometheus on localhost:9090
# OTEL_EXPORTER_OTLP_ENDPOINT=http://jaeger:4317 docker compose --profile traces up
#                                      also a viewer of traces on localhost:16686
name: word-ladder

x-server: &server
  build: .
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # docs/operations.md adds up what the default budgets need. Raise this with the memory budget.
  mem_limit: ${MEMORY_LIMIT:-2g}
  environment:
    WORD_LADDER_DICTIONARIES: ${WORD_LADDER_DICTIONARIES:-/dictionaries}
    WORD_LADDER_METRICS_LISTEN: &metrics ${WORD_LADDER_METRICS_LISTEN:-0.0.0.0:9464}
    WORD_LADDER_RELOAD_FILE: /signals/reload
    SSL_CERT_FILE: ${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}
    # These come from the shell or from .env, if they are set there.
    WORD_LADDER_ALLOW_ORIGIN:
    WORD_LADDER_CALENDAR:
    WORD_LADDER_CATALOG:
    WORD_LADDER_COMPRESS:
    WORD_LADDER_DISTANCE_INDEX_BYTES:
    WORD_LADDER_DRAIN_DELAY:
    WORD_LADDER_DRAIN_TIMEOUT:
    WORD_LADDER_LOG_CALLS:
    WORD_LADDER_LOG_FORMAT:
    WORD_LADDER_LOG_LEVEL:
    WORD_LADDER_MAX_CONNECTIONS:
    WORD_LADDER_MAX_CONNECTION_AGE:
    WORD_LADDER_MAX_COUNT_DIGITS:
    WORD_LADDER_MAX_LONG_SEARCHES:
    WORD_LADDER_MAX_MEMORY_BYTES:
    WORD_LADDER_MAX_PUZZLE_STEPS:
    WORD_LADDER_MAX_REQUEST_BYTES:
    WORD_LADDER_MAX_STREAMS:
    WORD_LADDER_MAX_WORDS:
    WORD_LADDER_MAX_WORD_BYTES:
    WORD_LADDER_NO_WEB:
    WORD_LADDER_OTLP_ENDPOINT:
    WORD_LADDER_STALL_TIMEOUT:
    WORD_LADDER_TLS_CERT:
    WORD_LADDER_TLS_CLIENT_CA:
    WORD_LADDER_TLS_KEY:
    WORD_LADDER_TOKEN_FILE:
    OTEL_BSP_EXPORT_TIMEOUT:
    OTEL_BSP_MAX_EXPORT_BATCH_SIZE:
    OTEL_BSP_MAX_QUEUE_SIZE:
    OTEL_BSP_SCHEDULE_DELAY:
    OTEL_EXPORTER_OTLP_CERTIFICATE:
    OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE:
    OTEL_EXPORTER_OTLP_CLIENT_KEY:
    OTEL_EXPORTER_OTLP_COMPRESSION:
    OTEL_EXPORTER_OTLP_ENDPOINT:
    OTEL_EXPORTER_OTLP_HEADERS:
    OTEL_EXPORTER_OTLP_INSECURE:
    OTEL_EXPORTER_OTLP_PROTOCOL:
    OTEL_EXPORTER_OTLP_TIMEOUT:
    OTEL_EXPORTER_OTLP_TRACES_CERTIFICATE:
    OTEL_EXPORTER_OTLP_TRACES_CLIENT_CERTIFICATE:
    OTEL_EXPORTER_OTLP_TRACES_CLIENT_KEY:
    OTEL_EXPORTER_OTLP_TRACES_COMPRESSION:
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
    OTEL_EXPORTER_OTLP_TRACES_HEADERS:
    OTEL_EXPORTER_OTLP_TRACES_INSECURE:
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL:
    OTEL_EXPORTER_OTLP_TRACES_TIMEOUT:
    OTEL_RESOURCE_ATTRIBUTES:
    OTEL_SDK_DISABLED:
    OTEL_SERVICE_NAME:
    OTEL_TRACES_EXPORTER:
    OTEL_TRACES_SAMPLER:
    OTEL_TRACES_SAMPLER_ARG:
  volumes:
    - ./dictionaries:/dictionaries:ro
    - ./deploy/secrets:/secrets:ro
    - signals:/signals:ro
  healthcheck:
    # The metrics port has no TLS, so this needs no certificate.
    test: [CMD, word-ladder, health, --server, *metrics]
    interval: 10s
    timeout: 6s
    start_period: 30s

services:
  word-ladder:
    <<: *server
    ports: ["127.0.0.1:50051:50051"]

  # `docker compose kill -s HUP` would turn off the restart policy.
  reload:
    image: busybox:1.37
    profiles: [tools]
    network_mode: none
    read_only: true
    cap_drop: [ALL]
    volumes: ["signals:/signals"]
    command: [touch, /signals/reload]

  replica:
    <<: *server
    profiles: [scale]
    deploy:
      replicas: 2

  balancer:
    image: nginx:1.28-alpine
    profiles: [scale]
    user: nginx
    read_only: true
    tmpfs: [/tmp]
    restart: unless-stopped
    # The file is nginx.conf, or nginx-tls.conf if the replicas serve TLS.
    command: [nginx, -e, stderr, -p, /tmp, -c, "/etc/word-ladder/nginx${WORD_LADDER_TLS_CERT:+-tls}.conf"]
    volumes:
      - ./deploy/nginx:/etc/word-ladder:ro
    ports: ["127.0.0.1:50052:50051"]
    depends_on:
      # nginx looks up the replicas' addresses only when it starts.
      replica: { condition: service_healthy, restart: true }

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [scale]
    restart: unless-stopped
    volumes:
      - ./deploy/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/alerts.yml:/etc/prometheus/alerts.yml:ro
    ports: ["127.0.0.1:9090:9090"]

  jaeger:
    image: jaegertracing/jaeger:2.10.0
    profiles: [traces]
    restart: unless-stopped
    ports: ["127.0.0.1:16686:16686"]

volumes:
  signals:
