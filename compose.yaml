# Set GOLDLOOP_DOMAIN and POSTGRES_PASSWORD in a file named .env. docs/deployment.md has the rest.
x-goldloop: &goldloop
  build: .
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://goldloop:${POSTGRES_PASSWORD:?set it, in letters and digits}@database/goldloop
    REDIS_URL: redis://queue
    GOLDLOOP_URL: https://${GOLDLOOP_DOMAIN:?set it to the name of this server}
    GOLDLOOP_PROXY: "*"  # only the proxy can reach the web processes
  depends_on:
    database: {condition: service_healthy}
    queue: {condition: service_started}

services:
  web:
    <<: *goldloop
    command: [serve, --host, 0.0.0.0, --no-worker]
  web2:
    <<: *goldloop
    command: [serve, --host, 0.0.0.0, --no-worker]
  worker:
    <<: *goldloop
    command: [worker]
  gpu-worker:
    <<: *goldloop
    command: [worker]
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: goldloop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, goldloop]
      interval: 3s
      retries: 30
  queue:
    image: redis:7
    restart: unless-stopped
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${GOLDLOOP_DOMAIN}", --to, "web:8000", --to, "web2:8000"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

volumes:
  data:
  database:
  certificates:
