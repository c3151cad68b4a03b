# docker compose up                    one server on localhost:50051
# docker compose run --rm reload       has it read ./dictionaries again
# docker compose --profile scale up    also replicas behind nginx on localhost:50052,
#                                      and Prometheus on localhost:9090
name: word-ladder

x-server: &server
  build: .
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  environment:
    WORD_LADDER_DICTIONARIES: /dictionaries
    WORD_LADDER_METRICS_LISTEN: 0.0.0.0:9464
  volumes:
    - ./dictionaries:/dictionaries:ro

services:
  word-ladder:
    <<: *server
    ports: ["127.0.0.1:50051:50051"]

  # `docker compose kill -s HUP` would turn off the restart policy, and the image has no shell.
  reload:
    image: busybox:1.37
    profiles: [tools]
    pid: service:word-ladder
    user: "65532:65532"
    network_mode: none
    read_only: true
    cap_drop: [ALL]
    command: [kill, -HUP, "1"]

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
    command: [nginx, -e, stderr, -p, /tmp, -c, /etc/word-ladder/nginx.conf]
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
    ports: ["127.0.0.1:9090:9090"]
